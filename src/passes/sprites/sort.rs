//! Far to near, in time proportional to the number of sprites.

use std::cmp::Ordering;

use super::gather::Placed;

const DIGIT_BITS: u32 = 11;

#[derive(Default)]
pub struct DepthSort {
    entries: Vec<u64>,
    spare: Vec<u64>,
}

impl DepthSort {
    /// Entries whose low halves index `sprites` and then `pieces`, far to near. At one depth, pieces keep their order.
    pub fn order(&mut self, sprites: &[Placed], pieces: &[f32]) -> &[u64] {
        let depths = sprites.iter().map(|sprite| &sprite.depth).chain(pieces);
        self.entries.clear();
        self.entries.extend(depths.zip(0..).map(|(&depth, index)| u64::from(ordered_bits(depth)) << 32 | index));
        self.spare.resize(self.entries.len(), 0);
        for shift in (32..64).step_by(DIGIT_BITS as usize) {
            self.sort_by_digit(shift);
        }
        let sprite = |entry: &u64| sprites.get(*entry as u32 as usize);
        for ties in self.entries.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by(|a, b| sprite(a).partial_cmp(&sprite(b)).unwrap_or(Ordering::Equal).then(a.cmp(b)));
        }
        &self.entries
    }

    fn sort_by_digit(&mut self, shift: u32) {
        let digit = |entry: u64| (entry >> shift) as usize & ((1 << DIGIT_BITS) - 1);
        let mut next = [0_u32; 1 << DIGIT_BITS];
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
