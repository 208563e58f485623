//! The world at tick 0, on any map: what the map lacks is added to it first.

mod armies;
mod deposits;
mod placed;
mod review;
mod starts;

use std::sync::Arc;

use glam::IVec2;

pub use review::{Flaw, Review};

use super::entities::{Player, PlayerId, Task};
use super::measure::{Length, Point, Tick};
use super::rules::Rules;
use super::state::{Mode, State};
use super::world::World;
use crate::map::{Map, Rect};
use crate::path::{Searcher, Walkable};
use crate::sight::Side;

/// The most units in the two armies of a battle.
pub const MAX_ARMIES: u32 = 1_000_000;

/// Of a route that is made up for raiders, in tiles: a walk of a minute and a half.
const LONGEST_ROUTE: usize = 160;
/// Defenders know the ground this far from it, so that they can plan towers there.
const KNOWN_BESIDE_ROUTE: Length = Length::tiles(9);

/// Why a game cannot begin.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SetupError {
    #[error("a skirmish takes 2 to 8 players, on at least two sides")]
    SkirmishSeats,
    #[error("tower defence takes 1 to 7 players, all on one side")]
    DefenceSeats,
    #[error("a battle takes two players, on different sides")]
    BattleSeats,
    #[error("the map has room for {found} of the {wanted} towns: each needs {side}x{side} tiles of open ground")]
    NoRoomForTowns { wanted: usize, found: usize, side: i32 },
    #[error("a battle takes at least 2 units, and this map has room for {most}, so there cannot be {units}")]
    NoRoomForArmies { units: u32, most: u32 },
    #[error("the map has a `{0}` standing on it, and the rules have no such unit or building")]
    UnknownKind(String),
}

impl World {
    /// A game of one player for each of `sides`, in the order of their seats.
    ///
    /// # Errors
    /// If the mode takes other players, or the map has no room for them.
    pub fn new(map: Map, rules: Arc<Rules>, mode: Mode, seed: u64, sides: &[Side]) -> Result<Self, SetupError> {
        let are_allied = sides.iter().all(|&side| side == sides[0]);
        let stock = if mode == Mode::Defence { rules.defence.stock } else { rules.start.stock };
        let mut players = Vec::from_iter(sides.iter().map(|&side| Player { side, stock, is_out: false }));
        match mode {
            Mode::Skirmish if are_allied || sides.len() > Side::ALL.len() => return Err(SetupError::SkirmishSeats),
            Mode::Defence if !are_allied || !(1..Side::ALL.len()).contains(&sides.len()) => {
                return Err(SetupError::DefenceSeats);
            }
            Mode::Battle { .. } if are_allied || sides.len() != 2 => return Err(SetupError::BattleSeats),
            Mode::Defence => {
                players.push(Player { side: Side::ALL[usize::from(sides[0] == Side::ALL[0])], stock, is_out: false })
            }
            _ => {}
        }
        let mut state = State::new(mode, seed, players);
        state.raid.next_at = Tick(0) + rules.defence.first_wave;
        let mut world = match mode {
            Mode::Battle { units } => armies::deploy(map, rules, state, units)?,
            _ => settle(map, rules, state, sides.len())?,
        };
        world.remember();
        Ok(world)
    }
}

fn settle(mut map: Map, rules: Arc<Rules>, state: State, towns: usize) -> Result<World, SetupError> {
    let (mut ground, mut searcher) = (Walkable::of_map(&map), Searcher::default());
    map.landmarks.starts = starts::choose(&map, &rules, &ground, towns)?;
    let plots = Vec::from_iter(map.landmarks.starts.iter().map(|&start| rules.plot_at_start(start)));
    let taken = Vec::from_iter(plots.iter().copied().chain(map.landmarks.placed.iter().map(|one| rules.plot_of(one))));
    deposits::supply(&mut map, &mut ground, &plots, &taken);
    let bounds = map.bounds();
    map.landmarks.route.retain(|&tile| bounds.contains(tile));
    if state.mode == Mode::Defence && map.landmarks.route.len() < 2 {
        map.landmarks.route = longest_way_to(&ground, &mut searcher, map.landmarks.starts[0]);
    }

    let mut world = World::from_state(Arc::new(map), ground, Arc::clone(&rules), state);
    for (player, &plot) in (0..).map(PlayerId).zip(&plots) {
        world.stand(rules.start.building, player, plot);

        let (side, center) = (world.state.side(player), Point::center_of(plot));
        explore(&mut world, side, center, rules.start.explored);
        let door = IVec2::new(center.tile().x, plot.max.y);
        let places = searcher.outward(&world.land.walkable, door).step_by(2).take(rules.start.units.len());
        for (&kind, &tile) in rules.start.units.iter().zip(Vec::from_iter(places).iter().cycle()) {
            world.spawn_unit(kind, player, Point::middle_of(tile), Task::Idle);
        }
    }
    world.stand_placed(&rules, towns)?;
    if world.state.mode == Mode::Defence {
        let (side, map) = (world.state.side(PlayerId(0)), Arc::clone(world.map()));
        for &step in &map.landmarks.route {
            explore(&mut world, side, Point::middle_of(step), KNOWN_BESIDE_ROUTE);
        }
    }
    Ok(world)
}

fn explore(world: &mut World, side: Side, center: Point, radius: Length) {
    let is_near = |&tile: &IVec2| center.is_within(radius, Point::middle_of(tile));
    center.tiles_within(radius).cells().filter(is_near).for_each(|tile| world.sight.explore(side, tile));
}

fn longest_way_to(ground: &Walkable, searcher: &mut Searcher, keep: IVec2) -> Vec<IVec2> {
    let near = Rect::cell(keep).pad(LONGEST_ROUTE as i32);
    let gate = searcher.outward(ground, keep).take_while(|&tile| near.contains(tile)).last().unwrap_or(keep);
    let way = searcher.shortest(ground, keep, gate);
    let mut route = way.map_or_else(Vec::new, |way| way.tiles().take(LONGEST_ROUTE).collect());
    route.reverse();
    route
}
