//! Hands the cells in sight to `shaders/board.wgsl`.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat},
    shader::ShaderRef,
};

use super::{Drawing, Ground, Piece, Scenery, Tile, Viewport, viewport::LARGEST_CELL};
use crate::{
    game::{
        job::Job,
        motion::Motion,
        theme::{Art, LARGEST_DRAWN, Theme, Timing, to_layers},
    },
    grid::{Cell, Direction},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(UiMaterialPlugin::<BoardMaterial>::default())
        .init_resource::<Layers>()
        .add_systems(PostUpdate, (draw_layers, assemble).in_set(Drawing::Measure));
}

pub fn add_scenery<S: Scenery>(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (measure::<S>.in_set(Drawing::Measure), pack::<S>.in_set(Drawing::Pack)),
    );
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct BoardMaterial {
    #[uniform(0)]
    look: Look,
    #[texture(1, sample_type = "u_int")]
    cells: Handle<Image>,
    #[texture(2, dimension = "2d_array")]
    #[sampler(3)]
    art: Handle<Image>,
}

#[derive(ShaderType, Clone)]
struct Look {
    inks: [Vec4; 32],
    origin: Vec2,
    cell: f32,
    reveal: f32,
    cells: IVec2,
    flags: u32,
    art_size: f32,
}

impl UiMaterial for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        "shaders/board.wgsl".into()
    }
}

/// The theme's art, large enough for the closest zoom on this screen.
#[derive(Resource, Default)]
struct Layers {
    image: Handle<Image>,
    size: u32,
    /// The size asked for, and the job that is drawing it.
    next: (u32, Option<Job<Image>>),
}

fn draw_layers(
    mut layers: ResMut<Layers>,
    mut images: ResMut<Assets<Image>>,
    window: Single<&Window>,
    mut motion: ResMut<Motion>,
    scale: Res<UiScale>,
    theme: Res<Theme>,
) {
    let largest = LARGEST_CELL * scale.0 * window.scale_factor();
    let size = (largest as u32).next_power_of_two().clamp(128, LARGEST_DRAWN);
    let (asked, drawing) = &mut layers.bypass_change_detection().next;
    if theme.is_changed() || *asked != size {
        let pictures = Art::ALL.map(|art| theme.picture(art).cloned());
        (*asked, *drawing) = (size, Some(Job::once(move || to_layers(&pictures, size))));
    }
    let Some(job) = drawing else { return };
    motion.wake();
    if let Some(image) = job.result() {
        *layers = Layers { image: images.add(image), size, next: (size, None) };
    }
}

fn assemble(mut views: Query<&mut Viewport>, mut motion: ResMut<Motion>, theme: Res<Theme>) {
    for mut viewport in views.iter_mut().filter(|viewport| viewport.reveal < 1.0) {
        let step = if motion.is_reduced() {
            1.0
        } else {
            motion.advance() / theme.seconds(Timing::Assemble)
        };
        viewport.reveal = (viewport.reveal + step).min(1.0);
    }
}

fn measure<S: Scenery>(mut views: Query<(&S, &mut Viewport), Changed<S>>) {
    for (scenery, mut viewport) in &mut views {
        if viewport.board() != scenery.size().as_vec2() {
            viewport.set_board(scenery.size().as_vec2());
        }
    }
}

fn pack<S: Scenery>(
    mut commands: Commands,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    views: Query<(Entity, Ref<S>, Ref<Viewport>, Option<&MaterialNode<BoardMaterial>>)>,
    layers: Res<Layers>,
    theme: Res<Theme>,
) {
    for (view, scenery, viewport, node) in &views {
        let is_stale = scenery.is_changed()
            || viewport.is_changed()
            || layers.is_changed()
            || theme.is_changed();
        if !is_stale || viewport.size() == Vec2::ZERO || layers.size == 0 {
            continue;
        }
        let sight = Sight::of(&viewport);
        let mut inks = [Vec4::ZERO; 32];
        theme.colours().for_each(|(ink, colour)| inks[ink as usize] = colour.to_srgba().to_vec4());
        let has = |art: Art| u32::from(theme.picture(art).is_some());
        let look = Look {
            inks,
            origin: viewport.origin() + sight.first.as_vec2() * viewport.cell(),
            cell: viewport.cell() * sight.stride as f32,
            reveal: viewport.reveal,
            cells: sight.count,
            flags: has(Art::Floor)
                | has(Art::Wall) << 1
                | (sight.first.element_sum() as u32 & 1) << 2
                | u32::from(viewport.is_flat()) << 3,
            art_size: layers.size as f32,
        };
        let cells = images.add(sight.texture(&*scenery, &viewport));
        let material = BoardMaterial { look, cells, art: layers.image.clone() };
        if let Some(mut old) = node.and_then(|node| materials.get_mut(node)) {
            *old = material;
            continue;
        }
        commands.entity(view).try_insert(MaterialNode(materials.add(material)));
    }
}

