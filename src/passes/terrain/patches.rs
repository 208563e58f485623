//! Which rectangles of a wrap-around cache must be drawn this frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::reach::pixels_reached;
use super::rough::{CacheTextures, Rough};
use super::texels::Look;
use crate::art::GROUND_SIDE_TILES;
use crate::graph::{Allocation, GraphError, Prepare};
use crate::map::{MAX_HEIGHT, Rect, Revision};
use crate::passes::Frame;
use crate::passes::ground::{Cell, Detail, Mesh, Window, wrap};
use crate::passes::sprites::scenery_opacity;

/// After a longer leap out, too little of a cache would be of use.
const LEAST_SCALE: f64 = 1.0 / 3.0;

/// Everything but the map's contents that a cached pixel depends on.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    zoom: f32,
    lift_px: f32,
    detail: Detail,
    content: Content,
}

/// The part of that which does not follow the zoom.
#[derive(Clone, Copy, PartialEq)]
struct Content {
    look: Look,
    flattens_layers: bool,
    art: Option<Revision>,
    ground: Revision,
    cache: Allocation,
}

/// One rectangle of a cache.
#[derive(Clone, Copy)]
pub struct Patch {
    pub world: Rect,
    pub at: UVec2,
}

#[derive(Default)]
pub struct Patches {
    window: Window<Key>,
    pub stale: Vec<Patch>,
    /// To be drawn before those.
    pub rough: Rough,
}

impl Patches {
    /// Sizes the cache and finds what scrolled into it or was edited.
    pub fn advance(&mut self, gpu: &mut Prepare, frame: &Frame, textures: CacheTextures) -> Result<(), GraphError> {
        let (view, look, size) = (frame.cache_view, Look::of(frame), frame.cache_size());
        let content = Content {
            look,
            flattens_layers: frame.flattens_layers(),
            art: look.scenery_shadows.then(|| frame.art.revision()),
            ground: frame.art.ground().revision(),
            cache: gpu.allocate(textures.cache, size)?,
        };
        let key = Key { zoom: view.zoom(), lift_px: view.lift_px(), detail: Detail::of(&view), content };
        self.rough.begin_frame();
        if frame.may_be_rough() {
            self.stretch_to(gpu, frame, textures, key)?;
        } else if self.rough.settle(gpu, textures)? {
            self.window = Window::default();
        }
        let pixels = |edit| pixels_reached(frame, look, edit);
        let stale = self.window.advance(key, frame.map.journal(), view.world_rect(), pixels);
        self.stale.clear();
        self.stale.extend(patches_over(stale, size));
        // Sharpening waits while the cache is stretched, which is work enough for one frame.
        if stale == [view.world_rect()] {
            self.rough.forget_blur();
        } else if !self.rough.has_work() {
            self.stale.extend(patches_over(&[self.rough.take_band(view.world_rect())], size));
        }
        Ok(())
    }

    pub fn has_work(&self) -> bool {
        !self.stale.is_empty() || self.rough.has_work()
    }

    fn stretch_to(
        &mut self,
        gpu: &mut Prepare,
        frame: &Frame,
        textures: CacheTextures,
        key: Key,
    ) -> Result<(), GraphError> {
        let Some((old, held)) = self.window.held_mut() else { return Ok(()) };
        let scale = f64::from(key.zoom) / f64::from(old.zoom);
        let changes_look = key.content.look.contents.objects && canopy(key.zoom) != canopy(old.zoom);
        if old.content == key.content
            && scale != 1.0
            && scale > LEAST_SCALE
            && self.rough.can_stretch(scale, changes_look)
        {
            *held = self.rough.stretch(gpu, textures, [*held, frame.cache_view.world_rect()], scale)?;
            *old = key;
        }
        Ok(())
    }

    /// Marks more world pixels as stale.
    pub fn add(&mut self, frame: &Frame, stale: &[Rect]) {
        self.stale.extend(patches_over(stale, frame.cache_size()));
    }
}

/// How far forests are painted on the ground.
fn canopy(zoom: f32) -> f32 {
    1.0 - scenery_opacity(zoom / 1.4)
}

fn patches_over(world: &[Rect], cache_size: UVec2) -> impl Iterator<Item = Patch> {
    world.iter().flat_map(move |&rect| wrap(rect, cache_size)).map(|(world, at)| Patch { world, at })
}

impl Patch {
    pub fn mesh<'a>(&self, frame: &Frame<'a>, cell_tiles: i32) -> Mesh<'a> {
        Mesh::new(frame.cache_view, cell_tiles, self.world, self.world.min - self.at.as_ivec2())
    }

    /// Adds the ground under it to `cells`, each with the heights of its corners, and returns where they lie.
    pub fn add_ground(&self, frame: &Frame, cells: &mut Vec<Cell>) -> Range<u32> {
        let mesh = self.mesh(frame, Detail::of(&frame.cache_view).cell_tiles);
        let lift = if frame.scene.plain { 0.0 } else { 64.0 };
        let height = |corner| (frame.map.surface().corner(corner) * lift + MAX_HEIGHT * 64.0) as u16;
        let quad = |cell| Some(mesh.quad(cell)?.with_extra(mesh.corners(cell).map(height)));
        let start = cells.len() as u32;
        cells.extend(mesh.cells().cells().filter_map(quad));
        start..cells.len() as u32
    }
}

/// `Params` in `terrain.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    line_of_sight: Vec2,
    zoom: f32,
    canopy: f32,
    material_side_tiles: f32,
    sharpness: f32,
    padding: [f32; 2],
}

impl Params {
    pub fn of(frame: &Frame) -> Self {
        let (basis, zoom) = (frame.map.basis(), frame.cache_view.zoom());
        Self {
            line_of_sight: basis.line_of_sight().as_vec2(),
            zoom,
            canopy: canopy(zoom),
            material_side_tiles: GROUND_SIDE_TILES as f32,
            sharpness: if frame.map.tile_layers().pixel_art {
                frame.cache_view.px_per_art_px().max(1.0) as f32
            } else {
                1.0
            },
            padding: [0.0; 2],
        }
    }
}
