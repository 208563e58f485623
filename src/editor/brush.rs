//! Round brushes.

use glam::{IVec2, Vec2};

use super::Editor;
use super::access::natural_access;
use crate::map::{Access, Map, Material, Object, Overlay, Rect, Seed, Tile, Water};

/// Tiles of height a second, at full strength.
const RAISING_RATE: f32 = 3.0;
/// How quickly smoothing and flattening close in, at full strength.
const EASING_RATE: f32 = 14.0;
/// At full strength, in tiles.
const DEEPEST_WATER: f32 = 1.5;
const BANK_SLOPE: f32 = 0.35;
const BANK_TILES: f32 = 4.0;
/// How far a bank stands above its water.
const FREEBOARD: f32 = 0.04;
/// A little more than from the middle of a tile to its corners.
const HALF_DIAGONAL: f32 = 0.75;

/// The shape and force of a brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// In tiles, from [`LEAST_RADIUS`](Self::LEAST_RADIUS) to [`MOST_RADIUS`](Self::MOST_RADIUS).
    pub radius: f32,
    /// From 0 to 1: how fast the ground moves, how deep water is, or the share of tiles that are painted.
    pub strength: f32,
    /// From 0 to 1: the share of the radius over which it fades out.
    pub falloff: f32,
}

/// What a brush does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Lifts the ground.
    Raise,
    /// Sinks it.
    Lower,
    /// Evens it out.
    Smooth,
    /// Brings it to a height.
    Flatten(f32),
    /// Changes what it is made of.
    Paint(Material),
    /// Digs a sandy bed with banks, and fills it with water to a level.
    Flood(f32),
    /// Fills water in, with a shelving shore.
    Drain,
    /// Puts an object on dry, free tiles off the road.
    Scatter(Object),
    /// Takes objects away, but not ore or fences.
    Erase,
    /// Forbids building or walking. [`Access::Open`] allows all that the ground itself does.
    Mask(Access),
}

impl Default for Brush {
    fn default() -> Self {
        Self { radius: 4.0, strength: 0.5, falloff: 0.8 }
    }
}

impl Brush {
    /// In tiles.
    pub const LEAST_RADIUS: f32 = 0.5;
    /// In tiles.
    pub const MOST_RADIUS: f32 = 64.0;

    /// From 1 in the middle to 0 at the rim.
    fn weight(self, distance: f32) -> f32 {
        let inside = ((self.radius - distance) / (self.radius * self.falloff).max(1e-3)).clamp(0.0, 1.0);
        inside * inside * (3.0 - 2.0 * inside)
    }
}

impl Editor {
    /// Presses a brush on a point for `seconds`, which matter only to those that move the ground.
    pub fn dab(&mut self, effect: Effect, brush: Brush, at: Vec2, seconds: f32) {
        let brush = Brush {
            radius: brush.radius.clamp(Brush::LEAST_RADIUS, Brush::MOST_RADIUS),
            strength: brush.strength.clamp(0.0, 1.0),
            falloff: brush.falloff.clamp(0.0, 1.0),
        };
        if !at.is_finite() || brush.radius.is_nan() || matches!(effect, Effect::Flood(level) if level.is_nan()) {
            return;
        }
        let (symmetry, size) = (self.symmetry, self.map.size());
        let reach =
            brush.radius + if matches!(effect, Effect::Flood(_) | Effect::Drain) { BANK_TILES } else { HALF_DIAGONAL };
        let near =
            Rect::new((at - reach).floor().as_ivec2(), (at + reach).ceil().as_ivec2()).intersect(self.map.bounds());
        let areas = Vec::from_iter(symmetry.areas(size, near).filter(|_| !near.is_empty()));
        // A cell is judged by its original, so that copies agree to the last bit.
        let distance =
            |point: Vec2| symmetry.points(size, at).map(|middle| middle.distance(point)).fold(f32::MAX, f32::min);
        let (dice, dab) = (Seed::new(self.strokes), Dab { effect, brush, seconds: seconds.max(0.0) });
        self.keeping_access(&areas, |editor| {
            let map = &editor.map;
            // All is worked out before any is written, since areas overlap and smoothing reads its neighbours.
            let heights = Vec::from_iter(areas.iter().map(|&area| Rect::new(area.min, area.max + 1)).map(|corners| {
                let height = |corner| dab.height(map, corner, distance(symmetry.original(size + 1, corner).as_vec2()));
                (corners, Vec::from_iter(corners.cells().map(height)))
            }));
            let tiles = Vec::from_iter(areas.iter().map(|&area| {
                let tile = |tile| {
                    let original = symmetry.original(size, tile);
                    dab.tile(map, tile, distance(original.as_vec2() + 0.5), dice.at(original).fraction())
                };
                (area, Vec::from_iter(area.cells().map(tile)))
            }));
            for (corners, new) in heights {
                let mut new = new.into_iter();
                editor.write_heights(corners, |_, old| new.next().unwrap_or(old));
            }
            for (area, new) in tiles {
                let mut new = new.into_iter();
                editor.write_tiles(area, |_, tile| *tile = new.next().unwrap_or(*tile));
            }
        });
    }
}

