//! What sprites that are drawn alike have in common, worked out once a frame.

use glam::{I16Vec2, IVec2, U16Vec2, UVec2, Vec2};

use super::gather::Placed;
use super::hidden::is_worth_cutting;
use super::pose::Pose;
use super::quad::{Paint, Quad, SpriteAtlas};
use super::stamps::{Stamp, UNTINTED};
use crate::art::{Art, Bitmap, Role, SpriteId, SpriteImage, Team};
use crate::crew::MOST_HANDS;
use crate::map::Rect;
use crate::passes::atlas::{Full, PictureKey, Slot};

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
    pub look: Ticket,
}

/// A place in one thread's share of a list.
#[derive(Clone, Copy, Debug)]
pub struct Ticket(pub u32);

impl Ticket {
    const INDEX_BITS: u32 = u32::BITS - MOST_HANDS.next_power_of_two().ilog2();

    #[inline]
    pub fn new(share: usize, index: usize) -> Self {
        Self((share << Self::INDEX_BITS | index) as u32)
    }

    #[inline]
    pub fn share(self) -> usize {
        (self.0 >> Self::INDEX_BITS) as usize
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize % (1 << Self::INDEX_BITS)
    }
}

#[derive(Default)]
pub struct Looks {
    looks: Vec<Look>,
    /// For each picture and dye, where its last upright look may be. Earlier frames' entries are simply wrong.
    hints: Vec<u32>,
    /// What could not be shown, since the atlas lacks its picture.
    wanting: Vec<Source>,
    share: usize,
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
    pub fn clear(&mut self, art: &Art, share: usize) {
        self.looks.clear();
        self.wanting.clear();
        self.hints.resize(art.count() * DYES, 0);
        self.share = share;
    }

    #[inline]
    pub fn all(&self) -> &[Look] {
        &self.looks
    }

    /// Takes a look that has its place and its tint already.
    pub fn add(&mut self, look: Look) -> Shown {
        self.looks.push(look);
        Shown { foot_px: IVec2::ZERO, tint: look.quad.tint, look: Ticket::new(self.share, self.looks.len() - 1) }
    }

    /// `None` if the sprite misses a picture of `size` pixels, or the atlas lacks it.
    #[inline(always)]
    pub fn show(&mut self, atlas: &SpriteAtlas, art: &Art, size: UVec2, sprite: &Placed) -> Option<Shown> {
        let source = Source { image: sprite.image, team: sprite.team, zoom: sprite.zoom, pose: sprite.pose };
        let hint = source.image.index() * DYES + source.team.map_or(0, |team| team.index() + 1);
        // A picture may name a shadow or an icon that this art lacks.
        let mut index = *self.hints.get(hint)? as usize;
        if self.looks.get(index).is_none_or(|look| look.source != Some(source)) {
            index = self.looks.len();
            self.make(atlas, art, source);
            if source.pose == Pose::UPRIGHT {
                self.hints[hint] = index as u32;
            }
        }
        let foot_px = sprite.foot_px - IVec2::Y * sprite.altitude_px;
        let shown = Shown { foot_px, tint: sprite.tint, look: Ticket::new(self.share, index) };
        (!self.looks[index].pixels(&shown).intersect(Rect::of_size(size)).is_empty()).then_some(shown)
    }

    pub fn have_their_pictures(&self) -> bool {
        self.wanting.is_empty()
    }

    /// Puts the pictures that were lacking into the atlas.
    pub fn supply_pictures(&self, atlas: &mut SpriteAtlas, art: &Art) -> Result<(), Full> {
        self.wanting.iter().try_for_each(|source| {
            let (image, level, key) = source.picture(atlas, art);
            atlas.slot(key, || Bitmap::of_sprite(image, level, source.team)).map(drop)
        })
    }

    #[inline(never)]
    fn make(&mut self, atlas: &SpriteAtlas, art: &Art, source: Source) {
        let (image, level, key) = source.picture(atlas, art);
        let slot = atlas.get(key).unwrap_or_else(|| {
            self.wanting.push(source);
            Slot::EMPTY
        });
        let px_per_source_px = source.zoom / image.px_per_tile;
        let quad = Quad::new(slot, Vec2::ZERO, source.pose.axes(px_per_source_px * (1 << level) as f32), UNTINTED);
        let paint = Paint::of_sprite(&quad, image.pixel_art && px_per_source_px > 1.0);
        self.looks.push(Look { source: Some(source), ..Look::new(quad, slot.first_row, image.role, paint) });
    }
}

impl Source {
    /// Its picture, how often that is halved, and its name in the atlas.
    fn picture<'a>(self, atlas: &SpriteAtlas, art: &'a Art) -> (&'a SpriteImage, u8, PictureKey) {
        let image = art.get(self.image).expect("there are hints only for pictures that exist");
        let level = atlas.level_for(image.px_per_tile / self.zoom);
        (image, level, PictureKey::of_sprite(self.image, level, self.team))
    }
}
