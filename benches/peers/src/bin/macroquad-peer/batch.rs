//! Quads from one atlas, handed to macroquad as large meshes: much less work than a `draw_texture_ex` for each.

use image::RgbaImage;
use macroquad::prelude::*;

/// macroquad's indices have 16 bits, and a mesh must be smaller than a draw call.
pub const DRAW_CALL_VERTICES: usize = 1 << 16;
pub const DRAW_CALL_INDICES: usize = DRAW_CALL_VERTICES / 4 * 6;
const MESH_VERTICES: usize = DRAW_CALL_VERTICES - 4;

pub struct Batch {
    mesh: Mesh,
    /// The height of one image as a share of the atlas.
    image_height: f32,
}

impl Batch {
    pub fn new(column: &RgbaImage) -> Self {
        let atlas = Texture2D::from_rgba8(column.width() as u16, column.height() as u16, column);
        atlas.set_filter(FilterMode::Nearest);
        Self {
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(atlas) },
            image_height: column.width() as f32 / column.height() as f32,
        }
    }

    /// Adds an image, one tile wide.
    pub fn push(&mut self, top_left: Vec2, image: u32) {
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        self.mesh.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| Vertex {
            position: (top_left + corner).extend(0.0),
            uv: vec2(corner.x, (image as f32 + corner.y) * self.image_height),
            color: [255; 4],
            normal: Vec4::ZERO,
        }));
        if self.mesh.vertices.len() == MESH_VERTICES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if !self.mesh.vertices.is_empty() {
            draw_mesh(&self.mesh);
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
        }
    }
}
