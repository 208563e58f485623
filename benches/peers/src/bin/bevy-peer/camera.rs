//! A 2D camera with everything optional turned off.

use bevy::camera::{CameraOutputMode, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use ringfort_peers::timing::Frame;

use crate::world_space::{UNITS_PER_TILE, world_from_tiles};

pub fn spawn(world: &mut World, target: Handle<Image>) -> Entity {
    // The map covers the picture, so nothing needs clearing.
    let output_mode = CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
    let camera = Camera { clear_color: ClearColorConfig::None, output_mode, ..default() };
    world
        .spawn((Camera2d, camera, RenderTarget::from(target), Msaa::Off, Tonemapping::None, DebandDither::Disabled))
        .id()
}

pub fn aim(mut camera: EntityWorldMut, frame: &Frame) {
    let projection = OrthographicProjection {
        scale: UNITS_PER_TILE / frame.px_per_tile,
        // A sprite's z is its row, so the depth range has to hold the largest map.
        near: -10_000.0,
        ..OrthographicProjection::default_2d()
    };
    camera.insert((
        Projection::from(projection),
        Transform::from_translation(world_from_tiles(frame.center).extend(0.0)),
    ));
}
