//! A frame in macroquad, which leaves culling and sorting to its user. World units are tiles.

use std::ffi::CStr;

use anyhow::{Context, Result};
use image::RgbaImage;
use macroquad::miniquad::gl;
use macroquad::prelude::*;
use ringfort_peers::art::{sprite_column, tile_column};
use ringfort_peers::common::{SPRITE_IMAGES, tile_at};
use ringfort_peers::job::Job;
use ringfort_peers::timing::{Frame, Peer};

use crate::batch::Batch;
use crate::materials;

/// miniquad has no name for this one.
const GL_RENDERER: u32 = 0x1F01;

pub struct MacroquadPeer {
    target: RenderTarget,
    map_side: u32,
    tile_images: Vec<u8>,
    tiles: Batch,
    sprites: Batch,
    opaque: Material,
    blended: Material,
    /// A foot's y in the high half and its sprite's number in the low half. Kept to save allocating.
    sort_keys: Vec<u64>,
}

impl MacroquadPeer {
    pub fn load(job: &Job) -> Result<Self> {
        let (map_side, [width, height]) = (job.sized_scene().map_side, job.workload.size);
        Ok(Self {
            target: render_target(width, height),
            map_side,
            tile_images: (0..map_side).flat_map(|y| (0..map_side).map(move |x| tile_at(x, y) as u8)).collect(),
            tiles: Batch::new(&tile_column()),
            sprites: Batch::new(&sprite_column()),
            opaque: materials::opaque()?,
            blended: materials::blended()?,
            sort_keys: Vec::new(),
        })
    }

    fn draw_tiles(&mut self, view: Rect) {
        let map = UVec2::splat(self.map_side);
        let first = view.point().as_uvec2();
        let end = (view.point() + view.size()).ceil().as_uvec2().min(map);
        gl_use_material(&self.opaque);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let image = self.tile_images[(y * self.map_side + x) as usize];
                self.tiles.push(uvec2(x, y).as_vec2(), image.into());
            }
        }
        self.tiles.flush();
    }

    fn draw_sprites(&mut self, view: Rect, feet: &[[f32; 2]]) {
        let top_left = |foot: [f32; 2]| Vec2::from(foot) - vec2(0.5, 1.0);
        let reach = Rect::new(view.x - 1.0, view.y - 1.0, view.w + 1.0, view.h + 1.0);
        let in_view = feet.iter().zip(0..).filter(|(foot, _)| reach.contains(top_left(**foot)));
        self.sort_keys.clear();
        // Feet are on the map, and positive floats sort as their bits do.
        self.sort_keys.extend(in_view.map(|(foot, number)| u64::from(foot[1].to_bits()) << 32 | number));
        self.sort_keys.sort_unstable();

        gl_use_material(&self.blended);
        for number in self.sort_keys.iter().map(|&key| key as u32) {
            self.sprites.push(top_left(feet[number as usize]), number % SPRITE_IMAGES);
        }
        self.sprites.flush();
    }
}

impl Peer for MacroquadPeer {
    fn adapter(&self) -> String {
        // SAFETY: the window's context is current, so GL returns a static string that ends in a zero.
        unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) }.to_string_lossy().into_owned()
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let (center, extent) = (Vec2::from(frame.center), self.target.texture.size() / frame.px_per_tile);
        let render_target = Some(self.target.clone());
        set_camera(&Camera2D { target: center, zoom: 2.0 / extent, render_target, ..Default::default() });

        // The map covers the picture, so nothing needs clearing.
        let view = Rect::new(center.x - extent.x / 2.0, center.y - extent.y / 2.0, extent.x, extent.y);
        self.draw_tiles(view);
        self.draw_sprites(view, frame.feet);
        // SAFETY: the window's context is current, and nothing else is borrowing macroquad's state.
        unsafe {
            get_internal_gl().flush();
            gl::glFinish();
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        let Image { width, height, bytes } = self.target.texture.get_texture_data();
        RgbaImage::from_raw(width.into(), height.into(), bytes).context("the read-back is too short")
    }
}
