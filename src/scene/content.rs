//! What a frame shows, besides the map.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Camera, Fog, Label, Shape, View};
use crate::art::{Color, SpriteId, Team};
use crate::map::Map;

/// Everything in a frame but the map and the art. Keep one, and refill its lists each frame.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Where the picture looks.
    pub camera: Camera,
    /// Seconds, for the water's animation.
    pub time: f64,
    /// Draws tile art with no light, height, water or fog.
    pub plain: bool,
    /// What the viewing player sees. `None` shows everything.
    pub fog: Option<Fog>,
    /// Low things, such as building plans: the `fences` pass draws them under cursors and rings.
    pub low_sprites: Vec<Sprite>,
    /// Highlights that objects cover.
    pub ground_cursors: Vec<Shape>,
    /// Range rings. Those of one colour merge into one outline.
    pub rings: Vec<Ring>,
    /// The width of the rings' line, in pixels.
    pub ring_width: f32,
    /// Draws rings as three hard-edged draws of whole discs. It is slow, and serves as a baseline and a check.
    pub literal_rings: bool,
    /// Things that stand, in any order: they are culled and sorted with the map's own trees and rocks.
    pub sprites: Vec<Sprite>,
    /// Highlights that nothing covers.
    pub overlay_cursors: Vec<Shape>,
    /// Bars and panels. What is tied to the ground is drawn first, then what is tied to the screen.
    pub ui: Vec<Shape>,
    /// Text, drawn over the `ui` shapes that are tied to the same thing.
    pub labels: Vec<Label>,
}

impl Scene {
    /// The map alone, without fog.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            time: 0.0,
            plain: false,
            fog: None,
            low_sprites: Vec::new(),
            ground_cursors: Vec::new(),
            rings: Vec::new(),
            ring_width: 3.0,
            literal_rings: false,
            sprites: Vec::new(),
            overlay_cursors: Vec::new(),
            ui: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// Empties every list, keeping their memory, the camera, the fog and the settings.
    pub fn clear(&mut self) {
        self.low_sprites.clear();
        self.ground_cursors.clear();
        self.rings.clear();
        self.sprites.clear();
        self.overlay_cursors.clear();
        self.ui.clear();
        self.labels.clear();
    }

    /// How this scene sees `map` in a picture of `size` pixels: for picking, and for placing things on the screen.
    pub fn view<'a>(&self, map: &'a Map, size: UVec2) -> View<'a> {
        if self.plain { View::plain(map, self.camera, size) } else { View::new(map, self.camera, size) }
    }

    pub(crate) fn shown_fog(&self) -> Option<&Fog> {
        self.fog.as_ref().filter(|_| !self.plain)
    }
}

/// A picture standing on the ground. It is shaded by the fog at its feet, and not drawn where that is unseen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Which picture.
    pub image: SpriteId,
    /// Where its pivot stands, in tiles: a unit's feet, or the middle of a building's footprint.
    pub at: Vec2,
    /// Whose colour it wears.
    pub team: Option<Team>,
    /// Multiplies its colours and its alpha.
    pub tint: Color,
    /// Multiplies its size.
    pub scale: f32,
    /// How far above the ground it is, in tiles. Its shadow stays on the ground.
    pub altitude: f32,
}

impl Sprite {
    /// A sprite on the ground, at its natural size and colours.
    pub const fn new(image: SpriteId, at: Vec2) -> Self {
        Self { image, at, team: None, tint: Color::WHITE, scale: 1.0, altitude: 0.0 }
    }

    /// The same in a team's colour.
    pub const fn of_team(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }
}

/// A circle on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    /// In tiles.
    pub center: Vec2,
    /// In tiles, measured on the map and not along its slopes.
    pub radius: f32,
    /// A translucent colour is blended once, however many rings meet.
    pub color: Color,
}
