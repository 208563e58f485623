//! A scene as files that need nothing else.

use std::io;
use std::path::Path;

use image::GrayImage;

use super::SceneFile;
use super::document::{CameraEntry, Document, FogEntry, SheetEntry, SpriteEntry, VERSION};
use crate::art::Export;
use crate::file::write_png;
use crate::map;
use crate::scene::Sprite;

impl SceneFile {
    /// Writes `scene.json` into `folder`, and its map, art and fog into `scene` under that.
    pub(crate) fn save_in(&self, folder: &Path) -> io::Result<()> {
        let Self { map, art, scene, .. } = self;
        std::fs::create_dir(folder.join("scene"))?;
        let part = |name: &str| (folder.join("scene").join(name), format!("scene/{name}").into());
        let (map_path, map_name) = part("map.rfmap");
        map::save(map, map_path).map_err(io::Error::other)?;

        let Export { sheet, images, names } =
            Export::of(art, scene.sprites.iter().chain(&scene.low_sprites).map(|sprite| sprite.image));
        images.into_iter().try_for_each(|(name, image)| write_png(part(&name).0, image))?;
        let (sheet_path, file) = part("sprites.json");
        std::fs::write(sheet_path, sheet.to_string())?;
        let ground = art.ground().replaced().iter().map(|(&texture, picture)| {
            let (path, name) = part(&format!("{texture:?}.png").to_lowercase());
            write_png(path, picture.clone()).map(|()| (texture, name))
        });
        let fog = scene.fog.as_ref().map(|fog| {
            let ((path, name), size) = (part("fog.png"), map.size());
            let greys = fog.tiles().cells().iter().map(|&state| [0, 128, 255][state as usize]).collect();
            write_png(path, GrayImage::from_raw(size.x, size.y, greys).expect("the scene was validated"))?;
            io::Result::Ok(FogEntry { mask: Some(name), ..FogEntry::default() })
        });

        let entry = |sprite: &Sprite| {
            let plain = Sprite::new(sprite.image, sprite.at);
            SpriteEntry {
                name: names[&sprite.image].clone(),
                at: sprite.at,
                team: sprite.team,
                tint: Some(sprite.tint).filter(|&tint| tint != plain.tint),
                scale: Some(sprite.scale).filter(|&scale| scale != plain.scale),
                altitude: Some(sprite.altitude).filter(|&altitude| altitude != plain.altitude),
            }
        };
        let document = Document {
            version: Some(VERSION),
            map: map_name,
            size: self.size,
            camera: CameraEntry {
                center: Some(scene.camera.center),
                zoom: Some(scene.camera.zoom),
                zooming: scene.camera.zooming,
            },
            time: scene.time,
            plain: scene.plain,
            literal_rings: scene.literal_rings,
            passes_off: self.passes_off.clone(),
            bundled_art: Some(false),
            sheets: Vec::from_iter((!names.is_empty()).then(|| SheetEntry { file, options: Default::default() })),
            ground: ground.collect::<Result<_, _>>()?,
            fog: fog.transpose()?,
            sprites: scene.sprites.iter().map(entry).collect(),
            low_sprites: scene.low_sprites.iter().map(entry).collect(),
            rings: scene.rings.clone(),
            ring_width: Some(scene.ring_width),
            ground_cursors: scene.ground_cursors.clone(),
            overlay_cursors: scene.overlay_cursors.clone(),
            ui: scene.ui.clone(),
            labels: scene.labels.clone(),
        };
        std::fs::write(folder.join("scene.json"), serde_json::to_string_pretty(&document)?)
    }
}
