//! What the panels and menus are made of. egui lays them out, and a pass of the frame graph draws them.

mod emblems;
mod messages;
mod minimap;
pub mod pages;
mod pass;
mod pictures;
pub mod theme;

pub use emblems::Emblem;
pub use messages::Messages;
pub use minimap::{MinimapNews, MinimapTexture};
pub use pass::{Paint, PanelsPass};
pub use pictures::Pictures;
