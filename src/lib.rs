//! A low-level wgpu renderer for 2.5D tile strategy games.

pub mod map;
