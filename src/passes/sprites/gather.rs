//! Finds the sprites that may show, from the scene's lists and the map's object grid.

use glam::{IVec2, Vec4, vec2};

use super::pose::Pose;
use super::stamps::UNTINTED;
use crate::art::{Color, SpriteId, Stance, Team};
use crate::crew::Portion;
use crate::map::{Map, Object, Rect, Seed};
use crate::passes::Frame;
use crate::scene::{Fog, Scene, Sprite, View, presence};

/// Below this zoom, a sprite that names an icon is drawn as that.
const ICON_ZOOM: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Fences and plans.
    Low,
    /// Trees, units and buildings.
    Standing,
}

impl Layer {
    pub fn sprites(self, scene: &Scene) -> &[Sprite] {
        if self == Self::Low { &scene.low_sprites } else { &scene.sprites }
    }
}

/// A sprite on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Grows towards the viewer.
    pub depth: f32,
    /// Feet on whole pixels keep a sprite equally sharp wherever it walks.
    pub foot_px: IVec2,
    pub image: SpriteId,
    pub team: Option<Team>,
    /// Premultiplied, with the fog in it.
    pub tint: [u8; 4],
    /// The width of a tile at this sprite's size.
    pub zoom: f32,
    pub altitude_px: i32,
    pub pose: Pose,
}

/// Far out, the terrain paints forests itself, and the map's objects fade away.
pub fn scenery_opacity(zoom: f32) -> f32 {
    ((zoom - 5.0) / 2.0).clamp(0.0, 1.0)
}

/// Stands sprites on the ground of one view.
pub struct Placer<'a> {
    pub frame: &'a Frame<'a>,
    pub view: View<'a>,
    pub fog: Option<&'a Fog>,
}

impl<'a> Placer<'a> {
    pub fn on_screen(frame: &'a Frame<'a>) -> Self {
        Self { frame, view: frame.view, fog: frame.scene.shown_fog() }
    }

    /// A portion of the scene's sprites that may show.
    #[inline]
    pub fn each_sprite(&self, layer: Layer, portion: Portion, mut visit: impl FnMut(Placed)) {
        let zoom = self.view.zoom();
        let near =
            self.view.tiles_in_sight(self.frame.art.reach() * if zoom < ICON_ZOOM { ICON_SIZE_ZOOM } else { zoom });
        let (min, max) = (near.min.as_vec2(), near.max.as_vec2());
        let sprites = layer.sprites(self.frame.scene);
        for sprite in &sprites[portion.within(sprites.len())] {
            // An enlarged or airborne sprite can reach in from further away; its quad is tested later.
            if ((sprite.at.cmpge(min) & sprite.at.cmple(max)).all() || sprite.scale > 1.0 || sprite.altitude != 0.0)
                && let Some(placed) = self.place(sprite)
            {
                visit(placed);
            }
        }
    }

    /// The same for the map's objects.
    pub fn each_object(&self, layer: Layer, portion: Portion, mut visit: impl FnMut(Placed)) {
        let (tiles, opacity) = (self.tiles_with_objects(), scenery_opacity(self.view.zoom()));
        let rows = portion.within(tiles.size().y as usize);
        let row = |number: usize| tiles.min.y + number as i32;
        for tile in Rect::new(tiles.min.with_y(row(rows.start)), tiles.max.with_y(row(rows.end))).cells() {
            let object = self.frame.map.tiles()[tile].object;
            if object != Object::None
                && (object == Object::Fence) == (layer == Layer::Low)
                && let Some(placed) = scenery(self.frame, tile, object, opacity).and_then(|sprite| self.place(&sprite))
            {
                visit(placed);
            }
        }
    }

    /// About as many sprites as would take the time that the map's objects do.
    pub fn load_of_objects(&self) -> usize {
        self.tiles_with_objects().size().element_product() as usize / 2
    }

    fn tiles_with_objects(&self) -> Rect {
        let (map, zoom) = (self.frame.map, self.view.zoom());
        if !map.contents().objects || scenery_opacity(zoom) == 0.0 {
            return Rect::EMPTY;
        }
        self.view.tiles_in_sight(self.frame.art.scenery().reach() * zoom).pad(1).intersect(map.bounds())
    }

    #[inline(always)]
    fn place(&self, sprite: &Sprite) -> Option<Placed> {
        let (view, basis) = (&self.view, self.frame.map.basis());
        let image = self.frame.art.get(sprite.image)?;
        let light = self.fog.map_or(Vec4::ONE, |fog| fog.light_at(sprite.at));
        let tint = if sprite.tint == Color::WHITE && light == Vec4::ONE { UNTINTED } else { shade(sprite.tint, light) };
        let icon = image.icon.filter(|_| view.zoom() < ICON_ZOOM);
        let upright = image.stance == Stance::Upright || icon.is_some() || view.is_level();
        (tint[3] != 0).then(|| Placed {
            depth: basis.depth(sprite.at),
            foot_px: view.nearest_pixel(sprite.at),
            image: icon.unwrap_or(sprite.image),
            team: sprite.team,
            tint,
            zoom: if icon.is_some() { ICON_SIZE_ZOOM } else { view.zoom() * sprite.scale },
            altitude_px: (sprite.altitude * view.zoom() * basis.lift()) as i32,
            pose: if upright { Pose::UPRIGHT } else { Pose::on_slope(view, sprite.at, image.stance) },
        })
    }
}

/// Icons keep the size that they have at this zoom.
const ICON_SIZE_ZOOM: f32 = 32.0;

fn shade(tint: Color, light: Vec4) -> [u8; 4] {
    Color::pack(tint.premultiplied() * light.with_w(1.0) * presence(light))
}

/// A map's object. Its look, place and shade vary by tile, so that no grid shows.
fn scenery(frame: &Frame, tile: IVec2, object: Object, opacity: f32) -> Option<Sprite> {
    let middle = tile.as_vec2() + 0.5;
    let alpha = (opacity * 255.0) as u8;
    if object == Object::Fence {
        let image = frame.art.scenery().look(object, fence_neighbours(frame.map, tile))?;
        return Some(Sprite { tint: Color::WHITE.with_alpha(alpha), ..Sprite::new(image, middle) });
    }
    let [look, x, y, shade, hue, ..] = Seed::new(0).at(tile).bytes();
    let image = frame.art.scenery().look(object, look.into())?;
    let offset = (vec2(x.into(), y.into()) / 255.0 - 0.5) * 0.7;
    let tint = Color { r: 255 - shade / 12 - hue / 12, g: 255 - shade / 12, b: 255 - shade / 12, a: alpha };
    Some(Sprite { tint, ..Sprite::new(image, middle + offset) })
}

fn fence_neighbours(map: &Map, tile: IVec2) -> u32 {
    let is_fence = |side: IVec2| map.tiles().get(tile + side).is_some_and(|tile| tile.object == Object::Fence);
    [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X]
        .into_iter()
        .zip(0..)
        .map(|(side, bit)| u32::from(is_fence(side)) << bit)
        .sum()
}
