//! Who sees which tiles: line of sight over hills, walls and forests, kept up to date as viewers move.
//!
//! It uses whole numbers only, and knows nothing of any game's rules.
//!
//! ```
//! use ringfort::glam::{ivec2, uvec2};
//! use ringfort::sight::{Elevation, Eye, Relief, Side, Sight, ViewerId, Visibility};
//!
//! let map = ringfort::Map::new(uvec2(32, 32))?;
//! let mut sight = Sight::new(Relief::of_map(&map));
//! let us = Side::ALL[0];
//! sight.set_obstacles([(ivec2(12, 10), Elevation::tiles(2))]);
//! sight.place(ViewerId(0), us, Eye { tile: ivec2(10, 10), range: 8, height: Elevation::tiles(1) });
//!
//! assert_eq!(sight.visibility(us, ivec2(12, 10)), Visibility::InSight);
//! assert_eq!(sight.visibility(us, ivec2(13, 10)), Visibility::Unseen);
//! # Ok::<(), ringfort::map::MapError>(())
//! ```
#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type)]

mod almanac;
mod coverage;
mod relief;
mod side;
mod viewers;
mod viewshed;

pub use coverage::{Explored, Visibility};
pub use relief::{Elevation, Relief};
pub use side::{Side, Sides};
pub use viewers::{Sight, ViewerId};
pub use viewshed::{Eye, MAX_RANGE};
