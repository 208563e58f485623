//! Refuses scenes that cannot be drawn, before any work is done on them.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{UVec2, Vec2};

use super::{Camera, Figure, Label, Ring, Scene, Shape, Space, Sprite};
use crate::art::Art;
use crate::crew::{self, Portion};
use crate::map::Map;

/// The most sprites, or rings, in one list of a scene.
pub const MAX_SPRITES: usize = 4_000_000;

const COORDINATE: RangeInclusive<f32> = -1e5..=1e5;
const RADIUS: RangeInclusive<f32> = 0.0..=2e4;
const LINE_WIDTH: RangeInclusive<f32> = 0.0..=256.0;

/// A scene that cannot be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SceneError {
    #[error("`{field}` is {value}, and must be a number from {} to {}", allowed.start(), allowed.end())]
    OutOfRange { field: String, value: f32, allowed: RangeInclusive<f32> },
    #[error("`{list}` has {count} entries, and the most is {MAX_SPRITES}")]
    TooMany { list: &'static str, count: usize },
    #[error("`{field}` is from another set of art")]
    ForeignSprite { field: String },
    #[error("the fog is {}x{} tiles, but the map is {}x{}", fog.x, fog.y, map.x, map.y)]
    FogSize { fog: UVec2, map: UVec2 },
}

type Checked = Result<(), SceneError>;

impl Scene {
    /// Checks what [`Renderer::render`](crate::Renderer::render) checks.
    ///
    /// # Errors
    /// The first thing that is wrong, with the name of its field.
    pub fn validate(&self, map: &Map, art: &Art) -> Checked {
        point("camera.center", self.camera.center)?;
        number("camera.zoom", self.camera.zoom, Camera::MIN_ZOOM..=Camera::MAX_ZOOM)?;
        number("time", self.time as f32, -1e12..=1e12)?;
        number("ring_width", self.ring_width, LINE_WIDTH)?;
        sprites("sprites", &self.sprites, art)?;
        sprites("low_sprites", &self.low_sprites, art)?;
        each("rings", &self.rings, ring)?;
        each("ground_cursors", &self.ground_cursors, shape)?;
        each("overlay_cursors", &self.overlay_cursors, shape)?;
        validate_ui(&self.ui, &self.labels)?;
        match self.fog.as_ref().map(|fog| fog.tiles().size()) {
            Some(fog) if fog != map.size() => Err(SceneError::FogSize { fog, map: map.size() }),
            _ => Ok(()),
        }
    }
}

pub(crate) fn validate_ui(shapes: &[Shape], labels: &[Label]) -> Checked {
    each("ui", shapes, shape)?;
    each("labels", labels, label)
}

pub(super) fn each<T>(list: &'static str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    if items.len() > MAX_SPRITES {
        return Err(SceneError::TooMany { list, count: items.len() });
    }
    for (index, item) in items.iter().enumerate() {
        if let Err(mut error) = check(item) {
            if let SceneError::OutOfRange { field, .. } | SceneError::ForeignSprite { field } = &mut error {
                *field = format!("{list}[{index}].{field}");
            }
            return Err(error);
        }
    }
    Ok(())
}

/// A long list is checked by several threads, and again by one only to name its first fault.
fn sprites(list: &'static str, items: &[Sprite], art: &Art) -> Checked {
    let (has_fault, of) = (AtomicBool::new(items.len() > MAX_SPRITES), crew::hands_for(items.len()));
    crew::share(0..of, |number| {
        let portion = &items[Portion { number, of }.within(items.len())];
        has_fault.fetch_or(portion.iter().any(|item| sprite(item, art).is_err()), Relaxed);
    });
    if has_fault.into_inner() { each(list, items, |item| sprite(item, art)) } else { Ok(()) }
}

#[inline]
fn sprite(sprite: &Sprite, art: &Art) -> Checked {
    point("at", sprite.at)?;
    number("scale", sprite.scale, 0.0..=256.0)?;
    number("altitude", sprite.altitude, -1e3..=1e3)?;
    art.get(sprite.image).map(drop).ok_or_else(|| SceneError::ForeignSprite { field: "image".into() })
}

fn ring(ring: &Ring) -> Checked {
    disc(ring.center, ring.radius)
}

pub(super) fn disc(center: Vec2, radius: f32) -> Checked {
    point("center", center).and(number("radius", radius, RADIUS))
}

fn shape(shape: &Shape) -> Checked {
    space(shape.space)?;
    shape.stroke.map_or(Ok(()), |stroke| number("stroke.width", stroke.width, LINE_WIDTH))?;
    match &shape.figure {
        &Figure::Circle { center, radius } => disc(center, radius),
        &Figure::Rect { min, max } => point("min", min).and(point("max", max)),
        Figure::Polygon(points) | Figure::Line(points) => points.iter().try_for_each(|&at| point("figure", at)),
    }
}

fn label(label: &Label) -> Checked {
    space(label.space)?;
    point("at", label.at)?;
    number("align", label.align, 0.0..=1.0)?;
    number("size", label.size, 1.0..=512.0)
}

fn space(space: Space) -> Checked {
    if let Space::Pinned(at) = space { point("space.pinned", at) } else { Ok(()) }
}

#[inline]
fn point(field: &str, point: Vec2) -> Checked {
    number(field, point.x, COORDINATE)?;
    number(field, point.y, COORDINATE)
}

#[inline]
fn number(field: impl fmt::Display, value: f32, allowed: RangeInclusive<f32>) -> Checked {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(SceneError::OutOfRange { field: field.to_string(), value, allowed })
    }
}
