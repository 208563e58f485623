//! An entity for each sprite. They share one atlas.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use clap::ValueEnum;
use ringfort_peers::art::sprite_column;
use ringfort_peers::common::SPRITE_IMAGES;

use crate::batcher::Batched;
use crate::texture;
use crate::world_space::{UNITS_PER_TILE, world_from_tiles};

#[derive(Clone, Copy, ValueEnum)]
pub enum SpritePath {
    /// One batch of quads, as Bevy draws text
    Batcher,
    /// Bevy's Sprite: a mesh each, with a material for each picture
    Meshes,
}

#[derive(Component)]
struct SpriteNumber(u32);

pub struct Sprites(QueryState<(&'static SpriteNumber, &'static mut Transform)>);

impl Sprites {
    pub fn spawn(world: &mut World, count: u32, path: SpritePath) -> Self {
        let atlas = world.add_asset(texture::from_art(sprite_column(), 1));
        for number in 0..count {
            let top = (number % SPRITE_IMAGES) as f32 * UNITS_PER_TILE;
            let (image, rect) = (atlas.clone(), Rect::new(0.0, top, UNITS_PER_TILE, top + UNITS_PER_TILE));
            let number = SpriteNumber(number);
            match path {
                SpritePath::Batcher => world.spawn((number, Batched::bundle(image, rect))),
                SpritePath::Meshes => {
                    world.spawn((number, Sprite { image, rect: Some(rect), ..default() }, Anchor::BOTTOM_CENTER))
                }
            };
        }
        Self(world.query())
    }

    /// Bevy culls the sprites and sorts them by z.
    pub fn place(&mut self, world: &mut World, feet: &[[f32; 2]]) {
        self.0.par_iter_mut(world).for_each(|(number, mut transform)| {
            let [x, y] = feet[number.0 as usize];
            transform.translation = world_from_tiles([x, y]).extend(y);
        });
    }
}
