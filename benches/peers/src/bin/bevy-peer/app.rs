//! A Bevy app without a window, updated by hand.

use std::sync::mpsc;

use anyhow::{Result, anyhow, bail};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{PipelineCache, PollType};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::transform::systems::StaticTransformOptimizations;
use bevy::window::ExitCondition;
use image::RgbaImage;
use ringfort_peers::job::Job;
use ringfort_peers::timing::{Frame, Peer};

use crate::sprites::{SpritePath, Sprites};
use crate::tilemap::Tilemap;
use crate::{batcher, camera, texture};

/// How many updates Bevy gets to finish something that it does in the background.
const PATIENCE_UPDATES: u32 = 1000;

pub struct BevyPeer {
    app: App,
    camera: Entity,
    sprites: Sprites,
    target: Handle<Image>,
    size_px: [u32; 2],
}

impl BevyPeer {
    pub fn load(job: &Job, tilemap: Tilemap, sprite_path: SpritePath) -> Result<Self> {
        let (scene, size_px) = (job.sized_scene(), job.workload.size);
        let mut app = lean_app(tilemap);
        tilemap.spawn(&mut app, scene.map_side);
        let world = app.world_mut();
        let target = world.add_asset(texture::target(size_px));
        let camera = camera::spawn(world, target.clone());
        let sprites = Sprites::spawn(world, scene.sprites, sprite_path);

        let mut peer = Self { app, camera, sprites, target, size_px };
        peer.update_until("its pipelines", |app| {
            let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();
            pipelines.waiting_pipelines().next().is_none().then_some(())
        })?;
        Ok(peer)
    }

    fn update_and_wait_for_gpu(&mut self) -> Result<()> {
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
        Ok(())
    }

    fn update_until<T>(&mut self, awaited: &str, result: impl Fn(&App) -> Option<T>) -> Result<T> {
        for _ in 0..PATIENCE_UPDATES {
            self.update_and_wait_for_gpu()?;
            if let Some(result) = result(&self.app) {
                return Ok(result);
            }
        }
        bail!("Bevy did not finish {awaited} in {PATIENCE_UPDATES} updates")
    }
}

impl Peer for BevyPeer {
    fn adapter(&self) -> String {
        self.app.world().resource::<RenderAdapterInfo>().name.clone()
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let world = self.app.world_mut();
        camera::aim(world.entity_mut(self.camera), frame);
        self.sprites.place(world, frame.feet);
        self.update_and_wait_for_gpu()
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        let world = self.app.world_mut();
        // Reading back takes more updates. Without a camera they leave the last timed frame in the target.
        world.despawn(self.camera);
        let (sender, receiver) = mpsc::channel();
        world.spawn(Readback::texture(self.target.clone())).observe(move |readback: On<ReadbackComplete>| {
            sender.send(readback.data.clone()).ok();
        });
        let padded = self.update_until("the read-back", |_| receiver.try_recv().ok())?;

        let [width, height] = self.size_px;
        let rows = padded.chunks(padded.len() / height as usize).flat_map(|row| &row[..width as usize * 4]);
        RgbaImage::from_raw(width, height, rows.copied().collect()).ok_or_else(|| anyhow!("the read-back is too short"))
    }
}

/// Only what 2D drawing needs. Pipelined rendering is left out, as it would finish a frame an update late.
fn lean_app(tilemap: Tilemap) -> App {
    let mut app = App::new();
    app.add_plugins((
        LogPlugin { level: Level::WARN, ..default() },
        TaskPoolPlugin::default(),
        bevy::diagnostic::FrameCountPlugin,
        bevy::time::TimePlugin,
        TransformPlugin,
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() },
        AssetPlugin::default(),
        RenderPlugin { synchronous_pipeline_compilation: true, ..default() },
        ImagePlugin::default_nearest(),
        bevy::mesh::MeshPlugin,
        bevy::camera::CameraPlugin,
        bevy::core_pipeline::CorePipelinePlugin,
        bevy::sprite::SpritePlugin,
        bevy::sprite_render::SpriteRenderPlugin,
        batcher::plugin,
    ));
    if tilemap == Tilemap::Ecs {
        app.add_plugins(bevy_ecs_tilemap::TilemapPlugin);
    }
    // Every sprite moves, so looking for ones that stand still is wasted.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    app.finish();
    app.cleanup();
    app
}
