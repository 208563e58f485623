//! `ringfort render`, and writing pictures.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use glam::UVec2;
use ringfort::scene::SceneFile;
use ringfort::{Art, Camera, Gpu, Map, Offscreen, Renderer, Scene, View, passes};

use crate::args::{self, DEFAULT_SIZE, Render};

pub fn run(args: &Render) -> Result<()> {
    let SceneFile { map, art, mut scene, size } = open(args)?;
    scene.plain = args.plain;
    let view = |camera, size| if args.plain { View::plain(&map, camera, size) } else { View::new(&map, camera, size) };
    let own_size = || view(Camera::new(scene.camera.center, own_zoom(&map)), UVec2::ONE).map_size_px();
    let size =
        args.size.or(size).unwrap_or_else(|| if args.plain && args.whole_map { own_size() } else { DEFAULT_SIZE });
    scene.camera = if args.whole_map {
        view(scene.camera, size).fit_map()
    } else {
        Camera::new(args.center.unwrap_or(scene.camera.center), args.zoom.unwrap_or(scene.camera.zoom))
    };

    let gpu = Gpu::headless()?;
    let name = || args.input.display().to_string();
    let target = Offscreen::new(&gpu, size).with_context(name)?;
    let mut renderer = Renderer::new(&gpu);
    crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
    for pass in passes::NAMES {
        renderer.set_enabled(pass, args.only.is_empty() || args.only.iter().any(|only| only == pass))?;
    }
    renderer.render(&map, &art, &scene, target.texture()).with_context(name)?;
    save_png(&target, &args.output)?;
    if let Some(path) = &args.graph {
        let dot = renderer.plan(target.texture().format())?.to_dot();
        std::fs::write(path, dot).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn open(args: &Render) -> Result<SceneFile> {
    if args::is_scene_file(&args.input) {
        return Ok(SceneFile::open(&args.input, &args.import.options())?);
    }
    let map = args.import.open(&args.input)?.map;
    Ok(SceneFile { scene: Scene::new(Camera::home(&map)), map, art: Art::bundled(), size: None })
}

/// The zoom at which the map's own tile images are drawn pixel for pixel.
fn own_zoom(map: &Map) -> f32 {
    map.tile_layers().images.first().map_or(Camera::DEFAULT_ZOOM, |image| image.width() as f32)
}

/// Writes the target's picture, leaving any older file whole if that fails.
pub fn save_png(target: &Offscreen, path: &Path) -> Result<()> {
    let picture = target.read()?;
    let write = || -> Result<()> {
        let named_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(named_png, "pictures are written as PNG, so the name must end in .png");
        let mut file = AtomicWriteFile::open(path)?;
        let mut buffered = BufWriter::new(&mut file);
        picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut buffered))?;
        buffered.flush()?;
        drop(buffered);
        Ok(file.commit()?)
    };
    write().with_context(|| format!("{} cannot be written", path.display()))
}
