//! Puts the sprites that were found in order, far to near. Each thread sorts one band of depths.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use bytemuck::Pod;

use super::found::Found;
use super::looks::{Shown, Ticket};
use super::sort::{Depth, DepthSort};
use crate::crew::{self, MOST_HANDS};

/// Enough to make the bands equal within about a tenth.
const SAMPLES_FOR_A_BAND: usize = 128;

#[derive(Default)]
pub struct Order {
    samples: Vec<Depth>,
    bands: [Band; MOST_HANDS],
    in_use: usize,
}

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Band {
    sort: DepthSort,
    sorted: Vec<Shown>,
}

impl Order {
    pub fn sort(&mut self, found: &Found) {
        self.in_use = crew::hands_for(found.count());
        let Self { samples, bands, in_use } = self;
        samples.clear();
        if *in_use > 1 {
            let step = found.count() / (*in_use * SAMPLES_FOR_A_BAND);
            found.depths().for_each(|depths| samples.extend(depths.iter().step_by(step)));
            samples.sort_unstable();
        }
        let start = |band: usize| samples[samples.len() * band / *in_use];
        crew::share(bands[..*in_use].iter_mut().enumerate(), |(number, band)| {
            let least = if number == 0 { Depth::FARTHEST } else { start(number).next() };
            band.fill(found, least..=if number + 1 == *in_use { Depth::NEAREST } else { start(number + 1) });
        });
    }

    pub fn far_to_near(&self) -> impl DoubleEndedIterator<Item = &Shown> {
        self.bands().flatten()
    }

    /// Leaves in `list` what `make` makes of each sprite, far to near.
    pub fn map_into<T: Pod + Send>(&self, list: &mut Vec<T>, make: impl Fn(&Shown) -> T + Sync) {
        list.resize(self.bands().map(<[_]>::len).sum(), T::zeroed());
        let mut rest = &mut list[..];
        let jobs = self.bands().map(|band| (band, rest.split_off_mut(..band.len()).expect("the bands were counted")));
        crew::share(jobs, |(band, places)| band.iter().zip(places).for_each(|(shown, place)| *place = make(shown)));
    }

    fn bands(&self) -> impl ExactSizeIterator<Item = &[Shown]> + DoubleEndedIterator + Send {
        self.bands[..self.in_use].iter().map(|band| &band.sorted[..])
    }
}

impl Band {
    /// Content breaks ties, so the order of submission never shows. Pieces come first, in their own order.
    fn fill(&mut self, found: &Found, within: RangeInclusive<Depth>) {
        self.sort.clear();
        for (share, depths) in found.depths().enumerate() {
            self.sort.extend(depths, Ticket::new(share, 0).0, &within);
        }
        let content = |number: u32| {
            let shown = found.get(Ticket(number));
            found.look(shown).source.map(|source| (shown.foot_px.to_array(), source, shown.tint))
        };
        let order = self.sort.order(|a, b| content(a).partial_cmp(&content(b)).unwrap_or(Ordering::Equal));
        self.sorted.clear();
        self.sorted.extend(order.map(|number| *found.get(Ticket(number))));
    }
}
