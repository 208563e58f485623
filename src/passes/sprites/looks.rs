//! What sprites that are drawn alike have in common, worked out once a frame.

use glam::{I16Vec2, IVec2, U16Vec2, UVec2, Vec2};

use super::gather::Placed;
use super::hidden::is_worth_cutting;
use super::pose::Pose;
use super::quad::{Paint, Quad, SpriteAtlas};
use super::stamps::{Stamp, UNTINTED};
use crate::art::{Art, Bitmap, Role, SpriteId, Team};
use crate::map::Rect;
use crate::passes::atlas::{Full, PictureKey};

/// No team, or one of them.
const DYES: usize = Team::ALL.len() + 1;

/// A picture at one size and in one pose, measured from its foot.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    quad: Quad,
    pixels: Rect,
    corner_px: IVec2,
    pub first_row: u32,
    pub role: Role,
    pub paint: Paint,
    /// `None` for a piece of the map's own layers.
    pub source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Source {
    image: SpriteId,
    pub team: Option<Team>,
    zoom: f32,
    pose: Pose,
}

/// A look in one place.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub foot_px: IVec2,
    pub tint: [u8; 4],
    look: u32,
}

#[derive(Default)]
pub struct Looks {
    looks: Vec<Look>,
    /// For each picture and dye, where its last upright look may be. Earlier frames' entries are simply wrong.
    hints: Vec<u32>,
}

impl Look {
    pub fn new(quad: Quad, first_row: u32, role: Role, paint: Paint) -> Self {
        let pixels = if quad.shows() { quad.pixels() } else { Rect::EMPTY };
        Self { quad, pixels, corner_px: quad.corner_px.as_ivec2(), first_row, role, paint, source: None }
    }

    pub fn is_worth_cutting(&self) -> bool {
        is_worth_cutting(self.pixels.size().as_u16vec2())
    }

    #[inline]
    pub fn pixels(&self, shown: &Shown) -> Rect {
        self.pixels.shift(shown.foot_px)
    }

    #[inline]
    pub fn quad(&self, shown: &Shown) -> Quad {
        Quad { corner_px: self.quad.corner_px + shown.foot_px.as_vec2(), tint: shown.tint, ..self.quad }
    }

    /// For a look whose paint is [`Paint::Stamp`].
    #[inline]
    pub fn stamp(&self, shown: &Shown) -> Stamp {
        let (corner, [x, y, width, height]) = (self.corner_px + shown.foot_px, self.quad.area);
        Stamp {
            corner_px: I16Vec2::new(corner.x as i16, corner.y as i16),
            first_texel: U16Vec2::new(x, y),
            size: U16Vec2::new(width, height),
            tint: shown.tint,
        }
    }
}

impl Looks {
    pub fn clear(&mut self, art: &Art) {
        self.looks.clear();
        self.hints.resize(art.count() * DYES, 0);
    }

    pub fn all(&self) -> &[Look] {
        &self.looks
    }

    #[inline]
    pub fn of(&self, shown: &Shown) -> &Look {
        &self.looks[shown.look as usize]
    }

    /// Takes a look that has its place and its tint already.
    pub fn add(&mut self, look: Look) -> Shown {
        self.looks.push(look);
        Shown { foot_px: IVec2::ZERO, tint: look.quad.tint, look: self.looks.len() as u32 - 1 }
    }

    /// `None` if the sprite misses a picture of `size` pixels.
    #[inline(always)]
    pub fn show(
        &mut self,
        atlas: &mut SpriteAtlas,
        art: &Art,
        size: UVec2,
        sprite: &Placed,
    ) -> Result<Option<Shown>, Full> {
        let source = Source { image: sprite.image, team: sprite.team, zoom: sprite.zoom, pose: sprite.pose };
        let hint = source.image.index() * DYES + source.team.map_or(0, |team| team.index() + 1);
        // A picture may name a shadow or an icon that this art lacks.
        let Some(mut look) = self.hints.get(hint).copied() else { return Ok(None) };
        if self.looks.get(look as usize).is_none_or(|look| look.source != Some(source)) {
            look = self.make(atlas, art, source)?;
            if source.pose == Pose::UPRIGHT {
                self.hints[hint] = look;
            }
        }
        let shown = Shown { foot_px: sprite.foot_px - IVec2::Y * sprite.altitude_px, tint: sprite.tint, look };
        Ok((!self.of(&shown).pixels(&shown).intersect(Rect::of_size(size)).is_empty()).then_some(shown))
    }

    #[inline(never)]
    fn make(&mut self, atlas: &mut SpriteAtlas, art: &Art, source: Source) -> Result<u32, Full> {
        let image = art.get(source.image).expect("there are hints only for pictures that exist");
        let px_per_source_px = source.zoom / image.px_per_tile;
        let level = atlas.level_for(image.px_per_tile / source.zoom);
        let slot = atlas.slot(PictureKey::of_sprite(source.image, level, source.team), || {
            Bitmap::of_sprite(image, level, source.team)
        })?;
        let quad = Quad::new(slot, Vec2::ZERO, source.pose.axes(px_per_source_px * (1 << level) as f32), UNTINTED);
        let paint = Paint::of_sprite(&quad, image.pixel_art && px_per_source_px > 1.0);
        Ok(self.add(Look { source: Some(source), ..Look::new(quad, slot.first_row, image.role, paint) }).look)
    }
}
