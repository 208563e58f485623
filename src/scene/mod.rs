//! One frame as plain data, and the geometry of looking at it. Nothing here touches a GPU.

mod camera;
mod content;
mod file;
mod fog;
mod shape;
mod validate;
mod view;

pub use camera::Camera;
pub use content::{Ring, Scene, Sprite};
pub use file::{SceneFile, SceneFileError, SceneFileFault};
pub use fog::Fog;
pub(crate) use fog::presence;
pub use shape::{Figure, Label, Shape, Space, Stroke};
pub(crate) use validate::validate_ui;
pub use validate::{MAX_SPRITES, SceneError};
pub use view::View;

pub use crate::sight::Visibility;
