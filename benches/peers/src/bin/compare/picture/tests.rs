//! The check has to pass the ways in which engines rightly differ, and fail real faults.

use image::RgbImage;
use image::imageops::{self, FilterType};
use ringfort_peers::common::{CommonScene, SCENES};

use super::Difference;
use super::painter::{Painting, SIZE_PX};

/// The last frame of a run of the default length.
const FRAME: u32 = 129;
const NONE: [&str; 0] = [];

/// The scenes in which what `vary` draws agrees with the plain picture.
fn agreeing_scenes(vary: impl Fn(Painting, &CommonScene) -> RgbImage) -> Vec<&'static str> {
    let agrees = |scene: &&CommonScene| {
        let painting = Painting::of(scene, FRAME);
        let plain = painting.paint(1.0);
        let difference = Difference::between(&vary(painting, scene), &plain, scene.zoom);
        println!("{}: {difference:?}", scene.name);
        difference.agrees
    };
    SCENES.iter().filter(agrees).map(|scene| scene.name).collect()
}

/// Snapped, averaged over each pixel as by mip levels, drawn at `scale` and then stretched to fit.
fn filtered(painting: Painting, scale: f32) -> RgbImage {
    let [width, height] = SIZE_PX.map(|px| (px as f32 * scale) as u32);
    let averaged = imageops::thumbnail(&painting.snapped().paint(scale * 4.0), width, height);
    imageops::resize(&averaged, SIZE_PX[0], SIZE_PX[1], FilterType::Triangle)
}

fn with_sprites(change: fn(&mut Vec<(u32, [f32; 2])>)) -> impl Fn(Painting, &CommonScene) -> RgbImage {
    move |mut painting, _| {
        change(&mut painting.sprites);
        painting.paint(1.0)
    }
}

#[test]
fn snapping_and_filtering_pass() {
    assert_eq!(agreeing_scenes(|painting, _| filtered(painting, 1.0)), SCENES.map(|scene| scene.name));
}

#[test]
fn a_stretched_cache_passes_while_zooming() {
    for scale in [1.5, 1.0 / 1.5] {
        assert!(agreeing_scenes(|painting, _| filtered(painting, scale)).contains(&"zoom"));
    }
}

#[test]
fn a_quarter_of_the_resolution_fails() {
    assert_eq!(agreeing_scenes(|painting, _| filtered(painting, 0.25)), NONE);
}

#[test]
fn the_frame_before_fails() {
    assert_eq!(agreeing_scenes(|_, scene| Painting::of(scene, FRAME - 1).paint(1.0)), NONE);
}

#[test]
fn upside_down_fails() {
    assert_eq!(agreeing_scenes(|painting, _| imageops::flip_vertical(&painting.paint(1.0))), NONE);
}

#[test]
fn a_hole_smaller_than_any_chunk_fails() {
    let with_hole = |painting: Painting, _: &_| {
        let mut picture = painting.paint(1.0);
        // On the corner of four blocks, where it counts least.
        imageops::replace(&mut picture, &RgbImage::new(66, 66), 95, 95);
        picture
    };
    assert_eq!(agreeing_scenes(with_hole), NONE);
}

#[test]
fn no_sprites_fails_wherever_there_are_some() {
    assert_eq!(agreeing_scenes(with_sprites(Vec::clear)), ["scroll", "overview", "zoom"]);
}

#[test]
fn one_sprite_in_sixteen_missing_fails_in_crowds() {
    let thinned = with_sprites(|sprites| sprites.retain(|&(image, _)| image != 0));
    assert_eq!(agreeing_scenes(thinned), ["scroll", "overview", "zoom", "spread"]);
}

#[test]
fn reversed_order_fails_in_crowds() {
    let reversed = with_sprites(|sprites| sprites.reverse());
    assert_eq!(agreeing_scenes(reversed), ["scroll", "overview", "zoom", "spread"]);
}
