//! The JSON of a sheet, as TexturePacker and Aseprite write it.

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;

use crate::art::{Role, Stance};

#[derive(Deserialize)]
pub(super) struct Document {
    #[serde(default, deserialize_with = "frames")]
    pub frames: Vec<Frame>,
    #[serde(default)]
    pub meta: Meta,
    /// TexturePacker's form for Phaser, with frames for each of several images.
    #[serde(default)]
    pub textures: Vec<Texture>,
    /// TexturePacker's form for PixiJS.
    #[serde(default)]
    pub animations: std::collections::BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Texture {
    pub team_mask: Option<String>,
    pub image: Option<String>,
    pub scale: Option<Scale>,
    #[serde(deserialize_with = "frames")]
    pub frames: Vec<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub app: String,
    pub image: Option<String>,
    pub team_mask: Option<String>,
    pub scale: Option<Scale>,
    pub frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, with or without quotes")]
pub(super) enum Scale {
    Number(f32),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Point>,
    pub source_size: Option<Size>,
    #[serde(alias = "anchor")]
    pub pivot: Option<Point>,
    pub duration: Option<u32>,
    pub shadow: Option<String>,
    pub icon: Option<String>,
    pub role: Option<Role>,
    #[serde(default)]
    pub stance: Stance,
    pub px_per_tile: Option<f32>,
    pub pixel_art: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct Area {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub w: f32,
    pub h: f32,
}

impl Scale {
    pub fn number(&self) -> f32 {
        match self {
            Self::Number(scale) => *scale,
            Self::Text(scale) => scale.trim().parse().unwrap_or(f32::NAN),
        }
    }
}

/// Frames come as an array, or as an object keyed by name. An untagged enum would lose the place of an error.
fn frames<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Either;

    impl<'de> serde::de::Visitor<'de> for Either {
        type Value = Vec<Frame>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("an array of frames, or an object of them keyed by name")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, array: A) -> Result<Vec<Frame>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(array))
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut object: A) -> Result<Vec<Frame>, A::Error> {
            let mut frames = Vec::new();
            while let Some((filename, frame)) = object.next_entry()? {
                frames.push(Frame { filename, ..frame });
            }
            Ok(frames)
        }
    }

    deserializer.deserialize_any(Either)
}
