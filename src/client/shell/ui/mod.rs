//! What the panels and menus are made of. egui lays them out, and a pass of the frame graph draws them.

mod atlas;
mod emblems;
mod messages;
mod minimap;
pub mod pages;
mod paint;
mod pass;
mod pictures;
pub mod theme;

pub use emblems::Emblem;
pub use messages::Messages;
pub use minimap::{MinimapNews, MinimapTexture};
pub use paint::Paint;
pub use pass::PanelsPass;
pub use pictures::Pictures;
