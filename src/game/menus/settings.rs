use bevy::prelude::*;

use crate::{
    game::{
        audio::PlaySound,
        import,
        saves::Options,
        theme::{Ink, Sound, ThemeFile, Themes},
        ui::{self, Activate, ValueChange, live},
    },
    profile::{Folders, Settings},
};

/// Offered before the chapters' themes and the player's own.
const MAIN_THEMES: [&str; 3] = [Settings::DEFAULT_THEME, "day", "contrast"];
const CONTROL_WIDTH: f32 = 220.0;

pub fn open_settings(mut commands: Commands) {
    let percent = |value: u16| format!("{value}%");
    let repeat = |rate: u16| if rate == 0 { "Off".into() } else { format!("{rate} a second") };
    let left = children![
        ui::caption("Picture"),
        setting("Theme", theme()),
        setting(
            "Your own themes",
            (ui::button("Open folder"), ui::observe(import::open_folder(Folders::themes)))
        ),
        setting(
            "Interface scale",
            number(|all| &mut all.interface_scale, &[80, 90, 100, 110, 120], percent)
        ),
        setting(
            "Animation speed",
            number(|all| &mut all.animation_speed, &[50, 75, 100, 150, 200, 400], percent)
        ),
        setting("Reduced motion", switch(|all| &mut all.reduced_motion)),
        setting("Full screen", switch(|all| &mut all.full_screen)),
    ];
    let right = children![
        ui::caption("Sound and play"),
        setting("Effects", volume(|all| &mut all.sound_volume)),
        setting("Music", volume(|all| &mut all.music_volume)),
        setting(
            "Key repeat",
            number(|all| &mut all.key_repeat, &[0, 6, 8, 10, 14, 20, 30], repeat)
        ),
        setting("Deadlock warnings", switch(|all| &mut all.deadlock_warnings)),
        setting("Open all levels", switch(|all| &mut all.open_all_levels)),
    ];
    let columns =
        children![(ui::column(10.0), ui::grow(), left), (ui::column(10.0), ui::grow(), right)];
    commands.spawn(ui::dialog(
        "Settings",
        860.0,
        (Node { column_gap: px(40), ..default() }, columns),
    ));
}

fn setting(name: &'static str, control: impl Bundle) -> impl Bundle {
    let width = ui::tweak(|node| node.width = px(CONTROL_WIDTH));
    (
        Node { height: px(ui::CONTROL_HEIGHT), ..ui::row(8.0) },
        children![ui::body(name), ui::spacer(), (control, width)],
    )
}

/// One field of the settings.
type Field<T> = fn(&mut Settings) -> &mut T;

fn read<T: Copy>(options: &Options, field: Field<T>) -> T {
    *field(&mut options.0.clone())
}

fn switch(field: Field<bool>) -> impl Bundle {
    let is_on = move |options: Res<Options>| read(&options, field);
    let label =
        move |options: Res<Options>| if read(&options, field) { "On" } else { "Off" }.to_owned();
    let flip = move |_: On<Activate>, mut options: ResMut<Options>| *field(&mut options) ^= true;
    (ui::chip("", Ink::Home), live::text(label), live::selected(is_on), ui::observe(flip))
}

fn volume(field: Field<u8>) -> impl Bundle {
    let share = move |options: Res<Options>| f32::from(read(&options, field)) / 100.0;
    let set = move |change: On<ValueChange<f32>>,
                    mut options: ResMut<Options>,
                    mut sounds: MessageWriter<PlaySound>| {
        *field(&mut options) = (change.value * 100.0).round() as u8;
        if change.is_final {
            sounds.write(PlaySound::note(Sound::Home, 0));
        }
    };
    (ui::slider(share, ()), ui::observe(set))
}

fn number(field: Field<u16>, choices: &'static [u16], label: fn(u16) -> String) -> impl Bundle {
    let step = move |step: On<ui::Stepped>, mut options: ResMut<Options>| {
        let value = field(&mut options);
        let present = choices.partition_point(|choice| choice < value);
        *value = choices[present.saturating_add_signed(step.by).min(choices.len() - 1)];
    };
    (
        ui::stepper(live::text(move |options: Res<Options>| label(read(&options, field)))),
        ui::observe(step),
    )
}

fn theme() -> impl Bundle {
    let name = |options: Res<Options>, themes: Res<Themes>, files: Res<Assets<ThemeFile>>| {
        let file = themes.get(&options.theme).and_then(|handle| files.get(handle));
        ui::shorten(
            file.map(|file| &file.name).filter(|name| !name.is_empty()).unwrap_or(&options.theme),
            16,
        )
    };
    let step = |step: On<ui::Stepped>, mut options: ResMut<Options>, themes: Res<Themes>| {
        let mut names: Vec<&String> = themes.keys().collect();
        names.sort_by_key(|name| {
            MAIN_THEMES.iter().position(|main| main == name).unwrap_or(usize::MAX)
        });
        let present = names.iter().position(|&name| *name == options.theme).unwrap_or(0);
        options
            .theme
            .clone_from(names[(present + names.len()).wrapping_add_signed(step.by) % names.len()]);
    };
    (ui::stepper(live::text(name)), ui::observe(step))
}
