//! What the peer programs and `compare` share: the scenes, their art, the timing loop and its report.

pub mod art;
#[path = "../../../src/client/bench/common.rs"]
pub mod common;
pub mod job;
pub mod report;
pub mod timing;
