//! The scenes' images, each set packed into one texture.

use image::{Rgba, RgbaImage};

use crate::common::{IMAGE_SIDE, SPRITE_IMAGES, TILE_IMAGES, sprite_pixel, tile_pixel};

/// Every tile image, the first at the top. A column serves as an atlas and as the layers of an array texture.
pub fn tile_column() -> RgbaImage {
    column(TILE_IMAGES, tile_pixel)
}

/// Every sprite image, the first at the top.
pub fn sprite_column() -> RgbaImage {
    column(SPRITE_IMAGES, sprite_pixel)
}

fn column(images: u32, pixel: fn(u32, u32, u32) -> [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(IMAGE_SIDE, IMAGE_SIDE * images, |x, y| Rgba(pixel(y / IMAGE_SIDE, x, y % IMAGE_SIDE)))
}
