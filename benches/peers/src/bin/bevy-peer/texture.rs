//! Textures in the one format used throughout.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};
use image::RgbaImage;

/// Not sRGB: Bevy then converts no colours, which is faster, and blends in gamma space as Ringfort does.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A texture of `art`, cut from the top down into `layers`.
pub fn from_art(art: RgbaImage, layers: u32) -> Image {
    let size = Extent3d { width: art.width(), height: art.height() / layers, depth_or_array_layers: layers };
    Image::new(size, TextureDimension::D2, art.into_raw(), FORMAT, RenderAssetUsages::default())
}

/// A texture that can be drawn to and read back.
pub fn target([width, height]: [u32; 2]) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(size, TextureDimension::D2, FORMAT, RenderAssetUsages::default());
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    image
}
