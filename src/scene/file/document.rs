//! The fields of a scene file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::art::{Color, GroundTexture, SheetOptions, Team};
use crate::scene::{Label, Ring, Shape, Visibility};

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    pub version: Option<u32>,
    pub map: PathBuf,
    pub size: Option<UVec2>,
    #[serde(default)]
    pub camera: CameraEntry,
    #[serde(default)]
    pub time: f64,
    #[serde(default)]
    pub plain: bool,
    #[serde(default)]
    pub literal_rings: bool,
    #[serde(default)]
    pub passes_off: Vec<String>,
    pub bundled_art: Option<bool>,
    #[serde(default)]
    pub sheets: Vec<SheetEntry>,
    #[serde(default)]
    pub ground: BTreeMap<GroundTexture, PathBuf>,
    pub fog: Option<FogEntry>,
    #[serde(default)]
    pub sprites: Vec<SpriteEntry>,
    #[serde(default)]
    pub low_sprites: Vec<SpriteEntry>,
    #[serde(default)]
    pub rings: Vec<Ring>,
    pub ring_width: Option<f32>,
    #[serde(default)]
    pub ground_cursors: Vec<Shape>,
    #[serde(default)]
    pub overlay_cursors: Vec<Shape>,
    #[serde(default)]
    pub ui: Vec<Shape>,
    #[serde(default)]
    pub labels: Vec<Label>,
}

/// A path, or an object with the path as `file` beside the options.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub(super) struct SheetEntry {
    pub file: PathBuf,
    #[serde(skip_serializing)]
    pub options: SheetOptions,
}

impl TryFrom<serde_json::Value> for SheetEntry {
    type Error = serde_json::Error;

    fn try_from(mut entry: serde_json::Value) -> Result<Self, Self::Error> {
        match entry.as_object_mut().map(|fields| fields.remove("file")) {
            Some(Some(file)) => {
                Ok(Self { file: PathBuf::deserialize(file)?, options: SheetOptions::deserialize(entry)? })
            }
            Some(None) => Err(serde::de::Error::missing_field("file")),
            None => Ok(Self { file: PathBuf::deserialize(entry)?, options: SheetOptions::default() }),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CameraEntry {
    pub center: Option<Vec2>,
    pub zoom: Option<f32>,
    pub zooming: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpriteEntry {
    pub name: String,
    pub at: Vec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub altitude: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FogEntry {
    pub everywhere: Visibility,
    pub mask: Option<PathBuf>,
    pub explored: Vec<Disc>,
    pub in_sight: Vec<Disc>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Disc {
    pub center: Vec2,
    pub radius: f32,
}
