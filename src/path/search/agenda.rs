//! A priority queue for costs that never fall below the last one taken: a stack for each narrow band of cost.

use crate::path::length::Cost;

/// About a third of a tile. The least detour is 0.59 tiles, so any detour moves to a later band.
const BAND: Cost = 1 << 25;
const END: u32 = u32::MAX;

/// Items are numbered in the order that they are put in, and stay until the agenda is cleared.
#[derive(Clone, Default)]
pub struct Agenda<T> {
    /// Each with the number of the one under it.
    items: Vec<(T, u32)>,
    /// The top item of each band.
    tops: Vec<u32>,
    band: usize,
}

impl<T: Copy> Agenda<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.tops.clear();
        self.band = 0;
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        self.items.get(number as usize).map(|&(item, _)| item)
    }

    pub fn all(&self) -> impl Iterator<Item = T> {
        self.items.iter().map(|&(item, _)| item)
    }

    #[inline]
    pub fn push(&mut self, cost: Cost, item: T) {
        let band = (cost / BAND) as usize;
        if band >= self.tops.len() {
            self.tops.resize(band + 256, END);
        }
        let under = std::mem::replace(&mut self.tops[band], self.items.len() as u32);
        self.items.push((item, under));
    }

    /// The newest item of the lowest band, unless all of that band is at or above `limit`.
    #[inline]
    pub fn pop(&mut self, limit: Cost) -> Option<(u32, T)> {
        while *self.tops.get(self.band)? == END {
            self.band += 1;
        }
        let number = self.tops[self.band];
        let (item, under) = self.items[number as usize];
        self.tops[self.band] = under;
        (self.band as Cost * BAND < limit).then_some((number, item))
    }
}