struct Dab {
    effect: Effect,
    brush: Brush,
    seconds: f32,
}

impl Dab {
    fn height(&self, map: &Map, corner: IVec2, distance: f32) -> f32 {
        let (old, weight) = (map.heights()[corner], self.brush.weight(distance));
        let force = weight * self.brush.strength * self.seconds;
        let towards = |goal: f32| old + (goal - old) * (1.0 - (-force * EASING_RATE).exp());
        let water = || map.water_at_corner(corner).level();
        match self.effect {
            Effect::Raise => old + force * RAISING_RATE,
            Effect::Lower => old - force * RAISING_RATE,
            Effect::Smooth => {
                let across = |step: IVec2| map.heights().clamped(corner - step) + map.heights().clamped(corner + step);
                towards((across(IVec2::X) + across(IVec2::Y) + old) / 5.0)
            }
            Effect::Flatten(goal) => towards(goal),
            Effect::Flood(level) if distance <= self.brush.radius => {
                old.min(level + FREEBOARD - weight * (self.brush.strength * DEEPEST_WATER + 2.0 * FREEBOARD))
            }
            Effect::Flood(level) => {
                let (beyond, brim) = (distance - self.brush.radius, level + FREEBOARD);
                let cut = old.min(brim + beyond * BANK_SLOPE + (old - brim).max(0.0) * (beyond / BANK_TILES).powi(4));
                // Lower ground gets a dyke, or the water would stand up in the air.
                if water().is_some() || beyond > BANK_TILES {
                    cut
                } else {
                    cut.max(brim - (beyond - 1.5).max(0.0) * BANK_SLOPE)
                }
            }
            Effect::Drain => {
                let beyond = (distance - self.brush.radius).max(0.0);
                let shelf =
                    |level: f32| level + FREEBOARD - beyond * BANK_SLOPE * (1.0 + (beyond / BANK_TILES).powi(4));
                water().filter(|_| beyond <= BANK_TILES).map_or(old, |level| old.max(shelf(level)))
            }
            _ => old,
        }
    }

    /// `roll` is from 0 to 1, and the same for a tile throughout a stroke.
    fn tile(&self, map: &Map, at: IVec2, distance: f32, roll: f32) -> Tile {
        let (tile, weight) = (map.tiles()[at], self.brush.weight(distance));
        let (is_inside, is_hit) = (distance <= self.brush.radius, roll < weight * self.brush.strength);
        let is_slight = !tile.object.is_ore() && tile.object != Object::Fence;
        match self.effect {
            Effect::Paint(material) if is_hit => Tile { material, ..tile },
            Effect::Flood(level) if distance <= self.brush.radius + HALF_DIAGONAL => Tile {
                water: Water::at_level(level),
                material: Material::SAND,
                object: if is_slight { Object::None } else { tile.object },
                overlay: Overlay::None,
                ..tile
            },
            // Under the rim it stays, unseen, so that the shore is smooth and can be shaped.
            Effect::Drain if distance <= self.brush.radius - 2.0 * HALF_DIAGONAL => Tile { water: Water::NONE, ..tile },
            Effect::Scatter(object) if is_hit && (tile.object, tile.overlay) == (Object::None, Overlay::None) => {
                let is_wet = tile
                    .water
                    .level()
                    .is_some_and(|level| Rect::new(at, at + 2).cells().any(|corner| map.heights()[corner] < level));
                if is_wet && object != Object::Reeds { tile } else { Tile { object, ..tile } }
            }
            Effect::Erase if is_hit && is_slight => Tile { object: Object::None, ..tile },
            Effect::Mask(wanted) if is_inside => match (wanted, natural_access(map, at)) {
                (Access::Open, access) | (Access::NoBuild, access @ Access::Blocked) => Tile { access, ..tile },
                (access, _) => Tile { access, ..tile },
            },
            _ => tile,
        }
    }
}
