//! What the tiles say about each texel of the window: materials, overlays and trees.

use glam::{IVec2, U16Vec4, Vec4, ivec2};

use super::relief::Relief;
use crate::art::{Color, TileColors};
use crate::map::{Contents, Map, Material, Overlay, Rect, Revision};
use crate::passes::Frame;
use crate::passes::sprites::scenery_opacity;

/// Below this zoom, tile images give way to their mean colours, or there would be more quads than pixels need.
const LEAST_TILE_ZOOM: f32 = 3.5;

/// Which kind of ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Materials,
    TileImages,
    TileColors,
}

/// How the ground is shaded this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub ground: Ground,
    /// Whether heights, water or scenery shade it.
    pub lit: bool,
    pub scenery_shadows: bool,
    pub plain: bool,
    pub contents: Contents,
}

impl Look {
    pub fn of(frame: &Frame) -> Self {
        let ground = match frame.map.tile_layers().layers.len() {
            0 => Ground::Materials,
            _ if frame.cache_view.zoom() >= LEAST_TILE_ZOOM => Ground::TileImages,
            _ => Ground::TileColors,
        };
        let contents = frame.map.contents();
        let shows_scenery = contents.objects && scenery_opacity(frame.cache_view.zoom()) > 0.0;
        let scenery_shadows = !frame.scene.plain && shows_scenery && frame.art.has_shadows();
        let lit = scenery_shadows || !frame.scene.plain && (contents.water || !frame.map.surface().is_level());
        Self { ground, lit, scenery_shadows, plain: frame.scene.plain, contents }
    }

    /// Level tile images with nothing on them need no window at all.
    pub fn reads_window(self) -> bool {
        self.ground != Ground::TileImages || self.lit || self.contents.overlays
    }
}

/// For each of the eight materials, then road, dig site and trees: how many of four samples have it.
type Counts = [U16Vec4; 3];

/// Scratch space for one rectangle of texels.
#[derive(Default)]
pub struct Texels {
    pub soils_low: Vec<[u8; 4]>,
    pub soils_high: Vec<[u8; 4]>,
    pub marks: Vec<[u8; 4]>,
    counts: Vec<Counts>,
    mean_colors: TileColors,
    mean_colors_of: Option<Revision>,
}

impl Texels {
    /// Works out `texels`, each of which is `step` tiles wide.
    pub fn gather(&mut self, frame: &Frame, texels: Rect, step: i32, look: Look, relief: &Relief) {
        let map = frame.map;
        let padded = texels.pad(1);
        self.counts.clear();
        self.counts.extend(padded.cells().map(|texel| count(map, texel, step)));
        let width = padded.size().x as usize;
        [&mut self.soils_low, &mut self.soils_high, &mut self.marks].into_iter().for_each(Vec::clear);
        for texel in texels.cells() {
            let from_corner = (texel - padded.min).as_usizevec2();
            let here = from_corner.y * width + from_corner.x;
            // A little of each neighbour rounds off the steps of the grid.
            let [low, high, marks] = std::array::from_fn(|group| {
                let row = |middle: usize| {
                    self.counts[middle - 1][group] + self.counts[middle][group] * 2 + self.counts[middle + 1][group]
                };
                let sum = row(here - width) + row(here) * 2 + row(here + width) + self.counts[here][group] * 5;
                (sum * 3).as_u8vec4().to_array()
            });
            self.soils_low.push(low);
            self.soils_high.push(high);
            self.marks.push([marks[0], marks[1], marks[2], (128.0 + relief.hollow(texel) * 128.0) as u8]);
        }
        if look.ground == Ground::TileColors {
            self.paint_mean_colors(frame, texels, step);
        }
    }

    fn paint_mean_colors(&mut self, frame: &Frame, texels: Rect, step: i32) {
        if self.mean_colors_of.replace(frame.map.tile_images_revision()) != self.mean_colors_of {
            self.mean_colors = TileColors::of(frame.map);
        }
        let color = |tile| self.mean_colors.at(frame.ground_layers(), tile);
        for (texel, at) in self.soils_low.iter_mut().zip(texels.cells()) {
            *texel = Color::pack(samples(at, step).map(color).iter().sum::<Vec4>() / 4.0);
        }
    }
}

/// Four tiles that stand for a texel, so that the work does not grow with the map.
fn samples(texel: IVec2, step: i32) -> [IVec2; 4] {
    [ivec2(1, 1), ivec2(3, 1), ivec2(1, 3), ivec2(3, 3)].map(|quarters| texel * step + quarters * step / 4)
}

fn count(map: &Map, texel: IVec2, step: i32) -> Counts {
    let mut counts = [0; 12];
    let (taken, weight) = if step == 1 { (1, 4) } else { (4, 1) };
    for at in samples(texel, step).into_iter().take(taken) {
        let tile = map.tiles().clamped(at);
        counts[usize::from(tile.material.0) % Material::COUNT] += weight;
        counts[8] += weight * u16::from(tile.overlay == Overlay::Road);
        counts[9] += weight * u16::from(tile.overlay == Overlay::DigSite);
        counts[10] += weight * u16::from(tile.object.is_tree());
    }
    bytemuck::cast(counts)
}
