//! The `full` scenes: the real art and all nine passes.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use glam::{IVec2, UVec2, Vec2, vec2};
use ringfort::map::{self, Access, GenerateOptions, Layout, Object, Rect, Tile};
use ringfort::view::{ENEMY_RING, OWN_RING};
use ringfort::{
    Art, Camera, Color, Figure, Fog, Label, Map, Ring, Scene, Shape, Space, Sprite, Team, View, Visibility,
};

use super::common::{Zoom, random};
use super::gait::Gait;
use super::workload::{Workload, camera};

/// In view, the map's own trees and rocks included.
const SPRITES: usize = 2000;
const BUILDINGS: usize = 24;
const RINGS: usize = 200;
const SELECTED: usize = 40;
const WATER_SHARE: f32 = 0.2;

pub fn build(zoom: Zoom, map_side: u32, size: UVec2) -> Result<Workload> {
    let mut map = map::generate(&GenerateOptions {
        seed: 7,
        size: UVec2::splat(map_side),
        players: 4,
        layout: Layout::Skirmish,
    })?;
    let art = Art::bundled();
    // The camera pans down and to the right, over this area.
    let (half_view, travel) = (size.as_vec2() / 64.0, Vec2::from(Zoom::Fixed(32.0).pan(150)));
    let start = wettish_place(&map, size);
    let area = Rect::new(start - half_view.as_ivec2(), start + (half_view + travel).as_ivec2()).intersect(map.bounds());
    let pen = Rect::cell(start + IVec2::splat(8)).pad(6);
    map.edit_tiles(pen, |at, tile| {
        if !pen.pad(-1).contains(at) && tile.water.level().is_none() {
            tile.object = Object::Fence;
        }
    });

    let open: Vec<IVec2> = area.cells().filter(|&at| map.tiles()[at].access != Access::Blocked).collect();
    let in_view = (half_view * 2.0).element_product() / area.size().as_vec2().element_product();
    let scenery = count(&map, area, |tile| tile.object != Object::None);
    let homes: Vec<Vec2> = (0..((SPRITES as f32 / in_view) as usize).saturating_sub(scenery) as u32)
        .filter_map(|index| {
            Some(
                open.get((random(index, 0) * open.len() as f32) as usize)?.as_vec2()
                    + vec2(random(index, 1), random(index, 2)),
            )
        })
        .collect();
    let find = |name| art.find(name).with_context(|| format!("no sprite is named {name}"));
    let (buildings, plan) = ([find("tower")?, find("house")?, find("barracks")?], find("house/plan")?);
    let gaits = ["spearman", "archer", "worker", "spearman", "archer", "rider"].map(|kind| Gait::of(&art, kind));

    let mut scene = Scene::new(Camera::default());
    scene.fog = Some(Fog::new(&map, Visibility::Unseen));
    let advance = move |frame: u32, scene: &mut Scene| {
        scene.clear();
        scene.camera = camera(start.as_vec2(), zoom, frame);
        scene.time = f64::from(frame) / 60.0;
        for (index, &home) in homes.iter().enumerate() {
            let team = Team::ALL[usize::from(home.x > start.x as f32 + travel.x / 2.0)];
            let outward = Vec2::from_angle(frame as f32 * 0.05 + random(index as u32, 3) * TAU);
            let sprite = if index < BUILDINGS {
                Sprite::new(buildings[index % buildings.len()], home)
            } else {
                Sprite::new(
                    gaits[index % gaits.len()].walking(outward.perp(), frame as f32 / 40.0),
                    home + outward * 0.5,
                )
            };
            scene.sprites.push(sprite.of_team(team));
            if index < RINGS {
                scene.rings.push(Ring {
                    center: sprite.at,
                    radius: 6.0,
                    color: if team == Team::ALL[0] { OWN_RING } else { ENEMY_RING },
                });
            }
            if (BUILDINGS..BUILDINGS + SELECTED).contains(&index) {
                mark_selected(scene, sprite.at, random(index as u32, 4));
            }
        }
        scene.low_sprites.push(Sprite::new(plan, start.as_vec2() + 8.0));
        sweep_fog(scene, area, frame);
        add_controls(scene, size, frame);
    };
    Ok(Workload { map, art, scene, advance: Box::new(advance) })
}

