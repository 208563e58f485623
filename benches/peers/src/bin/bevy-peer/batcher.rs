//! Feeds sprites to Bevy's quad batcher, as its own `Text2d` does with glyphs.

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{VisibilityClass, add_visibility_class};
use bevy::prelude::*;
use bevy::render::sync_world::{RenderEntity, SyncToRenderWorld};
use bevy::render::{Extract, RenderApp};
use bevy::sprite_render::{ExtractedSlice, ExtractedSlices, ExtractedSprite, ExtractedSpriteKind, ExtractedSprites};

/// A rectangle of an image, standing on the middle of its bottom edge.
#[derive(Component)]
#[require(Transform, Visibility, VisibilityClass, SyncToRenderWorld)]
#[component(on_add = add_visibility_class::<Sprite>)]
pub struct Batched {
    image: Handle<Image>,
    rect: Rect,
}

impl Batched {
    pub fn bundle(image: Handle<Image>, rect: Rect) -> impl Bundle {
        let half = rect.half_size().extend(0.0);
        (Self { image, rect }, Aabb { center: half.with_x(0.0).into(), half_extents: half.into() })
    }
}

pub fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, extract);
}

type Placed<'a> = (Entity, RenderEntity, &'a ViewVisibility, &'a GlobalTransform, &'a Batched);

fn extract(
    mut sprites: ResMut<ExtractedSprites>,
    mut slices: ResMut<ExtractedSlices>,
    all: Extract<Query<Placed<'static>>>,
) {
    sprites.sprites.clear();
    slices.slices.clear();
    for (main_entity, render_entity, _, &transform, Batched { image, rect }) in
        all.iter().filter(|sprite| sprite.2.get())
    {
        let index = slices.slices.len();
        slices.slices.push(ExtractedSlice { offset: rect.half_size().with_x(0.0), rect: *rect, size: rect.size() });
        sprites.sprites.push(ExtractedSprite {
            main_entity,
            render_entity,
            transform,
            color: LinearRgba::WHITE,
            image_handle_id: image.id(),
            flip_y: false,
            kind: ExtractedSpriteKind::Slices { indices: index..index + 1 },
        });
    }
}
