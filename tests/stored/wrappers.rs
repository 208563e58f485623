//! Takes stored files apart and puts them together again with true lengths and checksums.

const RFMAP_HEADER_BYTES: usize = 20;
const GAME_HEADER_BYTES: usize = 16;

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(bytes, 1).unwrap()
}

pub fn unpack(packed: &[u8]) -> Vec<u8> {
    zstd::decode_all(packed).unwrap()
}

pub fn rfmap_body(file: &[u8]) -> Vec<u8> {
    unpack(&file[RFMAP_HEADER_BYTES..])
}

pub fn rfmap_with_body(file: &[u8], packed: &[u8]) -> Vec<u8> {
    [&file[..RFMAP_HEADER_BYTES - 8], &((RFMAP_HEADER_BYTES + packed.len()) as u64).to_le_bytes(), packed].concat()
}

/// The three parts of a save or a replay.
#[derive(Clone, Copy)]
pub enum Part {
    Map,
    Rules,
    Game,
}

impl Part {
    pub fn of(self, file: &[u8]) -> &[u8] {
        &file[self.place_in(file)]
    }

    pub fn replaced(self, file: &[u8], new: &[u8]) -> Vec<u8> {
        let old = self.place_in(file);
        [&file[..old.start - 8], &(new.len() as u64).to_le_bytes(), new, &file[old.end..]].concat()
    }

    fn place_in(self, file: &[u8]) -> std::ops::Range<usize> {
        (0..=self as usize).fold(0..GAME_HEADER_BYTES, |last, _| {
            last.end + 8..last.end + 8 + u64::from_le_bytes(*file[last.end..].first_chunk().unwrap()) as usize
        })
    }
}
