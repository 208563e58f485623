//! Shortest routes over a grid that changes.
//!
//! A step goes to one of eight neighbours and costs 1 or √2. A diagonal step needs both tiles beside it open, and
//! tiles off the map are blocked. Every answer depends only on which tiles are open now, never on earlier edits or
//! questions, so a game that is saved and loaded takes the same routes.
//!
//! ```
//! use ringfort::glam::{ivec2, uvec2};
//! use ringfort::map::{Grid, Rect};
//! use ringfort::path::{Length, Searcher, Walkable};
//!
//! let mut ground = Walkable::new(&Grid::from_fn(uvec2(16, 16), |_| true));
//! ground.set_open(Rect::new(ivec2(8, 0), ivec2(9, 12)), false);
//!
//! let route = Searcher::default().shortest(&ground, ivec2(2, 2), ivec2(14, 2)).unwrap();
//! assert_eq!(route.length(), Length { straight: 12, diagonal: 10 });
//! ```

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type)]

mod bits;
mod board;
mod heading;
mod jumps;
mod lanes;
mod length;
mod regions;
mod route;
mod scenario;
mod search;
mod walkable;

pub use length::Length;
pub use route::Route;
pub use scenario::{Scenario, ScenarioError, ScenarioProblem};
pub use search::Searcher;
pub use walkable::Walkable;
