//! Lines of bits, read 64 at a time.

use std::iter;
use std::ops::Range;

use glam::IVec2;

/// The bits in a word.
pub const WORD: i32 = 64;

/// A bit for each place: x is along a line, and y is the line.
#[derive(Clone)]
pub struct Bits {
    size: IVec2,
    /// Each line has a spare word before it and at least one after, so that reads may hang over its ends.
    words_per_line: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn new(size: IVec2) -> Self {
        let words_per_line = (size.x / WORD + 3) as usize;
        Self { size, words_per_line, words: vec![0; words_per_line * size.y as usize] }
    }

    /// What a step adds to a bit's number.
    #[inline]
    pub fn stride(&self, step: IVec2) -> isize {
        step.y as isize * self.words_per_line as isize * WORD as isize + step.x as isize
    }

    /// The number of the bit for `at`, which must be on a line and within a word of its ends.
    #[inline]
    pub fn number(&self, at: IVec2) -> usize {
        (self.stride(at) + WORD as isize) as usize
    }

    #[inline]
    pub fn is_set(&self, number: usize) -> bool {
        let (word, bit) = locate(number);
        self.words[word] >> bit & 1 != 0
    }

    /// False outside.
    #[inline]
    pub fn get(&self, at: IVec2) -> bool {
        (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32 && self.is_set(self.number(at))
    }

    /// The 64 bits that begin at `at`, which may be anywhere.
    #[inline]
    pub fn window(&self, at: IVec2) -> u64 {
        if !(-WORD..self.size.x).contains(&at.x) || (at.y as u32) >= self.size.y as u32 {
            return 0;
        }
        let (word, bit) = locate(self.number(at));
        ((u128::from(self.words[word + 1]) << WORD | u128::from(self.words[word])) >> bit) as u64
    }

    /// Replaces the word that begins at `at`.
    pub fn set_word(&mut self, at: IVec2, bits: u64) {
        let (word, _) = locate(self.number(at));
        self.words[word] = bits;
    }

    /// Whether the `count` bits from `at` are all set.
    #[inline]
    pub fn all_set(&self, mut at: IVec2, mut count: i32) -> bool {
        while count > WORD && self.window(at) == u64::MAX {
            at.x += WORD;
            count -= WORD;
        }
        self.window(at).trailing_ones() as i32 >= count
    }

    /// How many clear bits there are from the bit `number` to the next set one. The line must have one.
    #[inline]
    pub fn gap_from(&self, number: usize) -> i32 {
        let (mut word, bit) = locate(number);
        let (mut bits, mut gap) = (self.words[word] & u64::MAX << bit, -(bit as i32));
        while bits == 0 {
            word += 1;
            gap += WORD;
            bits = self.words[word];
        }
        gap + bits.trailing_zeros() as i32
    }

    /// How many clear bits there are just before `at`, counting no further than `limit`.
    pub fn gap_before(&self, at: IVec2, limit: i32) -> i32 {
        let gap = (0..limit).step_by(WORD as usize).find_map(|passed| {
            let bits = self.window(at.with_x(at.x - passed - WORD));
            (bits != 0).then(|| passed + bits.leading_zeros() as i32)
        });
        gap.map_or(limit, |gap| gap.min(limit))
    }
}

#[inline]
fn locate(number: usize) -> (usize, u32) {
    (number / WORD as usize, number as u32 % u64::BITS)
}

/// Makes bit `x` of word `y` into bit `y` of word `x`, by swapping ever smaller squares across the diagonal.
pub fn transpose(square: &mut [u64; WORD as usize]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for rows in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in iter::zip(upper, lower) {
                let difference = (*upper >> side ^ *lower) & low_halves;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
    }
}

/// Where the words that hold `range` begin.
pub fn word_starts(range: Range<i32>) -> impl Iterator<Item = i32> {
    (range.start & -WORD..range.end).step_by(WORD as usize)
}

/// The bits of `range` that fall within one word.
pub fn mask(range: Range<i32>) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(range.start) & !from(range.end)
}

/// The numbers of the set bits, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = i32> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
