//! The benchmark scenes, built through the same interface that a game uses.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::{Result, bail};
use glam::{UVec2, Vec2, vec2};
use image::{Rgba, RgbaImage};
use ringfort::map::{self, Grid, ImportOptions, TileImage, TileLayers};
use ringfort::scene::{MAX_SPRITES, SceneFile};
use ringfort::{Art, Camera, Color, Map, Ring, Scene, Sprite, SpriteImage};

use super::common::{self, CommonScene, IMAGE_SIDE, MILLION, Zoom, random};
use super::full;

const OWN_SCENES: [&str; 6] = ["rings-100", "rings-1000", "rings-10000", "rings-mixed-1000", "full", "full-zoom"];

/// Moves a scene on to a frame.
type Advance = Box<dyn FnMut(u32, &mut Scene)>;

pub struct Workload {
    pub map: Map,
    pub art: Art,
    pub scene: Scene,
    pub advance: Advance,
}

/// A scene that is known to exist. All are looked up before any is run.
pub struct Recipe {
    pub name: String,
    kind: Kind,
}

enum Kind {
    Common(CommonScene),
    Rings {
        count: u32,
        mixed: bool,
    },
    Full(Zoom),
    File(Box<SceneFile>),
    /// A map alone, under a panning camera.
    Map(Box<Map>),
}

impl Recipe {
    pub fn for_names(names: &[String]) -> Result<Vec<Self>> {
        if names.is_empty() {
            all_names().filter(|&name| name != MILLION.name).map(Self::named).collect()
        } else {
            names.iter().map(|name| Self::named(name)).collect()
        }
    }

    fn named(name: &str) -> Result<Self> {
        let count_after =
            |prefix| name.strip_prefix(prefix)?.parse().ok().filter(|&count| count as usize <= MAX_SPRITES);
        let kind = if let Some(scene) = CommonScene::all().find(|scene| scene.name == name) {
            Kind::Common(scene)
        } else if let Some(count) = count_after("rings-") {
            Kind::Rings { count, mixed: false }
        } else if let Some(count) = count_after("rings-mixed-") {
            Kind::Rings { count, mixed: true }
        } else if name == "full" {
            Kind::Full(Zoom::Fixed(32.0))
        } else if name == "full-zoom" {
            Kind::Full(Zoom::Sweep(4.0, 64.0))
        } else if SceneFile::is_named_by(Path::new(name)) {
            Kind::File(Box::new(SceneFile::open(name, &ImportOptions::default())?))
        } else if Path::new(name).is_file() || map::bundled_names().any(|bundled| bundled == name) {
            Kind::Map(Box::new(map::open(name, &ImportOptions::default())?.map))
        } else {
            bail!("`{name}` is not a scene file, a map or one of {}", all_names().collect::<Vec<_>>().join(", "));
        };
        Ok(Self { name: name.to_owned(), kind })
    }

    pub fn passes_off(&self) -> &[String] {
        if let Kind::File(file) = &self.kind { &file.passes_off } else { &[] }
    }

    pub fn size(&self) -> Option<UVec2> {
        if let Kind::File(file) = &self.kind { file.size } else { None }
    }

    pub fn build(&self, size: UVec2, map_side: Option<u32>) -> Result<Workload> {
        match self.kind {
            Kind::Common(scene) => sprites(CommonScene { map_side: map_side.unwrap_or(scene.map_side), ..scene }, size),
            Kind::Rings { count, mixed } => rings(count, mixed, map_side.unwrap_or(256), size),
            Kind::Full(zoom) => full::build(zoom, map_side.unwrap_or(512), size),
            Kind::Map(ref map) => {
                let home = Camera::home(map);
                let advance = move |frame, scene: &mut Scene| {
                    (scene.camera, scene.time) =
                        (camera(home.center, Zoom::Fixed(home.zoom), frame), f64::from(frame) / 60.0);
                };
                Ok(Workload {
                    map: (**map).clone(),
                    art: Art::bundled(),
                    scene: Scene::new(home),
                    advance: Box::new(advance),
                })
            }
            Kind::File(ref file) => {
                let (map, art, scene) = (file.map.clone(), file.art.clone(), file.scene.clone());
                Ok(Workload { map, art, scene, advance: Box::new(|_, scene| scene.time += 1.0 / 60.0) })
            }
        }
    }
}

