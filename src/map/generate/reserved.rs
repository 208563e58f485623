//! The ground that water, rock and trees must leave alone. It is what keeps a map connected.

use super::plan::{Feature, Plan};
use crate::map::dressing::fields::{blur, distance_to};
use crate::map::{Grid, Rect};

/// Nothing minds a town that is further off than this.
const TOWN_REACH: f32 = 32.0;

/// Distances from each tile corner.
pub(super) struct Reserved {
    pub to_road: Grid<f32>,
    /// To the edge of a town or of one of its deposits; negative inside.
    pub to_town: Grid<f32>,
}

impl Reserved {
    pub fn new(plan: &Plan) -> Self {
        let corners = plan.size + 1;
        let mut is_road = Grid::<bool>::zeroed(corners);
        for &tile in &plan.roads {
            Rect::new(tile, tile + 2).cells().for_each(|corner| is_road[corner] = true);
        }
        let mut to_town = Grid::from_fn(corners, |_| TOWN_REACH);
        for patch in plan.patches.iter().filter(|patch| matches!(patch.feature, Feature::Town | Feature::Deposit(_))) {
            for at in patch.cells(TOWN_REACH, to_town.bounds()) {
                to_town[at] = patch.distance_from(at.as_vec2()).min(to_town[at]);
            }
        }
        Self { to_road: blur(distance_to(corners, |at| is_road[at]), 1), to_town }
    }
}
