//! Two armies, face to face, in the middle of the map's largest open ground.

use std::sync::Arc;

use glam::IVec2;

use super::{MAX_ARMIES, SetupError};
use crate::map::Map;
use crate::path::{Searcher, Walkable};
use crate::sim::entities::{PlayerId, Task};
use crate::sim::measure::{Length, Point};
use crate::sim::rules::Rules;
use crate::sim::state::State;
use crate::sim::world::World;

const MOST_ON_A_TILE: usize = 4;
/// The ground that is taken for each unit, where there is enough.
const TILES_EACH: usize = 2;
/// The rows left empty on each side of the middle.
const NO_MANS_LAND: i32 = 3;

pub fn deploy(mut map: Map, rules: Arc<Rules>, state: State, units: u32) -> Result<World, SetupError> {
    let ground = Walkable::of_map(&map);
    let middle = ground.largest_region().and_then(|tile| ground.nearest_reachable(tile, map.size().as_ivec2() / 2));
    let (count, mut searcher) = (units as usize, Searcher::default());
    let wanted = if (2..=MAX_ARMIES).contains(&units) { count * TILES_EACH + 100 } else { MAX_ARMIES as usize };
    let mut field = middle.map_or_else(Vec::new, |middle| searcher.outward(&ground, middle).take(wanted).collect());
    let most = MAX_ARMIES.min((field.len() / 2 * 2 * MOST_ON_A_TILE) as u32);
    if !(2..=most).contains(&units) {
        return Err(SetupError::NoRoomForArmies { units, most });
    }

    field.sort_unstable_by_key(|tile| tile.to_array());
    let (west, east) = field.split_at(field.len() / 2);
    let camps = [(west, count / 2), (east, count - count / 2)].map(|(half, count)| {
        let mut tiles = Vec::from_iter(half.iter().copied().filter(|tile| (tile.x - east[0].x).abs() >= NO_MANS_LAND));
        if tiles.len() * MOST_ON_A_TILE < count {
            tiles = half.to_vec();
        }
        // Row by row, as the tables are, so that neighbours in the store are neighbours in memory.
        tiles.sort_unstable_by_key(|tile| (tile.y, tile.x));
        Vec::from_iter((0..count).map(|nth| tiles[nth * tiles.len() / count]))
    });
    map.landmarks.starts = camps.iter().map(|camp| heart_of(camp)).collect();
    map.landmarks.route.clear();

    let mut world = World::from_state(Arc::new(map), ground, Arc::clone(&rules), state);
    for (player, camp) in (0..).map(PlayerId).zip(camps) {
        let mut kinds = Vec::from_iter(rules.army.iter().copied().cycle().take(camp.len()));
        (1..kinds.len()).for_each(|place| kinds.swap(place, world.state.dice.roll(0..=place as i32) as usize));
        for (tile, kind) in camp.into_iter().zip(kinds) {
            let scatter = [(); 2].map(|()| world.state.dice.roll(-Length::TILE.0 / 3..=Length::TILE.0 / 3));
            world.spawn_unit(kind, player, Point(Point::middle_of(tile).0 + IVec2::from(scatter)), Task::Idle);
        }
    }
    Ok(world)
}

/// The tile of a camp that is nearest its average.
fn heart_of(camp: &[IVec2]) -> IVec2 {
    let average = (camp.iter().map(|tile| tile.as_i64vec2()).sum::<glam::I64Vec2>() / camp.len() as i64).as_ivec2();
    camp.iter().copied().min_by_key(|tile| tile.distance_squared(average)).unwrap_or(average)
}
