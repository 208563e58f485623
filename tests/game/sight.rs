//! Incremental sight against the rule worked out afresh, tile by tile.

use glam::{IVec2, ivec2, uvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::Map;
use ringfort::map::{Access, Grid, Object, Rect};
use ringfort::sight::*;

use crate::support::put;

fn is_visible(ground: &Grid<Elevation>, obstacles: &Grid<Elevation>, eye: Eye, tile: IVec2) -> bool {
    let Some(underfoot) = ground.get(eye.tile) else { return false };
    let (offset, from) = ((tile - eye.tile).as_dvec2(), f64::from(underfoot.0 + eye.height.0));
    let (steps, to) = (offset.abs().max_element(), f64::from(ground[tile].0 + 64));
    offset.length() < f64::from(eye.range.min(MAX_RANGE)) + 0.5
        && (1..steps as i32).map(f64::from).all(|step| {
            let between =
                eye.tile + ivec2((offset.x * step / steps).round() as i32, (offset.y * step / steps).round() as i32);
            f64::from(ground[between].0 + obstacles[between].0) <= from + (to - from) * step / steps + 1e-9
        })
}

#[test]
fn after_any_moves_deaths_and_walls_sight_equals_a_recomputation() {
    for seed in 0..12 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (size, roughness) = (uvec2(rng.random_range(1..70), rng.random_range(1..40)), rng.random_range(0..120));
        let ground =
            Grid::from_fn(size, |at| Elevation((at.x * 7 - at.y * 5) as i16 + rng.random_range(0..=roughness)));
        let (mut sight, mut obstacles) = (Sight::new(Relief::new(&ground)), Grid::<Elevation>::zeroed(size));
        let mut viewers: [Option<(Side, Eye)>; 6] = [None; 6];
        let mut explored = [(); 2].map(|()| Grid::<bool>::zeroed(size));
        let mut last = IVec2::ZERO;
        for _ in 0..120 {
            let anywhere = ivec2(rng.random_range(-1..=size.x as i32), rng.random_range(-1..=size.y as i32));
            let tile = if rng.random_bool(0.2) {
                anywhere
            } else {
                last + ivec2(rng.random_range(-1..=1), rng.random_range(-1..=1))
            };
            let id = rng.random_range(0..viewers.len());
            last = tile;
            match rng.random_range(0..6) {
                0 => {
                    viewers[id] = None;
                    sight.remove(ViewerId(id as u32));
                }
                1 => {
                    let height = Elevation(rng.random_range(0..3) * 100);
                    ground.get(tile).inspect(|_| obstacles[tile] = height);
                    sight.set_obstacles([(tile, height)]);
                }
                _ => {
                    let range = [0, 3, 5, 9, 31, 200][rng.random_range(0..6)];
                    let (side, eye) = (
                        Side::ALL[rng.random_range(0..2)],
                        Eye { tile, range, height: Elevation::tiles(rng.random_range(1..3)) },
                    );
                    viewers[id] = Some((side, eye));
                    sight.place(ViewerId(id as u32), side, eye);
                }
            }
            for (side, explored) in Side::ALL.into_iter().zip(&mut explored) {
                for tile in ground.bounds().cells() {
                    let is_seen = viewers
                        .iter()
                        .flatten()
                        .any(|&(whose, eye)| whose == side && is_visible(&ground, &obstacles, eye, tile));
                    explored[tile] |= is_seen;
                    let wanted = [Visibility::Unseen, Visibility::Explored, Visibility::InSight]
                        [usize::from(explored[tile]) + usize::from(is_seen)];
                    assert_eq!(sight.visibility(side, tile), wanted, "seed {seed}, tile {tile}");
                }
            }
        }
    }
}

#[test]
fn forests_hills_and_marked_tiles_hide_what_is_behind_them_and_a_lone_tree_does_not() {
    let sees_past = |change: fn(&mut Map), height| {
        let mut map = Map::new(uvec2(24, 24)).unwrap();
        change(&mut map);
        let mut sight = Sight::new(Relief::of_map(&map));
        sight.place(ViewerId(0), Side::ALL[0], Eye { tile: ivec2(6, 12), range: 12, height: Elevation::tiles(height) });
        assert!(sight.sees(Side::ALL[0], ivec2(10, 12)), "the obstacle itself is seen");
        sight.sees(Side::ALL[0], ivec2(16, 12))
    };
    const LINE: Rect = Rect::new(ivec2(10, 8), ivec2(11, 16));
    let forest = |map: &mut Map| put(map, LINE, Object::Pine, Access::Blocked);
    assert!(!sees_past(forest, 1));
    assert!(sees_past(forest, 4));
    assert!(sees_past(|map| put(map, Rect::cell(ivec2(10, 12)), Object::Pine, Access::Blocked), 1));
    assert!(!sees_past(|map| map.edit_heights(Rect::new(LINE.min, LINE.max + 1), |_, _| 1.5).unwrap(), 1));
    assert!(!sees_past(|map| map.edit_tiles(LINE, |_, tile| tile.blocks_sight = true), 30));
}
