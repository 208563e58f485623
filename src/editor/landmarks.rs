//! Starts, the raiders' route, and the buildings and units that stand ready.

use glam::IVec2;

use super::Editor;
use crate::map::{Placed, Rect, staircase};

const SEATS: u8 = 8;

impl Editor {
    /// Moves a seat's start or, if there are not so many, adds one. A copy goes to the next seat.
    pub fn set_start(&mut self, seat: u8, tile: IVec2) {
        let seat = seat.min(self.map.landmarks.starts.len().min(SEATS.into()) as u8);
        let mut copies = self.copies(seat, Rect::cell(tile));
        copies.sort_unstable_by_key(|&(seat, _)| seat);
        let starts = &mut self.write_landmarks().starts;
        for (seat, tile) in copies {
            match starts.get_mut(usize::from(seat)) {
                Some(start) => *start = tile,
                None => starts.push(tile),
            }
        }
    }

    /// Takes away the starts on some tiles. Later seats move up.
    pub fn remove_starts(&mut self, area: Rect) {
        let areas = self.symmetry.areas(self.map.size(), area);
        self.write_landmarks().starts.retain(|&start| !areas.clone().any(|area| area.contains(start)));
    }

    /// Stands a building or a unit on a `plot`, in place of any that has the same top-left tile.
    pub fn place(&mut self, kind: &str, seat: u8, plot: Rect) {
        for (seat, tile) in self.copies(seat, plot) {
            let placed = &mut self.write_landmarks().placed;
            placed.retain(|other| other.tile != tile);
            placed.push(Placed { kind: kind.into(), seat, tile });
        }
    }

    /// Takes away the buildings and units that touch some tiles. `plot` gives the tiles of each.
    pub fn remove_placed(&mut self, area: Rect, plot: impl Fn(&Placed) -> Rect) {
        let areas = self.symmetry.areas(self.map.size(), area);
        self.write_landmarks()
            .placed
            .retain(|placed| areas.clone().all(|area| area.intersect(plot(placed)).is_empty()));
    }

    /// Takes the route straight on to a tile, or begins it there.
    pub fn extend_route(&mut self, to: IVec2) {
        let to = to.clamp(IVec2::ZERO, self.map.bounds().max - 1);
        let route = &mut self.write_landmarks().route;
        let from = route.pop().unwrap_or(to);
        route.extend(staircase(from, to));
    }

    /// Keeps only the first so many tiles of the route.
    pub fn shorten_route(&mut self, tiles: usize) {
        self.write_landmarks().route.truncate(tiles);
    }

    /// The seat and the top-left tile of each copy that is on the map and on other tiles than the ones before.
    fn copies(&self, seat: u8, plot: Rect) -> Vec<(u8, IVec2)> {
        let mut copies: Vec<(u8, IVec2)> = Vec::new();
        for (number, copy) in (0..).zip(self.symmetry.areas(self.map.size(), plot)) {
            if seat < SEATS
                && self.map.bounds().intersect(copy) == copy
                && copies.iter().all(|&(_, other)| other != copy.min)
            {
                copies.push((seat ^ number, copy.min));
            }
        }
        copies
    }
}
