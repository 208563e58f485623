//! The objects of a Tiled map, for a game to give its own meaning to.

use std::collections::BTreeMap;

use glam::Vec2;

use super::marks::plain;
use super::zones::tiles_along;
use crate::TooMuch;
use crate::map::{Landmarks, Rect};

/// An object of a Tiled map: a spawn point, a chest, a trigger.
#[derive(Clone, Debug, PartialEq)]
pub struct TiledObject {
    /// Its name in Tiled.
    pub name: String,
    /// Its class, or that of its tile.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// In tiles: the corners of a shape, or the one place where a point or a tile stands.
    pub outline: Vec<Vec2>,
    /// Its custom properties, each as text, but for nested classes and lists.
    pub properties: BTreeMap<String, String>,
}

pub(super) fn landmarks(objects: &[TiledObject], bounds: Rect) -> Result<Landmarks, TooMuch> {
    let called = |what: &'static str| {
        objects.iter().filter(move |object| [&object.class, &object.name].iter().any(|name| plain(name) == what))
    };
    let player = |object: &TiledObject| {
        let number = object.properties.iter().find(|(name, _)| plain(name) == "player");
        number.and_then(|(_, number)| number.trim().parse().ok()).unwrap_or(i32::MAX)
    };
    let middle =
        |object: &TiledObject| (object.outline.iter().sum::<Vec2>() / object.outline.len() as f32).floor().as_ivec2();
    let mut starts = Vec::from_iter(called("start"));
    starts.sort_by_key(|start| player(start));
    Ok(Landmarks {
        starts: starts.into_iter().map(|start| middle(start).clamp(bounds.min, bounds.max - 1)).collect(),
        route: called("route").next().map_or(Ok(Vec::new()), |route| tiles_along(&route.outline, bounds))?,
        ..Landmarks::default()
    })
}