fn all_names() -> impl Iterator<Item = &'static str> {
    CommonScene::all().map(|scene| scene.name).chain(OWN_SCENES)
}

/// The camera of every named scene, panning away from `start`.
pub fn camera(start: Vec2, zoom: Zoom, frame: u32) -> Camera {
    Camera {
        center: start + Vec2::from(zoom.pan(frame)),
        zoom: zoom.at(frame),
        zooming: matches!(zoom, Zoom::Sweep(..)),
    }
}

fn picture(pixel: fn(u32, u32, u32) -> [u8; 4], index: u32) -> RgbaImage {
    RgbaImage::from_fn(IMAGE_SIDE, IMAGE_SIDE, |x, y| Rgba(pixel(index, x, y)))
}

fn tiled_map(side: u32) -> Result<Map> {
    let mut map = Map::new(UVec2::splat(side))?;
    let images = (0..common::TILE_IMAGES).map(|index| picture(common::tile_pixel, index));
    let layer = Grid::from_fn(map.size(), |at| TileImage::new(common::tile_at(at.x as u32, at.y as u32) as u16));
    map.set_tile_layers(TileLayers::new(images, [layer]))?;
    Ok(map)
}

fn sprites(spec: CommonScene, size: UVec2) -> Result<Workload> {
    let mut art = Art::empty();
    let add = |index| art.add(format!("disc/{index}"), SpriteImage::new(picture(common::sprite_pixel, index)));
    let images = (0..common::SPRITE_IMAGES).map(add).collect::<Result<Vec<_>, _>>()?;
    let advance = move |frame, scene: &mut Scene| {
        scene.camera = camera(spec.center(0).into(), spec.zoom, frame);
        scene.clear();
        let feet = spec.feet(frame, size.into()).zip(images.iter().cycle());
        scene.sprites.extend(feet.map(|(at, &image)| Sprite::new(image, at.into())));
    };
    Ok(Workload {
        map: tiled_map(spec.map_side)?,
        art,
        scene: Scene::new(Camera::default()),
        advance: Box::new(advance),
    })
}

fn rings(count: u32, mixed: bool, map_side: u32, size: UVec2) -> Result<Workload> {
    let advance = move |frame, scene: &mut Scene| {
        scene.camera = camera(Vec2::splat((map_side / 2) as f32), Zoom::Fixed(32.0), frame);
        scene.clear();
        let (middle, extent) = (scene.camera.center, size.as_vec2() / scene.camera.zoom);
        scene.rings.extend((0..count).map(|index| {
            let color = [Color::rgba(0x40c0ffc0), Color::rgba(0xff4030c0)][index as usize % 2];
            let (place, radius) = if mixed {
                ((vec2(random(index, 0), random(index, 1)) - 0.5) * extent, 0.3 + random(index, 3).powi(6) * 3.0)
            } else {
                let crowd = vec2(if index % 2 == 0 { -14.0 } else { 14.0 }, 0.0);
                (crowd + Vec2::from_angle(random(index, 0) * TAU) * random(index, 1).sqrt() * 6.5, 6.0)
            };
            let wander = Vec2::from_angle(frame as f32 * 0.1 + random(index, 2) * TAU) * 0.5;
            Ring { center: middle + place + wander, radius, color }
        }));
    };
    Ok(Workload {
        map: tiled_map(map_side)?,
        art: Art::empty(),
        scene: Scene::new(Camera::default()),
        advance: Box::new(advance),
    })
}
