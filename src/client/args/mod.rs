//! The options that several commands share, and how their values are written.

mod bench;
mod game;
mod import;
mod network;
mod values;
mod view;
mod window;

use glam::UVec2;

pub use self::bench::Bench;
pub use self::game::{ModeName, StrengthName, open_rules};
pub use self::import::{Import, warn_of};
pub use self::network::NetworkOptions;
pub use self::values::{clip_seconds, point, size};
pub use self::view::ViewOptions;
pub use self::window::WindowOptions;

pub const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);
