//! Far to near, in time proportional to the number of sprites.

use std::cmp::Ordering;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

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

    /// Things are numbered as they are pushed.
    #[inline]
    pub fn push(&mut self, depth: f32) {
        self.entries.push(u64::from(ordered_bits(depth)) << 32 | self.entries.len() as u64);
    }

    /// Their numbers, far to near. At one depth `tie` decides, and then the number.
    pub fn order(&mut self, tie: impl Fn(usize, usize) -> Ordering) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let (depth, number) = (|entry: &u64| (entry >> 32) as u32, |entry: &u64| *entry as u32 as usize);
        let (least, most) = self
            .entries
            .iter()
            .map(depth)
            .fold((u32::MAX, 0), |(least, most), depth| (least.min(depth), most.max(depth)));
        // The depths in one picture are close, so their high bits seldom need a round.
        let bits = most.saturating_sub(least).checked_ilog2().map_or(0, |top| top + 1);
        self.spare.resize(self.entries.len(), 0);
        for shift in (0..bits).step_by(DIGIT_BITS as usize) {
            self.sort_by_digit(|entry| ((depth(&entry) - least) >> shift) as usize % DIGITS);
        }
        let mut rest = &mut self.entries[..];
        while let Some(start) = rest.windows(2).position(|pair| depth(&pair[0]) == depth(&pair[1])) {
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

/// Bits that compare as the number does.
fn ordered_bits(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if number < 0.0 { !bits } else { bits | 1 << 31 }
}
