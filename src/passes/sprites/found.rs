//! The sprites that are in the picture, kept in shares so that several threads can find them at once.

use glam::UVec2;

use super::gather::{Placed, Placer};
use super::looks::{Look, Looks, Shown, Ticket};
use super::quad::SpriteAtlas;
use super::sort::Depth;
use super::stamps::UNTINTED;
use crate::art::Art;
use crate::crew::{self, MOST_HANDS, Portion};
use crate::passes::atlas::Full;

#[derive(Default)]
pub struct Found {
    shares: [Share; MOST_HANDS],
    in_use: usize,
}

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Share {
    looks: Looks,
    shown: Vec<Shown>,
    depths: Vec<Depth>,
    any_is_tinted: bool,
}

/// What one thread hands its sprites to.
pub struct Finder<'a> {
    share: &'a mut Share,
    atlas: &'a SpriteAtlas,
    art: &'a Art,
    size: UVec2,
}

impl Finder<'_> {
    /// Keeps `sprite` if it touches the picture.
    #[inline(always)]
    pub fn offer(&mut self, sprite: Placed) {
        if let Some(shown) = self.share.looks.show(self.atlas, self.art, self.size, &sprite) {
            self.share.keep(sprite.depth, shown);
        }
    }
}

impl Share {
    #[inline(always)]
    fn keep(&mut self, depth: f32, shown: Shown) {
        self.shown.push(shown);
        self.depths.push(Depth::new(depth));
        self.any_is_tinted |= shown.tint != UNTINTED;
    }
}

impl Found {
    /// Starts again with what `find` offers. About `load` sprites are to be looked at.
    #[inline]
    pub fn fill(
        &mut self,
        placer: &Placer,
        atlas: &mut SpriteAtlas,
        load: usize,
        find: impl Fn(Portion, &mut Finder) + Sync,
    ) -> Result<(), Full> {
        self.in_use = crew::hands_for(load);
        let (art, size, of) = (placer.frame.art, placer.view.size(), self.in_use);
        // The threads only read the atlas, so a frame that shows a new picture is gone through twice.
        loop {
            crew::share(self.shares[..of].iter_mut().enumerate(), |(number, share)| {
                share.looks.clear(art, number);
                share.shown.clear();
                share.depths.clear();
                share.any_is_tinted = false;
                find(Portion { number, of }, &mut Finder { share, atlas, art, size });
            });
            if self.shares().all(|share| share.looks.have_their_pictures()) {
                return Ok(());
            }
            self.shares().try_for_each(|share| share.looks.supply_pictures(atlas, art))?;
        }
    }

    /// Takes a look that has its place and its tint already.
    pub fn add(&mut self, depth: f32, look: Look) {
        let shown = self.shares[0].looks.add(look);
        self.shares[0].keep(depth, shown);
    }

    pub fn any_is_tinted(&self) -> bool {
        self.shares().any(|share| share.any_is_tinted)
    }

    pub fn count(&self) -> usize {
        self.shares().map(|share| share.shown.len()).sum()
    }

    pub fn all(&self) -> impl Iterator<Item = &Shown> {
        self.shares().flat_map(|share| &share.shown)
    }

    /// The depths of each share's sprites.
    pub fn depths(&self) -> impl Iterator<Item = &[Depth]> {
        self.shares().map(|share| &share.depths[..])
    }

    #[inline]
    pub fn get(&self, sprite: Ticket) -> &Shown {
        &self.shares[sprite.share()].shown[sprite.index()]
    }

    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.shares().flat_map(|share| share.looks.all())
    }

    #[inline]
    pub fn look(&self, shown: &Shown) -> &Look {
        &self.shares[shown.look.share()].looks.all()[shown.look.index()]
    }

    fn shares(&self) -> impl Iterator<Item = &Share> {
        self.shares[..self.in_use].iter()
    }
}
