//! Values as postcard, and bytes as a zstd frame with a checksum.

use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{StoredProblem, lists};
use crate::input::{Limit, packed};

pub(in crate::sim) const UNPACKED_BYTES: Limit = Limit::new(1 << 30, "bytes when unpacked");
const COMPRESSION_LEVEL: i32 = 1;

pub(in crate::sim) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every list here knows its length")
}

pub(in crate::sim) fn from_bytes<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, StoredProblem> {
    lists::within_limits(|| packed::value(bytes)).map_err(|error| StoredProblem::damaged(name, error))
}

pub(in crate::sim) fn pack(bytes: &[u8]) -> Vec<u8> {
    let pack = || {
        let mut packer = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
        packer.include_checksum(true)?;
        packer.compress(bytes)
    };
    pack().expect("compressing from memory to memory cannot fail")
}

pub(in crate::sim) fn unpack(name: &str, packed: &[u8], limit: Limit) -> Result<Vec<u8>, StoredProblem> {
    // Unpacking twice is cheap, and then a part that is too large takes no memory.
    let unpack = || {
        let length = io::copy(&mut zstd::Decoder::with_buffer(packed)?.take(limit.most + 1), &mut io::sink())?;
        limit.check(length)?;
        zstd::bulk::decompress(packed, length as usize)
    };
    unpack().map_err(|error| StoredProblem::damaged(name, error))
}
