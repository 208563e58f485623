//! PNG heightmaps become land, whatever their depth and range.

use std::io::Cursor;

use glam::{ivec2, uvec2, vec2};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};
use ringfort::map::{ImportOptions, Map, Material, Tile, Water};

use crate::support::{assert_refused, assert_well_dressed, open, open_with, share};

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A round mountain in a flat sea, with samples from `low` to `high`.
fn island(low: f32, high: f32) -> DynamicImage {
    let height = |x, y| (1.0 - vec2(x as f32 - 60.0, y as f32 - 50.0).length() / 45.0).max(0.0);
    ImageBuffer::from_fn(121, 101, |x, y| Luma([(low + (high - low) * height(x, y)) as u16])).into()
}

fn import(image: DynamicImage, relief: f32, sea_level: f32, snow_line: f32) -> Map {
    let options = ImportOptions { relief: Some(relief), sea_level: Some(sea_level), snow_line: Some(snow_line) };
    open_with("a.png", &png(image), &options).unwrap().map
}

#[test]
fn an_island_gets_sea_woods_and_snow_from_any_part_of_the_range() {
    for (low, high) in [(0.0, 65535.0), (2000.0, 5000.0)] {
        let map = open("a.png", &png(island(low, high))).unwrap();
        assert_eq!(map.size(), uvec2(120, 100));
        assert_well_dressed(&map, "island");
        assert!(map.heights()[ivec2(2, 2)] < -0.5, "a flat sea is given depth");
        assert_eq!(map.tiles()[ivec2(60, 50)].material, Material::SNOW);
        assert!(share(&map, |tile| tile.object.is_tree()) > 0.01);
    }
}

#[test]
fn options_set_the_relief_the_sea_and_the_snow() {
    let bare = import(island(0.0, 65535.0), 20.0, 0.0, 1.0);
    assert_eq!((bare.heights()[ivec2(0, 0)], bare.heights()[ivec2(60, 50)]), (0.0, 20.0));
    assert_eq!(share(&bare, |tile| tile.water != Water::NONE || tile.material == Material::SNOW), 0.0);

    let flooded = import(island(0.0, 65535.0), 20.0, 0.5, 0.8);
    let east_of_summit = |tiles: i32| flooded.tiles()[ivec2(60 + tiles, 50)];
    assert!(east_of_summit(21).water == Water::NONE && east_of_summit(22).water != Water::NONE);
    assert!(east_of_summit(7).material == Material::SNOW && east_of_summit(10).material != Material::SNOW);
}

#[test]
fn options_at_their_limits_work_and_beyond_them_are_refused() {
    for (relief, level) in [(0.0, 0.0), (0.0, 1.0), (500.0, 0.0), (500.0, 1.0)] {
        assert_well_dressed(&import(island(0.0, 65535.0), relief, level, 0.0), "limits");
    }
    let none = ImportOptions::default();
    for (options, cause) in [
        (ImportOptions { relief: Some(f32::NAN), ..none }, "the relief is NaN"),
        (ImportOptions { sea_level: Some(-0.1), ..none }, "the sea level is -0.1"),
        (ImportOptions { snow_line: Some(2.0), ..none }, "the snow line is 2"),
    ] {
        let message = open_with("a.png", &png(island(0.0, 255.0)), &options).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_way_of_storing_grey_gives_the_same_map() {
    let grey = DynamicImage::from(island(0.0, 65535.0).to_luma8());
    let expected = open("a.png", &png(grey.clone())).unwrap();
    let others: [DynamicImage; 5] = [
        grey.to_luma_alpha8().into(),
        grey.to_rgb8().into(),
        grey.to_rgba8().into(),
        grey.to_luma16().into(),
        grey.to_rgba16().into(),
    ];
    for image in others {
        let color = image.color();
        assert!(open("a.png", &png(image)).unwrap() == expected, "{color:?}");
    }
}

#[test]
fn eight_bit_steps_leave_no_terraces() {
    let map = import(GrayImage::from_fn(100, 4, |x, _| Luma([x as u8 / 4])).into(), 10.0, 0.0, 1.0);
    let rises = map.heights().cells()[10..90].windows(2).map(|pair| pair[1] - pair[0]);
    assert!(rises.clone().all(|rise| (0.08..0.13).contains(&rise)), "{:?}", Vec::from_iter(rises));
}

#[test]
fn a_blank_picture_is_flat_dry_land() {
    for side in [2, 40] {
        let map = open("a.png", &png(GrayImage::from_pixel(side, side, Luma([90])))).unwrap();
        assert!(map.surface().is_level());
        assert_eq!(share(&map, |tile: Tile| tile.water != Water::NONE), 0.0);
    }
}

#[test]
fn bad_pictures_are_refused() {
    assert_refused("thin.png", &png(GrayImage::new(1, 9)), "1x9 pixels");
    assert_refused("wide.png", &png(GrayImage::new(8194, 2)), "8193x1 tiles");
    assert_refused("photo.png", &png(RgbImage::from_pixel(4, 4, Rgb([200, 30, 30]))), "must be grey");
    let whole = png(island(0.0, 65535.0));
    for length in [8, 20, 40, whole.len() / 2, whole.len() - 30] {
        assert_refused("cut.png", &whole[..length], "cut off");
    }
}
