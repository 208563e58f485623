//! The map, in either of Bevy's two tilemaps. Both cull by chunk.

use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};
use bevy_ecs_tilemap::prelude::*;
use clap::ValueEnum;
use ringfort_peers::art::tile_column;
use ringfort_peers::common::{IMAGE_SIDE, TILE_IMAGES, tile_at};

use crate::texture;
use crate::world_space::{UNITS_PER_TILE, world_from_tiles};

/// A built-in chunk is one quad whatever its size, so large ones cost nothing and save draws.
const BUILT_IN_CHUNK_SIDE: u32 = 256;
/// Here every tile of a chunk in view is a quad, so large chunks waste vertices.
const ECS_CHUNK_SIDE: u32 = 32;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Tilemap {
    /// Bevy's own TilemapChunk
    Chunk,
    /// bevy_ecs_tilemap
    Ecs,
}

impl Tilemap {
    pub fn spawn(self, app: &mut App, map_side: u32) {
        let tileset = app.world_mut().add_asset(texture::from_art(tile_column(), TILE_IMAGES));
        match self {
            Self::Chunk => spawn_chunks(app, &tileset, map_side),
            Self::Ecs => spawn_tile_entities(app.world_mut(), tileset, map_side),
        }
    }
}

fn spawn_chunks(app: &mut App, tileset: &Handle<Image>, map_side: u32) {
    let starts = || (0..map_side).step_by(BUILT_IN_CHUNK_SIDE as usize);
    for top in starts() {
        for left in starts() {
            let min = uvec2(left, top);
            let max = (min + BUILT_IN_CHUNK_SIDE).min(UVec2::splat(map_side));
            app.world_mut().spawn(chunk(tileset, URect { min, max }));
        }
        // Uploading row by row keeps staging copies of the whole map out of the peak memory.
        app.update();
    }
}

fn chunk(tileset: &Handle<Image>, area: URect) -> impl Bundle {
    let mut tiles = Vec::with_capacity(area.size().element_product() as usize);
    for y in (area.min.y..area.max.y).rev() {
        tiles.extend((area.min.x..area.max.x).map(|x| Some(TileData::from_tileset_index(tile_at(x, y) as u16))));
    }
    let chunk = TilemapChunk {
        chunk_size: area.size(),
        tile_display_size: UVec2::splat(IMAGE_SIDE),
        tileset: tileset.clone(),
        alpha_mode: AlphaMode2d::Opaque,
    };
    let middle = world_from_tiles(area.as_rect().center());
    (chunk, TilemapChunkTileData(tiles), Transform::from_translation(middle.extend(0.0)))
}

fn spawn_tile_entities(world: &mut World, tileset: Handle<Image>, map_side: u32) {
    let size = TilemapSize::new(map_side, map_side);
    let map = world.spawn_empty().id();
    let mut storage = TileStorage::empty(size);
    for y in 0..map_side {
        for x in 0..map_side {
            let position = TilePos::new(x, map_side - 1 - y);
            let texture_index = TileTextureIndex(tile_at(x, y));
            let tile = world.spawn(TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() });
            storage.set(&position, tile.id());
        }
    }
    let tile_size = TilemapTileSize::new(UNITS_PER_TILE, UNITS_PER_TILE);
    world.entity_mut(map).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::TextureContainer(tileset),
        anchor: TilemapAnchor::TopLeft,
        render_settings: TilemapRenderSettings { render_chunk_size: UVec2::splat(ECS_CHUNK_SIDE), y_sort: false },
        ..default()
    });
}
