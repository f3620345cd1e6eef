//! SVG and PNG art, drawn at whatever size the screen needs.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::{
    tiny_skia::{self, FilterQuality, Pixmap, PixmapPaint},
    usvg,
};

use crate::files::{self, Fault};

const LARGEST_PNG: u32 = 2048;
const LARGEST_SVG: usize = 1 << 20;
/// The closest zoom on the densest screen.
pub const LARGEST_DRAWN: u32 = 512;
/// An SVG that takes longer than this at half that size is drawn once, and kept as pixels.
const SLOW_DRAWING: Duration = Duration::from_millis(4);

#[derive(Clone)]
pub enum Picture {
    Svg(Arc<usvg::Tree>),
    Png(Arc<Pixmap>),
}

impl Picture {
    /// PNG or SVG, whichever the bytes are.
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let Some(header) = bytes.strip_prefix(b"\x89PNG") else {
            return Self::from_svg(bytes).map(Self::made_quick);
        };
        // The size comes first, so a huge picture is refused before room is made for it.
        let sides = header.get(12..20).unwrap_or_default().as_chunks().0;
        if sides.iter().any(|&side| u32::from_be_bytes(side) > LARGEST_PNG) {
            return Err(Fault::new(format!("a PNG is at most {LARGEST_PNG} pixels a side")));
        }
        let pixmap = Arc::new(Pixmap::decode_png(bytes).map_err(Fault::new)?);
        Ok(Self::Png(reduced(&pixmap, LARGEST_DRAWN / 2)))
    }

    pub fn from_svg(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > LARGEST_SVG {
            return Err(Fault::new(format!(
                "art is a PNG, or an SVG of at most {} MiB",
                LARGEST_SVG >> 20
            )));
        }
        let mut resolvers = usvg::Resolvers::default();
        // An SVG must not reach for other files.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        // Parsing and drawing recurse, on threads with small stacks.
        let options = usvg::Options { max_depth: 64, ..default() };
        let tree = usvg::Tree::from_str(&files::decode(bytes), &options, &resolvers);
        Ok(Self::Svg(Arc::new(
            tree.map_err(|error| Fault::new(format!("neither PNG nor SVG: {error}")))?,
        )))
    }

    /// A frame draws the keeper and moving boxes at each new size, and must not wait for them.
    fn made_quick(self) -> Self {
        let began = Instant::now();
        self.draw(LARGEST_DRAWN / 2);
        if began.elapsed() < SLOW_DRAWING {
            self
        } else {
            Self::Png(Arc::new(self.draw(LARGEST_DRAWN)))
        }
    }

    /// The picture stretched over a square of `size` pixels.
    pub fn draw(&self, size: u32) -> Pixmap {
        let mut pixmap = blank(size, size);
        let fit = |width: f32, height: f32| {
            tiny_skia::Transform::from_scale(size as f32 / width, size as f32 / height)
        };
        match self {
            Self::Svg(tree) => {
                let transform = fit(tree.size().width(), tree.size().height());
                resvg::render(tree, transform, &mut pixmap.as_mut());
            }
            Self::Png(source) => {
                let source = &reduced(source, size);
                // Small art is pixel art, which smoothing would blur.
                let is_pixel_art = source.width() <= 64 && size >= 2 * source.width();
                let quality =
                    if is_pixel_art { FilterQuality::Nearest } else { FilterQuality::Bicubic };
                let paint = PixmapPaint { quality, ..default() };
                let transform = fit(source.width() as f32, source.height() as f32);
                pixmap.draw_pixmap(0, 0, Pixmap::as_ref(source), &paint, transform, None);
            }
        }
        pixmap
    }
}

/// Halved until it is near `size`, since one large step down skips most pixels.
fn reduced(source: &Arc<Pixmap>, size: u32) -> Arc<Pixmap> {
    if source.width().min(source.height()) <= 2 * size {
        return source.clone();
    }
    let mut half = blank(source.width() / 2, source.height() / 2);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..default() };
    let halve = tiny_skia::Transform::from_scale(0.5, 0.5);
    half.draw_pixmap(0, 0, Pixmap::as_ref(source), &paint, halve, None);
    reduced(&Arc::new(half), size)
}

pub fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.clamp(1, 8192), height.clamp(1, 8192)).expect("the size is in range")
}

/// A drawing as an image for an `ImageNode`.
pub fn to_image(pixmap: Pixmap) -> Image {
    let size = Extent3d { width: pixmap.width(), height: pixmap.height(), ..default() };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image::new(size, TextureDimension::D2, pixmap.take_demultiplied(), format, usage)
}

/// One premultiplied layer a picture, with every mip level drawn afresh so that small stays sharp.
pub fn to_layers(pictures: &[Option<Picture>], size: u32) -> Image {
    let sizes = (0..=size.ilog2() - 2).map(|level| size >> level);
    let mut data = Vec::new();
    for picture in pictures {
        for size in sizes.clone() {
            data.extend(
                picture.as_ref().map_or_else(|| blank(size, size), |art| art.draw(size)).take(),
            );
        }
    }
    let extent =
        Extent3d { width: size, height: size, depth_or_array_layers: pictures.len() as u32 };
    let (format, usage) = (TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(extent, TextureDimension::D2, format, usage);
    image.texture_descriptor.mip_level_count = sizes.count() as u32;
    image.sampler = ImageSampler::linear();
    image.data = Some(data);
    image
}
