//! Some of a set of art as a sheet that loads back as the same sprites, in the same order.

use std::collections::{BTreeMap, BTreeSet};

use glam::{UVec2, uvec2};
use image::{DynamicImage, GrayImage, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::art::{Art, MAX_SHEET_SIDE, SpriteId, SpriteImage};

const PAGE_WIDTH: u32 = 2048;

pub(crate) struct Export {
    pub sheet: Value,
    /// Each with the file name that the sheet gives it.
    pub images: Vec<(String, DynamicImage)>,
    pub names: BTreeMap<SpriteId, String>,
}

/// Where a sprite goes.
struct Spot<'a> {
    id: SpriteId,
    sprite: &'a SpriteImage,
    page: usize,
    at: UVec2,
    size: UVec2,
}

impl Export {
    /// The sprites `used` and the scenery, with their shadows and icons.
    pub fn of(art: &Art, used: impl Iterator<Item = SpriteId>) -> Self {
        let mut wanted: Vec<SpriteId> = used.chain(art.scenery().all()).collect();
        let mut ids = BTreeSet::new();
        while let Some(id) = wanted.pop() {
            let sprite = art.get(id).filter(|_| ids.insert(id));
            wanted.extend(sprite.iter().flat_map(|sprite| sprite.shadow.into_iter().chain(sprite.icon)));
        }
        // A sprite whose name was taken over needs another.
        let mut names: BTreeMap<SpriteId, String> =
            ids.iter().map(|&id| (id, format!("replaced sprite #{}#", id.0))).collect();
        names.extend(
            art.names().filter_map(|name| Some((art.find(name).filter(|id| ids.contains(id))?, name.to_owned()))),
        );

        let mut export = Self { sheet: Value::Null, images: Vec::new(), names };
        let spots = shelve(ids.iter().filter_map(|&id| Some((id, art.get(id)?))));
        let textures: Vec<Value> = spots.chunk_by(|a, b| a.page == b.page).map(|page| export.add_page(page)).collect();
        export.sheet = json!({"textures": textures});
        export
    }

    fn add_page(&mut self, spots: &[Spot]) -> Value {
        let size = spots.iter().fold(UVec2::ONE, |size, spot| size.max(spot.at + spot.size));
        let (mut color, mut mask) = (RgbaImage::new(size.x, size.y), GrayImage::new(size.x, size.y));
        for &Spot { sprite, at, .. } in spots {
            let (UVec2 { x, y }, UVec2 { x: width, y: height }) = (sprite.area.min.as_uvec2(), sprite.area.size());
            imageops::replace(
                &mut color,
                &*imageops::crop_imm(&sprite.page.color, x, y, width, height),
                at.x.into(),
                at.y.into(),
            );
            if let Some(own) = &sprite.page.team_mask {
                imageops::replace(&mut mask, &*imageops::crop_imm(own, x, y, width, height), at.x.into(), at.y.into());
            }
        }
        let [image, team_mask] = ["", "-team"].map(|kind| format!("sprites-{}{kind}.png", spots[0].page + 1));
        let texture = json!({"image": image, "teamMask": team_mask, "frames": Vec::from_iter(spots.iter().map(|spot| self.frame(spot)))});
        self.images.extend([(image, color.into()), (team_mask, mask.into())]);
        texture
    }

    fn frame(&self, &Spot { id, sprite, at, size, .. }: &Spot) -> Value {
        let pivot = -sprite.bounds().min.as_vec2() / size.as_vec2();
        json!({
            "filename": self.names[&id],
            "frame": {"x": at.x, "y": at.y, "w": size.x, "h": size.y},
            "pivot": {"x": pivot.x, "y": pivot.y},
            "shadow": sprite.shadow.and_then(|id| self.names.get(&id)),
            "icon": sprite.icon.and_then(|id| self.names.get(&id)),
            "role": sprite.role,
            "stance": sprite.stance,
            "pxPerTile": sprite.px_per_tile,
            "pixelArt": sprite.pixel_art,
        })
    }
}

/// Rows, left to right, which keeps the order.
fn shelve<'a>(sprites: impl Iterator<Item = (SpriteId, &'a SpriteImage)>) -> Vec<Spot<'a>> {
    let (mut page, mut next, mut bottom) = (0, UVec2::ZERO, 0);
    let place = |(id, sprite): (SpriteId, &'a SpriteImage)| {
        let size = sprite.area.size().max(UVec2::ONE);
        if next.x + size.x > PAGE_WIDTH {
            next = uvec2(0, bottom);
        }
        if next.y + size.y > MAX_SHEET_SIDE {
            (page, next, bottom) = (page + 1, UVec2::ZERO, 0);
        }
        let spot = Spot { id, sprite, page, at: next, size };
        (next.x, bottom) = (next.x + size.x, bottom.max(next.y + size.y));
        spot
    };
    sprites.map(place).collect()
}
