//! The searches, and the memory that they share.

mod agenda;
mod outward;
mod shortest;

use glam::IVec2;

use self::outward::Flood;
use self::shortest::AStar;
use super::{Route, Walkable};

/// Memory for searches, kept so that they need not allocate. One serves any number of maps, and changes no answer.
#[derive(Clone, Default)]
pub struct Searcher {
    a_star: AStar,
    flood: Flood,
}

impl Searcher {
    /// A shortest route along the eight directions. `None`, without a search, if the tiles are not connected.
    pub fn shortest(&mut self, map: &Walkable, from: IVec2, to: IVec2) -> Option<Route> {
        map.is_connected(from, to).then(|| self.a_star.run(map, from, to))?
    }

    /// What a unit walks to get as near to `goal` as it can: a shortest route, pulled taut.
    ///
    /// These are the corners after `from`, ending with the [nearest reachable](Walkable::nearest_reachable) tile, which
    /// may be `from` itself. Each leg [is clear](Walkable::is_clear). `None` only if `from` is blocked.
    pub fn way(&mut self, map: &Walkable, from: IVec2, goal: IVec2) -> Option<Vec<IVec2>> {
        let to = map.nearest_reachable(from, goal)?;
        if map.is_clear(from, to) {
            return Some(vec![to]);
        }
        let mut taut = Vec::new();
        for &corner in self.shortest(map, from, to)?.corners() {
            while matches!(taut[..], [.., before, _] if map.is_clear(before, corner)) {
                taut.pop();
            }
            taut.push(corner);
        }
        taut.remove(0);
        Some(taut)
    }

    /// Every tile connected to `from`, itself first, in order of walking distance. Only what is taken is paid for.
    pub fn outward<'a>(&'a mut self, map: &'a Walkable, from: IVec2) -> impl Iterator<Item = IVec2> + 'a {
        self.flood.start(map, from);
        std::iter::from_fn(move || self.flood.next(map))
    }

    /// How many tiles all searches for routes have gone on from: a measure of work that needs no clock.
    pub fn expansions(&self) -> u64 {
        self.a_star.expansions
    }
}