/// The shown cells that get a texel: `count` of them from `first`, `stride` apart.
struct Sight {
    first: IVec2,
    count: IVec2,
    stride: i32,
}

impl Sight {
    fn of(viewport: &Viewport) -> Self {
        let cell = viewport.cell();
        // One cell beyond the board takes the raised tops and the shadow.
        let within = |pixel: Vec2| {
            ((pixel - viewport.origin()) / cell).clamp(Vec2::NEG_ONE, viewport.shown_size() + 1.0)
        };
        let (first, last) = (within(Vec2::ZERO).floor(), within(viewport.size()).ceil());
        let stride = viewport.stride();
        let count = ((last - first) / stride as f32).ceil().as_ivec2().max(IVec2::ONE);
        Self { first: first.as_ivec2().div_euclid(IVec2::splat(stride)) * stride, count, stride }
    }

    /// Flat cells need no neighbours, so each goes straight into the texture.
    fn flat(&self, texel: impl Fn(i32, i32) -> [u32; 2]) -> Vec<u8> {
        let mut data = Vec::with_capacity(self.count.element_product() as usize);
        for y in 0..self.count.y {
            let row = (0..self.count.x).map(|x| texel(x, y));
            data.extend(row.map(|[own, look]| bytes(own << 4, look)));
        }
        data.into_flattened()
    }

    fn detailed(&self, texel: impl Fn(i32, i32) -> [u32; 2]) -> Vec<u8> {
        let width = self.count.x as usize + 2;
        let mut texels = Vec::with_capacity(width * (self.count.y as usize + 2));
        for y in -1..=self.count.y {
            texels.extend((-1..=self.count.x).map(|x| texel(x, y)));
        }
        let mut data = Vec::with_capacity(texels.len());
        for y in 0..self.count.y as usize {
            data.extend((y * width..).take(self.count.x as usize).map(|corner| {
                let around = |bit: usize| texels[corner + bit / 3 * width + bit % 3][0] << bit;
                bytes((0..9).map(around).sum(), texels[corner + width + 1][1])
            }));
        }
        data.into_flattened()
    }

    fn texture(&self, scenery: &impl Scenery, viewport: &Viewport) -> Image {
        let point = |shown: IVec2| viewport.to_point(shown.as_vec2() + 0.5).floor().as_ivec2();
        let start = point(self.first);
        let [across, down] =
            [IVec2::X, IVec2::Y].map(|axis| point(self.first + axis * self.stride) - start);
        let turned: [u8; 16] = std::array::from_fn(|links| {
            let set = Direction::ALL.into_iter().filter(|&way| links >> way as usize & 1 == 1);
            set.map(|way| 1 << viewport.shown_direction(way) as u8).sum()
        });
        let size = scenery.size();
        let texel = |x: i32, y: i32| {
            let at = (start + across * x + down * y).as_uvec2();
            match at.cmplt(size).all() {
                true => encode(scenery.tile(Cell::new(at.y as usize, at.x as usize)), &turned),
                false => [0, 0],
            }
        };
        let data = if viewport.is_flat() { self.flat(texel) } else { self.detailed(texel) };
        let extent =
            Extent3d { width: self.count.x as u32, height: self.count.y as u32, ..default() };
        Image::new(
            extent,
            TextureDimension::D2,
            data,
            TextureFormat::Rg32Uint,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

#[inline]
fn bytes(masks: u32, look: u32) -> [u8; 8] {
    (u64::from(look) << 32 | u64::from(masks)).to_le_bytes()
}

/// The lowest bit of each of the three neighbour masks, and the cell's own look.
#[inline]
fn encode(tile: Tile, turned_links: &[u8; 16]) -> [u32; 2] {
    let Tile { ground, goal, flag, piece, overlay } = tile;
    let masks = u32::from(ground == Ground::Wall)
        | u32::from(ground == Ground::Floor) << 9
        | u32::from(piece == Piece::BoxHome) << 18;
    let look = u32::from(goal)
        | u32::from(flag) << 1
        | (piece as u32) << 2
        | (overlay.mark as u32) << 5
        | (overlay.ink as u32) << 7
        | u32::from(overlay.wash.min(100)) << 12
        | u32::from(turned_links[usize::from(overlay.links & 15)]) << 19
        | u32::from(overlay.dotted) << 23
        | u32::from(overlay.shade) << 24;
    [masks, look]
}
