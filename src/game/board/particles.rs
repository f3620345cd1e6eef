//! Dust and confetti.

use bevy::prelude::*;
use rand::random_range;

use super::OnBoard;
use crate::game::{Phase, motion::Motion, theme::Ink, ui::Fill};

const MOST_PARTICLES: usize = 240;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Burst>().add_systems(Update, (spawn, fly).chain().in_set(Phase::Present));
}

/// Particles at a point of a board view. There are none with reduced motion.
#[derive(Message, Clone, Copy, Debug)]
pub enum Burst {
    Dust { view: Entity, at: Vec2 },
    Confetti { view: Entity, at: Vec2 },
}

#[derive(Component)]
struct Particle {
    velocity: Vec2,
    gravity: f32,
    size: f32,
    seconds: f32,
    age: f32,
}

fn spawn(
    mut commands: Commands,
    mut bursts: MessageReader<Burst>,
    alive: Query<(), With<Particle>>,
    motion: Res<Motion>,
) {
    let mut room =
        if motion.is_reduced() { 0 } else { MOST_PARTICLES.saturating_sub(alive.count()) };
    for &burst in bursts.read() {
        let (Burst::Dust { view, at } | Burst::Confetti { view, at }) = burst;
        let is_dust = matches!(burst, Burst::Dust { .. });
        let count = room.min(if is_dust { 5 } else { 18 });
        room -= count;
        let Ok(mut view) = commands.get_entity(view) else { continue };
        for index in 0..count {
            let heading = Vec2::from_angle(random_range(0.0..std::f32::consts::TAU));
            let (particle, fill, nudge, layer) = if is_dust {
                let dust = Particle {
                    velocity: heading * 0.5,
                    gravity: -0.6,
                    size: random_range(0.09..0.17),
                    seconds: 0.35,
                    age: 0.0,
                };
                (dust, Ink::Quiet.alpha(0.3), Vec2::new(heading.x * 0.38, 0.26), 0)
            } else {
                let velocity = heading * random_range(1.0..3.2) + Vec2::NEG_Y * 3.0;
                let scrap = Particle {
                    velocity,
                    gravity: 9.0,
                    size: random_range(0.1..0.18),
                    seconds: random_range(0.7..1.2),
                    age: 0.0,
                };
                (
                    scrap,
                    [Ink::Accent, Ink::Home, Ink::Keeper, Ink::Plan][index % 4].into(),
                    Vec2::ZERO,
                    4,
                )
            };
            let node = Node {
                border_radius: BorderRadius::all(percent(if is_dust { 50 } else { 22 })),
                ..default()
            };
            view.with_child((
                particle,
                node,
                Fill(fill),
                OnBoard { at, size: 0.0, nudge },
                ZIndex(layer),
            ));
        }
    }
}

fn fly(
    mut commands: Commands,
    mut particles: Query<(Entity, &mut Particle, &mut OnBoard, &mut UiTransform)>,
    mut motion: ResMut<Motion>,
) {
    for (entity, mut particle, mut pin, mut transform) in &mut particles {
        let seconds = motion.advance();
        particle.age += seconds / particle.seconds;
        particle.velocity.y += particle.gravity * seconds;
        pin.nudge += particle.velocity * seconds;
        pin.size = particle.size * (1.0 - particle.age.powi(3)).max(0.0);
        transform.rotation = Rot2::radians(particle.age * particle.velocity.x * 4.0);
        if particle.age >= 1.0 {
            commands.entity(entity).try_despawn();
        }
    }
}
