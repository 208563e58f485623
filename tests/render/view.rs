//! Picking against what is drawn.

use glam::{IVec2, UVec2, Vec2, vec2};
use rand::RngExt;
use ringfort::map::{Basis, MAX_HEIGHT, Rect};
use ringfort::{Art, Camera, Color, Map, Scene, View};

use crate::support::*;

fn high_hills(map: Map, basis: Basis) -> Map {
    let mut map = with_hills(map);
    map.set_basis(basis);
    map.edit_heights(map.heights().bounds(), |_, height| height + MAX_HEIGHT - 3.0).unwrap();
    map
}

#[test]
fn picking_agrees_with_the_tiles_drawn_at_the_greatest_height() {
    // Light changes how bright a tile is, so each is told by which channels are on.
    let channels = |tile: IVec2| (tile.x + tile.y * 3).rem_euclid(7) as u32 + 1;
    let color = |bits: u32| Color::rgb((bits & 1) * 0xff + (bits >> 1 & 1) * 0xff00 + (bits >> 2) * 0xff0000);
    for basis in [Basis::SQUARE, Basis::ISOMETRIC] {
        let images = (1..8).map(|bits| solid(UVec2::splat(8), color(bits))).collect();
        let map = high_hills(tiled(Map::new(UVec2::splat(64)).unwrap(), images, |at| channels(at) as u16 - 1), basis);
        let scene = Scene::new(Camera::new(vec2(31.3, 33.1), 37.0));
        let view = View::new(&map, scene.camera, SIZE);
        for (at, drawn) in pixels(&draw(&map, &Art::empty(), &scene)) {
            let shown =
                [drawn.b, drawn.g, drawn.r].iter().zip(0..).map(|(&value, bit)| u32::from(value > 70) << bit).sum();
            // Corners are drawn to a sixteenth of a pixel.
            let mut near = Rect::cell(IVec2::ZERO).pad(4).cells().map(|step| step.as_vec2() / 64.0 + 0.5);
            assert!(
                near.any(|within| view.pick(at.as_vec2() + within).map(channels) == Some(shown)),
                "{basis:?} at {at}: {drawn:?}"
            );
        }
    }
}

#[test]
fn ground_to_screen_and_back_is_exact() {
    let mut rng = rng(5);
    for basis in [Basis::SQUARE, Basis::ISOMETRIC] {
        let map = high_hills(Map::new(UVec2::splat(64)).unwrap(), basis);
        let view = View::new(&map, Camera::new(Vec2::splat(32.0), 23.0), SIZE);
        for _ in 0..2000 {
            let ground = vec2(rng.random_range(0.0..64.0), rng.random_range(0.0..64.0));
            assert!(view.ground_from_screen(view.screen_from_ground(ground)).distance(ground) < 1e-3);
        }
        assert_eq!(view.pick(view.screen_from_ground(vec2(-0.5, 20.0))), None);
    }
}
