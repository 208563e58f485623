//! The units on each tile, as a list threaded through their slots and kept in slot order.

use std::iter;

use bytemuck::Zeroable;
use glam::{IVec2, UVec2};

use super::presence::Presence;
use crate::map::{Grid, Rect};
use crate::sight::{Side, Sides};
use crate::sim::measure::{Length, Point};

/// A slot plus one, or zero at the end of a list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Zeroable)]
struct Link(u32);

impl Link {
    fn slot(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

/// What a neighbour needs of a unit, kept small so that a crowd stays in the cache.
#[derive(Clone, Copy)]
pub struct Resident {
    pub at: Point,
    pub side: Side,
    next: Link,
}

#[derive(Clone)]
pub struct Crowd {
    first: Grid<Link>,
    residents: Vec<Resident>,
    presence: Presence,
}

impl Crowd {
    pub fn new(size: UVec2) -> Self {
        Self { first: Grid::zeroed(size), residents: Vec::new(), presence: Presence::new(size) }
    }

    pub fn add(&mut self, slot: u32, side: Side, at: Point) {
        let resident = Resident { at, side, next: Link::default() };
        self.residents.resize(self.residents.len().max(slot as usize + 1), resident);
        let next = std::mem::replace(self.link_to(slot, at.tile()), Link(slot + 1));
        self.residents[slot as usize] = Resident { next, ..resident };
        self.presence.count(at.tile(), side, 1);
    }

    pub fn remove(&mut self, slot: u32) {
        let Resident { at, side, next } = self.residents[slot as usize];
        *self.link_to(slot, at.tile()) = next;
        self.presence.count(at.tile(), side, -1);
    }

    pub fn shift(&mut self, slot: u32, to: Point) {
        let Resident { at, side, .. } = self.residents[slot as usize];
        if at.tile() == to.tile() {
            self.residents[slot as usize].at = to;
        } else {
            self.remove(slot);
            self.add(slot, side, to);
        }
    }

    /// The slots of the units on a tile of the map.
    pub fn on(&self, tile: IVec2) -> impl Iterator<Item = (u32, &Resident)> {
        let follow = |link: Link| link.slot().map(|slot| (slot, &self.residents[slot as usize]));
        iter::successors(follow(self.first[tile]), move |(_, resident)| follow(resident.next))
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (u32, &Resident)> {
        area.intersect(self.first.bounds()).cells().flat_map(|tile| self.on(tile))
    }

    /// The slot of the nearest unit of `sides` that is within `range` and `suits`.
    pub fn nearest(&self, from: Point, range: Length, sides: Sides, suits: impl Fn(Point) -> bool) -> Option<u32> {
        self.presence.nearest(from, range, sides, |tile, nearest| {
            for (slot, resident) in self.on(tile).filter(|(_, resident)| sides.contains(resident.side)) {
                nearest.offer(slot, resident.at, || suits(resident.at));
            }
        })
    }

    /// The link in a tile's list that leads, or would lead, to `slot`.
    fn link_to(&mut self, slot: u32, tile: IVec2) -> &mut Link {
        match self.on(tile).map(|(other, _)| other).take_while(|&other| other < slot).last() {
            Some(before) => &mut self.residents[before as usize].next,
            None => &mut self.first[tile],
        }
    }
}
