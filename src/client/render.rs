//! `ringfort render`, and writing pictures.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use glam::UVec2;
use image::RgbaImage;
use ringfort::scene::SceneFile;
use ringfort::{Art, Camera, Gpu, Map, Renderer, Scene, passes};

use crate::args::{self, DEFAULT_SIZE, Render};

pub fn run(args: &Render) -> Result<()> {
    let Subject { map, art, scene, size } = Subject::open(args)?;
    let mut renderer = Renderer::new(&Gpu::headless()?);
    crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
    for pass in passes::NAMES {
        renderer.set_enabled(pass, args.only.is_empty() || args.only.iter().any(|only| only == pass))?;
    }
    let picture = renderer.picture(&map, &art, &scene, size).with_context(|| args.input.display().to_string())?;
    save_png(&picture, &args.output)?;
    if let Some(path) = &args.graph {
        let dot = renderer.plan(wgpu::TextureFormat::Rgba8Unorm)?.to_dot();
        std::fs::write(path, dot).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// What the command line asks to be drawn.
struct Subject {
    map: Map,
    art: Art,
    scene: Scene,
    size: UVec2,
}

impl Subject {
    fn open(args: &Render) -> Result<Self> {
        let SceneFile { map, art, mut scene, size, caveats } = if SceneFile::is_named_by(&args.input) {
            SceneFile::open(&args.input, &args.import.options())?
        } else {
            let map = args.import.open(&args.input)?.map;
            SceneFile {
                scene: Scene::new(Camera::home(&map)),
                map,
                art: Art::bundled(),
                size: None,
                caveats: Vec::new(),
            }
        };
        args::warn_of(&caveats, &args.input);
        scene.plain |= args.plain;
        scene.camera = Camera::new(args.center.unwrap_or(scene.camera.center), args.zoom.unwrap_or(scene.camera.zoom));
        let mut size = args.size.or(size);
        if args.whole_map {
            scene.camera.zoom = map.tile_layers().px_per_tile;
            size = size.or(scene.plain.then(|| scene.view(&map, UVec2::ONE).map_size_px()));
            scene.camera = scene.view(&map, size.unwrap_or(DEFAULT_SIZE)).fit_map();
        }
        Ok(Self { map, art, scene, size: size.unwrap_or(DEFAULT_SIZE) })
    }
}

/// Writes a picture, leaving any older file whole if that fails.
pub fn save_png(picture: &RgbaImage, path: &Path) -> Result<()> {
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
