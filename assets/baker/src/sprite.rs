//! What a sheet is asked to hold: named recipes, baked only when wanted.

use crate::model::Model;
use crate::picture::Picture;
use crate::render::{Studio, Style};
use glam::{Vec2, vec2};

/// The eight facings, with their directions on screen.
pub const DIRECTIONS: [(&str, Vec2); 8] = [
    ("e", vec2(1.0, 0.0)),
    ("se", vec2(1.0, 1.0)),
    ("s", vec2(0.0, 1.0)),
    ("sw", vec2(-1.0, 1.0)),
    ("w", vec2(-1.0, 0.0)),
    ("nw", vec2(-1.0, -1.0)),
    ("n", vec2(0.0, -1.0)),
    ("ne", vec2(1.0, -1.0)),
];

/// The turn that makes a south-facing model head along `direction` on screen.
///
/// Foreshortening is only half undone: in full, the diagonals would look much like north and south.
pub fn yaw_towards(direction: Vec2, style: Style) -> f32 {
    Vec2::Y.angle_to(direction / vec2(1.0, style.pitch_degrees.to_radians().sin().sqrt()))
}

pub struct Baked {
    pub object: Picture,
    pub shadow: Option<Picture>,
}

/// The optional fields of a frame.
#[derive(Clone, Default)]
pub struct Traits {
    pub role: Option<Role>,
    pub icon: Option<String>,
    pub stance: Option<Stance>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Unit,
    Cover,
}

#[derive(Clone, Copy)]
pub enum Stance {
    Leans,
    Joins,
}

pub struct Sprite {
    pub name: String,
    /// A second name for the same pixels.
    pub alias: Option<String>,
    pub traits: Traits,
    pub bake: Box<dyn Fn() -> Baked + Sync>,
}

impl Sprite {
    fn new(name: impl Into<String>, bake: impl Fn() -> Baked + Sync + 'static) -> Self {
        Self { name: name.into(), alias: None, traits: Traits::default(), bake: Box::new(bake) }
    }

    /// A model that stands on the ground and casts a shadow.
    pub fn modelled(name: impl Into<String>, style: Style, model: impl Fn() -> Model + Sync + 'static) -> Self {
        Self::new(name, move || {
            let model = model();
            let studio = Studio::new(&model, style);
            Baked { object: studio.object(), shadow: Some(studio.shadow()) }
        })
    }

    /// A picture without a shadow.
    pub fn painted(name: impl Into<String>, picture: impl Fn() -> Picture + Sync + 'static) -> Self {
        Self::new(name, move || Baked { object: picture().trimmed(), shadow: None })
    }

    pub fn with(self, traits: &Traits) -> Self {
        Self { traits: traits.clone(), ..self }
    }

    /// Lets the bare name of its kind mean this sprite, if it is the `chosen` one.
    pub fn default_if(self, chosen: bool) -> Self {
        Self { alias: self.name.split('/').next().filter(|_| chosen).map(String::from), ..self }
    }
}
