//! Keeps who may walk and build on a tile in step with the ground.
//!
//! A tile's access is changed only when an edit changes what its ground alone would give it. So a painted mask, and an
//! imported map's own idea of what is blocked, outlast edits that have nothing to do with them.

use glam::{IVec2, ivec2, vec2};

use super::Editor;
use crate::map::{Access, CLIFF_SLOPE, Grid, Map, Object, Overlay, Rect, STEEPEST_BUILDING_SLOPE, WADING_DEPTH};

pub(super) fn natural_access(map: &Map, at: IVec2) -> Access {
    let (tile, corner) = (map.tiles()[at], |x, y| map.heights()[at + ivec2(x, y)]);
    let (falling, rising) = (corner(1, 1) - corner(0, 0), corner(1, 0) - corner(0, 1));
    let slope = vec2(falling + rising, falling - rising).length() / 2.0;
    let middle = ((corner(0, 0) + corner(1, 1)) + (corner(1, 0) + corner(0, 1))) / 4.0;
    let depth = tile.water.level().map_or(0.0, |level| level - middle);
    let is_road = tile.overlay == Overlay::Road;
    if tile.object.is_tree()
        || matches!(tile.object, Object::Rock | Object::Fence)
        || depth > WADING_DEPTH
        || slope > CLIFF_SLOPE && !is_road
    {
        Access::Blocked
    } else if is_road || tile.object.is_ore() || depth > 0.0 || slope > STEEPEST_BUILDING_SLOPE {
        Access::NoBuild
    } else {
        Access::Open
    }
}

impl Editor {
    /// Makes an edit that stays within some `areas`, which may overlap.
    pub(super) fn keeping_access(&mut self, areas: &[Rect], edit: impl FnOnce(&mut Self)) {
        let areas = Vec::from_iter(areas.iter().map(|area| area.pad(1).intersect(self.map.bounds())));
        let survey =
            |map: &Map, area: Rect| Grid::from_fn_in_parallel(area.size(), |at| natural_access(map, area.min + at));
        let before = Vec::from_iter(areas.iter().map(|&area| survey(&self.map, area)));
        edit(self);
        for (area, before) in areas.into_iter().zip(before) {
            let after = survey(&self.map, area);
            self.write_tiles(area, |at, tile| {
                let (was, is) = (before[at - area.min], after[at - area.min]);
                tile.access = if was == is { tile.access } else { is };
            });
        }
    }
}
