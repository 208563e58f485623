//! Blacks out the unseen ground in a capture's pictures. The terrain is drawn before the fog that hides it.

use glam::{IVec2, UVec2};
use image::{Rgb, RgbImage, RgbaImage};

use crate::graph::TextureId;
use crate::passes::{Frame, TERRAIN_TEXTURES, tiles_per_texel};
use crate::scene::{Fog, Visibility};

/// The pass that draws the fog.
pub(super) const FOG_PASS: &str = "shadow_fog";

pub(super) struct Veil<'a> {
    frame: Frame<'a>,
    fog: &'a Fog,
    /// The frame just after the fog: black wherever the ground is unseen.
    fogged: RgbImage,
}

impl<'a> Veil<'a> {
    /// `None` if nothing is unseen.
    pub fn new(frame: Frame<'a>, fogged: &RgbImage) -> Option<Self> {
        let fog = frame.scene.shown_fog().filter(|fog| fog.any_unseen())?;
        Some(Self { frame, fog, fogged: fogged.clone() })
    }

    pub fn cover_picture(&self, picture: &mut RgbImage) {
        picture
            .pixels_mut()
            .zip(self.fogged.pixels())
            .filter(|(_, fogged)| fogged.0 == [0; 3])
            .for_each(|(pixel, _)| *pixel = Rgb([0; 3]));
    }

    /// Keeps only the known ground in view. Elsewhere these textures hold whatever the camera passed over before.
    pub fn cover_texture(&self, id: TextureId, texture: RgbaImage) -> RgbaImage {
        let (view, cache_view) = (&self.frame.view, &self.frame.cache_view);
        let size = UVec2::from(texture.dimensions()).as_ivec2();
        let mut kept = RgbaImage::new(texture.width(), texture.height());
        let mut keep = |texel: IVec2| {
            let at = texel.rem_euclid(size).as_uvec2().into();
            kept[at] = texture[at];
        };
        match TERRAIN_TEXTURES.iter().position(|&terrain| terrain == id) {
            None => return texture,
            Some(0 | 1) => {
                let scale = f64::from(cache_view.zoom()) / f64::from(view.zoom());
                let shown =
                    view.world_rect().cells().zip(self.fogged.pixels()).filter(|(_, fogged)| fogged.0 != [0; 3]);
                shown.for_each(|(world, _)| keep((world.as_dvec2() * scale).floor().as_ivec2()));
            }
            Some(_) => {
                let step = tiles_per_texel(cache_view);
                let texels = view.tiles_in_sight(0.0).intersect(self.frame.map.bounds()).coarsen(step).cells();
                texels.filter(|&texel| self.fog.tiles().clamped(texel * step) != Visibility::Unseen).for_each(keep);
            }
        }
        kept
    }
}
