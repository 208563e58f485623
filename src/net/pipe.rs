//! A stream of records in which every packet repeats all that is not yet acknowledged, so a loss costs no round trip.

use std::collections::VecDeque;

use serde::de::DeserializeOwned;

use super::message::{Breach, encode};
use crate::input::packed::{self, Unreadable};

const SLICE_BYTES: usize = 1100;
/// Only a very large order needs more than one.
const SLICES_AT_ONCE: usize = 4;
pub const MOST_RECORD_BYTES: usize = 256 << 10;
/// Past this, what comes is not acknowledged, and so comes again later.
const MOST_UNREAD_BYTES: usize = 2 * MOST_RECORD_BYTES;

#[derive(Default)]
pub struct Pipe {
    unacknowledged: VecDeque<u8>,
    acknowledged: u64,
    unread: VecDeque<u8>,
    pub received: u64,
}

impl Pipe {
    pub fn write(&mut self, record: &[u8]) {
        self.unacknowledged.extend(encode(&record.len()).iter().chain(record));
    }

    pub fn backlog(&self) -> usize {
        self.unacknowledged.len()
    }

    /// Each with its place in the stream. There is always one, though it may be empty.
    pub fn slices(&mut self) -> Vec<(u64, &[u8])> {
        let (bytes, first) = (&*self.unacknowledged.make_contiguous(), self.acknowledged);
        let slices = (first..).step_by(SLICE_BYTES).zip(bytes.chunks(SLICE_BYTES)).take(SLICES_AT_ONCE);
        slices.chain(bytes.is_empty().then_some((first, bytes))).collect()
    }

    pub fn take_in(&mut self, acknowledged: u64, offset: u64, bytes: &[u8]) -> Result<(), Breach> {
        let done = usize::try_from(acknowledged.saturating_sub(self.acknowledged))
            .ok()
            .filter(|&done| done <= self.backlog())
            .ok_or(Breach)?;
        self.unacknowledged.drain(..done);
        self.acknowledged += done as u64;
        let new = self.received.checked_sub(offset).and_then(|known| bytes.get(usize::try_from(known).ok()?..));
        if let Some(new) = new.filter(|_| self.unread.len() < MOST_UNREAD_BYTES) {
            self.unread.extend(new);
            self.received += new.len() as u64;
        }
        Ok(())
    }

    /// The next record, if all of it has come.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Breach> {
        let bytes = &*self.unread.make_contiguous();
        let (length, rest) = match packed::take_value::<usize>(bytes) {
            Err(Unreadable::CutOff) => return Ok(None),
            taken => Some(taken?).filter(|&(length, _)| length <= MOST_RECORD_BYTES).ok_or(Breach)?,
        };
        let Some(record) = rest.get(..length) else { return Ok(None) };
        let (record, used) = (packed::value(record)?, bytes.len() - rest.len() + length);
        self.unread.drain(..used);
        Ok(Some(record))
    }
}
