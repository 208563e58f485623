//! The options of every command that opens a window.

use std::path::PathBuf;

use glam::{UVec2, Vec2};
use ringfort::Camera;

use super::values::{point, size, zoom};

#[derive(clap::Args)]
pub struct WindowOptions {
    /// The window's size in pixels [default: 1440x900 times the display's scale, if that fits]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The ground point in the middle of the window at first, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub center: Option<Vec2>,
    /// The width of a tile in pixels at first
    #[arg(long, value_name = "PX", value_parser = zoom)]
    pub zoom: Option<f32>,
    /// Stop the game and all animation, but not input
    #[arg(long)]
    pub paused: bool,
    /// Write the opening view, with rings showing, to a PNG in place of opening a window
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Where F12 writes its captures, each in a numbered folder
    #[arg(long, value_name = "DIR", default_value = "captures")]
    pub captures: PathBuf,
    /// On closing, write the last 3600 frames' CPU and GPU spans, for Perfetto
    #[arg(long, value_name = "OUT.json", conflicts_with = "screenshot")]
    pub trace: Option<PathBuf>,
    /// Draw with the WGSL files in this folder, named as in the project's `shaders`, and follow them as they are saved
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

impl WindowOptions {
    /// The camera to open with, in place of the `usual` one.
    pub fn camera(&self, usual: Camera) -> Camera {
        Camera::new(self.center.unwrap_or(usual.center), self.zoom.unwrap_or(usual.zoom))
    }
}
