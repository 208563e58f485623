//! The colour of the ground under each pixel of a minimap.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use crate::art::{Art, Color, TileColors};
use crate::map::{Level, Map, Material, Object, Overlay};
use crate::sight::Visibility;
use crate::sim::Scenery;

/// Along the ground, towards the sun.
const SUN: Vec2 = vec2(-0.62, 0.28);
const DEEP_TILES: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct Spot {
    pub tile: IVec2,
    pub visibility: Visibility,
    pub scenery: Scenery,
    bare: Vec3,
    light: f32,
}

impl Spot {
    /// At a point of the map, where pixels are `step` tiles apart.
    pub fn survey(map: &Map, art: &Art, tile_colors: &TileColors, at: Vec2, step: f32) -> Option<Self> {
        let (layers, step) = (&map.tile_layers().layers, step.max(0.7));
        let height = |at: Vec2| map.surface().height_at(at.as_dvec2()) as f32;
        let tile = at.floor().as_ivec2();
        let here = map.tiles().get(tile)?;
        let dry = if layers.is_empty() {
            Color::unpack(art.ground().means()[usize::from(here.material.0) % Material::COUNT])
        } else {
            tile_colors.at(layers.iter().filter(|layer| layer.level != Level::Hidden), tile)
        };
        let depth = here.water.level().map(|level| level - map.heights().clamped(at.round().as_ivec2()));
        let water = depth
            .filter(|&depth| depth > 0.0)
            .map(|depth| rgb(0x5a9c98).lerp(rgb(0x24527a), (depth / DEEP_TILES).min(1.0)));
        let fall_to_sun = (height(at - SUN * step) - height(at + SUN * step)) / (2.0 * step);
        Some(Self {
            tile,
            visibility: Visibility::InSight,
            scenery: Scenery { object: here.object, overlay: here.overlay },
            bare: water.unwrap_or(dry.truncate()),
            light: (1.0 + fall_to_sun * 1.3).clamp(0.55, 1.35),
        })
    }

    pub fn color(&self) -> [u8; 4] {
        let color = match (self.scenery.object, self.scenery.overlay) {
            (Object::GoldOre, _) => rgb(0xffd23c),
            (Object::IronOre, _) => rgb(0xc87850),
            (Object::Rock, _) => rgb(0x85807a),
            (Object::Pine, _) => rgb(0x1d4226),
            (tree, _) if tree.is_tree() => rgb(0x2c5220),
            (_, Overlay::Road) => rgb(0xb09a78),
            _ => self.bare,
        };
        let fog = match self.visibility {
            Visibility::Unseen => Vec3::ZERO,
            Visibility::Explored => vec3(0.58, 0.6, 0.68),
            Visibility::InSight => Vec3::ONE,
        };
        Color::pack((color * self.light * fog).extend(1.0))
    }
}

fn rgb(hex: u32) -> Vec3 {
    Color::rgb(hex).premultiplied().truncate()
}
