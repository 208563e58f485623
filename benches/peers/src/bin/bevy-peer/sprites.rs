//! An entity for each sprite. They share one atlas, so Bevy draws them as one batch.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use ringfort_peers::art::sprite_column;
use ringfort_peers::common::SPRITE_IMAGES;

use crate::texture;
use crate::world_space::{UNITS_PER_TILE, world_from_tiles};

#[derive(Component)]
struct SpriteNumber(u32);

pub struct Sprites(QueryState<(&'static SpriteNumber, &'static mut Transform)>);

impl Sprites {
    pub fn spawn(world: &mut World, count: u32) -> Self {
        let atlas = world.add_asset(texture::from_art(sprite_column(), 1));
        world.spawn_batch((0..count).map(|number| {
            // A rectangle saves the look-up that a `TextureAtlas` costs for each sprite in each frame.
            let top = (number % SPRITE_IMAGES) as f32 * UNITS_PER_TILE;
            let rect = Rect::new(0.0, top, UNITS_PER_TILE, top + UNITS_PER_TILE);
            (
                SpriteNumber(number),
                Sprite { image: atlas.clone(), rect: Some(rect), ..default() },
                Anchor::BOTTOM_CENTER,
            )
        }));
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
