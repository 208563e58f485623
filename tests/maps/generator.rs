//! Generated maps are connected, fair and furnished, for any seed, size and number of players.

use glam::{IVec2, UVec2, ivec2, uvec2};
use rand::RngExt;
use ringfort::map::{
    Access, GenerateOptions, Grid, Layout, Map, Material, Object, Overlay, Rect, Tile, Water, generate,
};

use crate::support::{assert_well_dressed, corners, rng, share};

const TOWN_RADIUS: i32 = 9;
const CASES: u64 = 70;

/// Every number of players in both layouts, from the smallest sizes allowed to long, thin ones.
fn cases() -> impl Iterator<Item = GenerateOptions> {
    (0..CASES).map(|case| {
        let mut rng = rng(case);
        let players = 2 + (case % 7) as u32;
        let spare = [uvec2(0, 0), uvec2(60, 60), uvec2(200, 10), uvec2(10, 200), uvec2(20, 20)][case as usize % 5];
        let size = 32 + 16 * players + spare.map(|most| rng.random_range(0..=most));
        let layout = if case % 2 == 0 { Layout::Skirmish } else { Layout::Defence };
        GenerateOptions { seed: rng.random(), size, players, layout }
    })
}

/// The tiles that can be reached from the first start by side-to-side steps, which cut no corner.
fn reached(map: &Map, can_enter: impl Fn(Tile) -> bool) -> Grid<bool> {
    let mut reached = Grid::<bool>::zeroed(map.size());
    let mut frontier = vec![map.landmarks.starts[0]];
    while let Some(at) = frontier.pop() {
        if map.tiles().get(at).is_some_and(&can_enter) && !std::mem::replace(&mut reached[at], true) {
            frontier.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step));
        }
    }
    reached
}

fn disc(centre: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    Rect::cell(centre).pad(radius).cells().filter(move |at| at.distance_squared(centre) <= radius * radius)
}

#[track_caller]
pub fn assert_playable(map: &Map, label: &str) {
    let (on_foot, by_road) =
        (reached(map, |tile| tile.access != Access::Blocked), reached(map, |tile| tile.overlay == Overlay::Road));
    for at in map.bounds().cells() {
        let (tile, is_low) = (map.tiles()[at], corners(map, at).iter().any(|&height| height < 0.0));
        // An edited map may also have water under its shores, where it does not show.
        assert!(!is_low || tile.water != Water::NONE, "{label}: a dry pit at {at}");
        assert!(!tile.object.is_tree() || tile.access == Access::Blocked, "{label}: the tree at {at}");
        if matches!(tile.object, Object::GoldOre | Object::IronOre) {
            assert!(on_foot[at] && !is_low, "{label}: the deposit at {at} cannot be worked");
        }
        if tile.overlay == Overlay::Road {
            assert!(on_foot[at], "{label}: the road cannot be reached at {at}");
        }
    }
    for &start in &map.landmarks.starts {
        assert!(by_road[start], "{label}: no road reaches {start}");
        for at in disc(start, TOWN_RADIUS) {
            let tile = map.tiles()[at];
            let is_clear =
                tile.object == Object::None && (tile.access == Access::Open || tile.overlay == Overlay::Road);
            let rise = map.heights()[at] - map.heights()[start];
            assert!(is_clear && rise.abs() < 1.0, "{label}: no room for a town at {at}: {tile:?}, rise {rise}");
        }
        for ore in [Object::GoldOre, Object::IronOre] {
            let nearby = disc(start, 15).filter(|&at| map.tiles().get(at).is_some_and(|tile| tile.object == ore));
            assert_eq!(nearby.count(), 5, "{label}: the {ore:?} beside {start}");
        }
    }
}

#[test]
fn every_map_is_connected_and_fair() {
    for options in cases() {
        let (map, label) = (generate(&options).unwrap(), format!("{options:?}"));
        assert_eq!((map.size(), map.landmarks.starts.len()), (options.size, options.players as usize));
        assert_eq!(map.landmarks.route.is_empty(), options.layout == Layout::Skirmish);
        assert_well_dressed(&map, &label);
        assert_playable(&map, &label);
        let by_road = reached(&map, |tile| tile.overlay == Overlay::Road);
        for at in map.bounds().cells().filter(|&at| map.tiles()[at].overlay == Overlay::Road) {
            assert!(by_road[at], "{label}: the road is broken at {at}");
            assert!(corners(&map, at).iter().all(|&height| height > -0.15), "{label}: no ford at {at}");
        }
        if options.layout == Layout::Defence {
            assert_route_is_a_long_road(&map, &label);
        }
    }
}

fn assert_route_is_a_long_road(map: &Map, label: &str) {
    let route = &map.landmarks.route;
    assert_eq!((route[0].x, route.last()), (0, map.landmarks.starts.first()), "{label}");
    assert!(route.len() > map.size().x as usize, "{label}");
    assert!(route.windows(2).all(|step| step[0].manhattan_distance(step[1]) == 1), "{label}");
    assert!(route.iter().all(|&at| map.tiles()[at].overlay == Overlay::Road), "{label}");
}

#[test]
fn a_map_large_enough_for_wild_rivers_has_a_bit_of_everything() {
    let map = generate(&GenerateOptions { size: UVec2::splat(512), players: 4, ..Default::default() }).unwrap();
    assert_well_dressed(&map, "512");
    assert_playable(&map, "512");
    for material in (0..Material::COUNT as u16).map(Material) {
        assert!(share(&map, |tile| tile.material == material) > 0.0, "{material:?}");
    }
    let forest = share(&map, |tile| tile.material == Material::FOREST_FLOOR);
    let trees = share(&map, |tile| tile.material == Material::FOREST_FLOOR && tile.object.is_tree());
    assert!((0.55..0.7).contains(&(trees / forest)), "{trees} of {forest}");
    let reached = reached(&map, |tile| tile.access != Access::Blocked);
    assert!(reached.cells().iter().filter(|&&reached| reached).count() > reached.cells().len() / 2);
}

#[test]
fn every_start_looks_out_on_water_rock_and_woods() {
    for (seed, players) in (0..12).zip([2, 3, 4].into_iter().cycle()) {
        let map = generate(&GenerateOptions { seed, players, ..Default::default() }).unwrap();
        for &start in &map.landmarks.starts {
            let view = Rect::new(start - ivec2(30, 17), start + ivec2(30, 17)).intersect(map.bounds());
            let count = |test: fn(Tile) -> bool| view.cells().filter(|&at| test(map.tiles()[at])).count();
            let counts = [
                count(|tile| tile.water != Water::NONE),
                count(|tile| tile.material == Material::ROCK),
                count(|tile| tile.object.is_tree()),
            ];
            assert!(counts.iter().all(|&count| count >= 30), "seed {seed}, start {start}: {counts:?}");
        }
    }
}

#[test]
fn the_seed_alone_decides_the_map() {
    let [first, again, other] =
        [7, 7, 8].map(|seed| generate(&GenerateOptions { seed, ..Default::default() }).unwrap());
    assert!(first == again && first != other);
}

#[test]
fn impossible_options_are_refused() {
    for (players, side, cause) in
        [(1, 160, "from 2 to 8"), (u32::MAX, 160, "from 2 to 8"), (4, 95, "at least 96"), (2, 8193, "from 1 to 8192")]
    {
        let options = GenerateOptions { players, size: UVec2::splat(side), ..Default::default() };
        let message = generate(&options).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
