//! Every viewer's viewshed, and each side's sum of them.

use std::mem;

use glam::IVec2;

use super::almanac::Almanac;
use super::coverage::Coverage;
use super::viewshed::Viewshed;
use super::{Elevation, Explored, Eye, Relief, Side, Visibility};
use crate::map::Rect;

/// The caller's own number for a viewer. Memory goes by the highest, so keep them small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewerId(pub u32);

/// What each side sees and has seen. Moving a viewer costs by its range alone.
#[derive(Clone)]
pub struct Sight {
    relief: Relief,
    sides: [Coverage; Side::ALL.len()],
    viewers: Vec<Option<Viewer>>,
    almanac: Almanac,
    spare: Viewshed,
}

#[derive(Clone)]
struct Viewer {
    side: Side,
    eye: Eye,
    seen: Viewshed,
}

impl Sight {
    /// With no viewers, and nothing explored.
    pub fn new(relief: Relief) -> Self {
        let sides = Side::ALL.map(|_| Coverage::new(relief.columns.size()));
        Self {
            almanac: Almanac::new(relief.columns.size()),
            relief,
            sides,
            viewers: Vec::new(),
            spare: Viewshed::default(),
        }
    }

    /// How well `side` knows `tile`. What is off the map is unseen.
    pub fn visibility(&self, side: Side, tile: IVec2) -> Visibility {
        self.sides[side.index()].visibility(tile)
    }

    /// Whether `side` sees `tile` now.
    pub fn sees(&self, side: Side, tile: IVec2) -> bool {
        self.visibility(side, tile) == Visibility::InSight
    }

    /// Adds a viewer, or moves it.
    pub fn place(&mut self, id: ViewerId, side: Side, eye: Eye) {
        let index = id.0 as usize;
        if index >= self.viewers.len() {
            self.viewers.resize_with(index + 1, || None);
        }
        if self.viewers[index].as_ref().is_some_and(|viewer| viewer.side != side) {
            self.remove(id);
        }
        self.viewers[index].get_or_insert_with(|| Viewer { side, eye, seen: Viewshed::default() }).eye = eye;
        self.look_again(index);
    }

    /// Takes a viewer away, if it is there. What only it saw becomes explored.
    pub fn remove(&mut self, id: ViewerId) {
        if let Some(viewer) = self.viewers.get_mut(id.0 as usize).and_then(Option::take) {
            self.sides[viewer.side.index()].replace(&viewer.seen, &Viewshed::default());
        }
    }

    /// Sets how high what is on some tiles stands above the ground. The viewers near enough look again, once each.
    pub fn set_obstacles(&mut self, heights: impl IntoIterator<Item = (IVec2, Elevation)>) {
        let changes = heights.into_iter().filter(|&(tile, height)| self.relief.set_obstacle(tile, height));
        let changed = changes.fold(Rect::EMPTY, |area, (tile, _)| area.union(Rect::cell(tile)));
        if changed.is_empty() {
            return;
        }
        self.almanac.forget(changed);
        for index in 0..self.viewers.len() {
            if self.viewers[index].as_ref().is_some_and(|viewer| !viewer.eye.area().intersect(changed).is_empty()) {
                self.look_again(index);
            }
        }
    }

    /// Makes a tile explored, though nobody has looked at it.
    pub fn explore(&mut self, side: Side, tile: IVec2) {
        self.sides[side.index()].explore(tile);
    }

    /// How many tiles `side` has explored or sees.
    pub fn explored_count(&self, side: Side) -> u32 {
        self.sides[side.index()].explored_count
    }

    /// What `side` has explored, to be saved.
    pub fn explored(&self, side: Side) -> Explored {
        self.sides[side.index()].explored()
    }

    /// Adds what was saved by [`explored`](Self::explored).
    pub fn restore(&mut self, side: Side, explored: &Explored) {
        self.sides[side.index()].restore(explored);
    }

    /// Leaves no viewers, and nothing explored. The obstacles stay.
    pub(crate) fn clear(&mut self) {
        self.viewers.clear();
        self.sides = Side::ALL.map(|_| Coverage::new(self.relief.columns.size()));
    }

    fn look_again(&mut self, index: usize) {
        let Some(viewer) = &mut self.viewers[index] else { return };
        self.almanac.look_up(&self.relief, viewer.eye, &mut self.spare);
        self.sides[viewer.side.index()].replace(&viewer.seen, &self.spare);
        mem::swap(&mut viewer.seen, &mut self.spare);
    }
}
