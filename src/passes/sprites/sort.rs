//! Far to near, in time proportional to the number of sprites.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Bits that compare as the number does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(u32);

impl Depth {
    pub const FARTHEST: Self = Self(0);
    pub const NEAREST: Self = Self(u32::MAX);

    #[inline]
    pub fn new(depth: f32) -> Self {
        let bits = (depth + 0.0).to_bits();
        Self(if depth < 0.0 { !bits } else { bits | 1 << 31 })
    }

    /// The least that is nearer.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Default)]
pub struct DepthSort {
    /// A depth in the high half, and its number in the low half.
    entries: Vec<u64>,
    spare: Vec<u64>,
}

impl DepthSort {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Takes those of `depths` that are `within` a range. They are numbered from `first`, taken or not.
    pub fn extend(&mut self, depths: &[Depth], first: u32, within: &RangeInclusive<Depth>) {
        const RUN: usize = 256;
        let Some(span) = within.end().0.checked_sub(within.start().0) else { return };
        let mut taken = [0; RUN];
        for (run, first) in depths.chunks(RUN).zip((first..).step_by(RUN)) {
            let mut count = 0;
            // Each is written, and kept or not by the count: a branch here could not be predicted.
            for (depth, number) in run.iter().zip(first..) {
                taken[count % RUN] = u64::from(depth.0) << 32 | u64::from(number);
                count += usize::from(depth.0.wrapping_sub(within.start().0) <= span);
            }
            self.entries.extend_from_slice(&taken[..count]);
        }
    }

    /// Their numbers, far to near. At one depth `tie` decides, and then the number.
    pub fn order(&mut self, tie: impl Fn(u32, u32) -> Ordering) -> impl Iterator<Item = u32> {
        let (depth, number) = (|entry: &u64| (entry >> 32) as u32, |entry: &u64| *entry as u32);
        let (least, most) = self
            .entries
            .iter()
            .map(depth)
            .fold((u32::MAX, 0), |(least, most), depth| (least.min(depth), most.max(depth)));
        // The depths in one picture are close, so their high bits seldom need a round.
        let bits = most.saturating_sub(least).bit_width();
        self.spare.resize(self.entries.len(), 0);
        for shift in (0..bits).step_by(DIGIT_BITS as usize) {
            self.sort_by_digit(|entry| ((depth(&entry) - least) >> shift) as usize % DIGITS);
        }
        let mut rest = &mut self.entries[..];
        while let Some(start) = rest.array_windows().position(|[a, b]| depth(a) == depth(b)) {
            let count = rest[start..].iter().take_while(|entry| depth(entry) == depth(&rest[start])).count();
            let ties;
            (ties, rest) = rest[start..].split_at_mut(count);
            ties.sort_unstable_by(|a, b| tie(number(a), number(b)).then(a.cmp(b)));
        }
        self.entries.iter().map(number)
    }

    fn sort_by_digit(&mut self, digit: impl Fn(u64) -> usize) {
        let mut next = [0_u32; DIGITS];
        self.entries.iter().for_each(|&entry| next[digit(entry)] += 1);
        let mut start = 0;
        for slot in &mut next {
            start += std::mem::replace(slot, start);
        }
        for &entry in &self.entries {
            self.spare[next[digit(entry)] as usize] = entry;
            next[digit(entry)] += 1;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
    }
}
