//! What to draw, for the commands that open no window.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use glam::{UVec2, Vec2};
use ringfort::map::DEFAULT_MAP;
use ringfort::passes;

use super::Import;
use super::values::{point, size, zoom};

#[derive(clap::Args)]
pub struct ViewOptions {
    /// A map file, the name of a bundled map, or a .json scene file
    #[arg(default_value = DEFAULT_MAP, value_name = "MAP|SCENE")]
    pub input: PathBuf,
    /// The picture's size in pixels [default: the scene's, or 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The ground point in the middle of the picture, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub center: Option<Vec2>,
    /// The width of a tile in pixels
    #[arg(long, value_name = "PX", value_parser = zoom)]
    pub zoom: Option<f32>,
    /// Fit the whole map into the picture
    #[arg(long, conflicts_with_all = ["center", "zoom"])]
    pub whole_map: bool,
    /// Draw only these passes, over black
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', value_parser = PossibleValuesParser::new(passes::NAMES))]
    pub only: Vec<String>,
    /// Draw tile art with no light, height, water or fog; with --whole-map and no size, at its own pixel size
    #[arg(long)]
    pub plain: bool,
    /// Let the AI play on the map for some minutes, and show its town, rings and fog
    #[arg(long)]
    pub populate: bool,
    /// Draw with the WGSL files in this folder, named as in the project's `shaders`
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    #[command(flatten)]
    pub import: Import,
}