fn count(map: &Map, area: Rect, counts: impl Fn(Tile) -> bool) -> usize {
    area.cells().filter(|&at| counts(map.tiles().clamped(at))).count()
}

/// The place whose picture keeps nearest to the wanted share of water while the camera pans.
fn wettish_place(map: &Map, size: UVec2) -> IVec2 {
    const SAMPLES: UVec2 = UVec2::new(16, 9);
    let places = map.bounds().pad(-(map.size().x as i32) / 5).coarsen(10).cells().map(|place| place * 10);
    let miss_at = |place: IVec2, frame| {
        let view = View::new(map, camera(place.as_vec2(), Zoom::Fixed(32.0), frame), size);
        let tiles = Rect::of_size(SAMPLES)
            .cells()
            .filter_map(|at| view.pick((at.as_vec2() + 0.5) * (size / SAMPLES).as_vec2()));
        let wet = tiles.filter(|&at| map.tiles()[at].water.level().is_some()).count();
        wet.abs_diff((SAMPLES.element_product() as f32 * WATER_SHARE) as usize)
    };
    let near_enough = places.filter(|&place| miss_at(place, 70) < 4);
    near_enough.min_by_key(|&place| miss_at(place, 10).max(miss_at(place, 130))).unwrap_or(map.size().as_ivec2() / 2)
}

/// Most of the view is in sight, with moving edges of both kinds.
fn sweep_fog(scene: &mut Scene, area: Rect, frame: u32) {
    let Some(fog) = &mut scene.fog else { return };
    let half = area.size().as_vec2() / 2.0;
    fog.edit(area.pad(30), |at, old| {
        let from_middle = (at.as_vec2() - scene.camera.center) / half;
        let edge = 0.72 + 0.1 * (from_middle.to_angle() * 7.0 + frame as f32 * 0.05).sin();
        match from_middle.length() - edge {
            ..0.0 => Visibility::InSight,
            ..0.2 => Visibility::Explored,
            _ => old.min(Visibility::Explored),
        }
    });
}

/// A circle under a unit and a health bar over it.
fn mark_selected(scene: &mut Scene, at: Vec2, health: f32) {
    let circle = Shape::new(Figure::Circle { center: at, radius: 0.42 });
    scene.ground_cursors.push(circle.filled(Color::rgba(0xb8ff9038)).stroked(Color::rgba(0xc8ffa0e0), 1.5));
    let (half, top) = ((scene.camera.zoom * 0.3).round().max(4.0), (scene.camera.zoom * -1.3).round() - 4.0);
    let bar =
        |min: Vec2, max: Vec2, color| Shape::new(Figure::Rect { min, max }).in_space(Space::Pinned(at)).filled(color);
    scene.ui.push(bar(vec2(-half - 1.0, top - 1.0), vec2(half + 1.0, top + 4.0), Color::rgba(0x14100cd0)));
    scene.ui.push(bar(vec2(-half, top), vec2(-half + (2.0 * half * health).round(), top + 3.0), Color::rgb(0x7ddc4f)));
}

fn add_controls(scene: &mut Scene, size: UVec2, frame: u32) {
    let center = scene.camera.center;
    let brush = Shape::new(Figure::Circle { center, radius: 3.0 });
    scene.ground_cursors.push(brush.filled(Color::rgba(0xffffff30)).stroked(Color::WHITE, 2.0));
    let rally = Figure::Line(vec![center, center + vec2(9.0, -4.0), center + vec2(15.0, 3.0)]);
    scene.overlay_cursors.push(Shape::new(rally).stroked(Color::rgb(0xffe080), 2.0));
    let bar = Figure::Rect { min: Vec2::ZERO, max: vec2(size.x as f32, 36.0) };
    scene.ui.push(Shape::new(bar).in_space(Space::Screen).filled(Color::rgba(0x20180fd0)));
    let text = format!("Gold {}     Wood {}     Units {}", 400 + frame, 950 + frame / 3, scene.sprites.len());
    scene.labels.push(Label::new(text, Space::Screen, vec2(size.x as f32 / 2.0, 18.0)));
}
