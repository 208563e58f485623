//! A frame as JSON that a person can write.

mod document;
mod save;

use std::path::{Path, PathBuf};

use glam::UVec2;
use serde::Deserialize;

use self::document::{Document, FogEntry, SheetEntry, SpriteEntry, VERSION};
use super::{Camera, Fog, Scene, SceneError, Sprite, Visibility, validate};
use crate::art::{Animation, Art, ArtFileError, SheetTally};
use crate::input::{Limit, TooMuch, picture, read_text};
use crate::json::{self, JsonError};
use crate::map::{self, Caveat, ImportOptions, Map, Opened};

const SHEETS: Limit = Limit::new(4096, "sheets");
/// A few bytes of a file can cover the whole map.
const FOG_TILES: Limit = Limit::new(1 << 30, "tiles under its discs of fog");

/// A scene file, with the map and art that it names.
#[derive(Debug)]
pub struct SceneFile {
    /// The map that it names.
    pub map: Map,
    /// The bundled art, then its own sheets.
    pub art: Art,
    /// The frame.
    pub scene: Scene,
    /// The picture's size in pixels, if it gives one.
    pub size: Option<UVec2>,
    /// What its map holds that is not drawn as it was meant.
    pub caveats: Vec<Caveat>,
    /// The passes that it wants switched off.
    pub passes_off: Vec<String>,
    /// Each of the scene's sprites that names an animation, by its place in the list.
    animated: Vec<(usize, Animation)>,
}

/// A scene file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SceneFileError {
    /// The scene file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Box<SceneFileFault>,
}

/// What is wrong with a scene file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SceneFileFault {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error(transparent)]
    TooMuch(#[from] TooMuch),
    #[error("its map cannot be opened: {0}")]
    Map(map::FileError),
    #[error("some of its art cannot be loaded: {0}")]
    Sheet(ArtFileError),
    #[error("its fog mask {} cannot be read: {cause}", path.display())]
    FogMask { path: PathBuf, cause: image::ImageError },
    #[error("no sprite is named `{name}`; names include {}", similar.join(", "))]
    NoSuchSprite { name: String, similar: Vec<String> },
    #[error(transparent)]
    Invalid(#[from] SceneError),
}

impl SceneFile {
    /// A scene that came from no file.
    pub fn new(map: Map, art: Art, scene: Scene) -> Self {
        Self { map, art, scene, size: None, caveats: Vec::new(), passes_off: Vec::new(), animated: Vec::new() }
    }

    /// Moves the scene to another time, along with the sprites that the file named by an animation.
    pub fn set_time(&mut self, time: f64) {
        self.scene.time = time;
        for (index, animation) in &self.animated {
            self.scene.sprites.get_mut(*index).into_iter().for_each(|sprite| sprite.image = animation.looped_at(time));
        }
    }

    /// Whether a file is to be opened as a scene: it ends in `.json`, and is not one of Tiled's maps, which may too.
    pub fn is_named_by(path: &Path) -> bool {
        #[derive(Deserialize)]
        struct TiledMap {
            #[serde(rename = "layers")]
            _layers: serde::de::IgnoredAny,
        }
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            && !read_text(path).is_ok_and(|text| json::parse::<TiledMap>(&text).is_ok())
    }

    /// Opens a scene file and all that it names. `options` apply if its map is a heightmap.
    ///
    /// # Errors
    /// If any of those files is missing or wrong.
    pub fn open(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Self, SceneFileError> {
        let path = path.as_ref();
        Self::read(path, options).map_err(|fault| SceneFileError { path: path.to_owned(), fault: Box::new(fault) })
    }

    fn read(path: &Path, options: &ImportOptions) -> Result<Self, SceneFileFault> {
        let document: Document = json::parse_versioned(&read_text(path)?, VERSION)?;
        let beside = |name: &Path| path.with_file_name(name);
        let is_bundled =
            !beside(&document.map).exists() && map::bundled_names().any(|name| document.map == Path::new(name));
        let map_path = if is_bundled { document.map } else { beside(&document.map) };
        let Opened { map, caveats, .. } = map::open(&map_path, options).map_err(SceneFileFault::Map)?;
        let mut art = if document.bundled_art == Some(false) { Art::empty() } else { Art::bundled() };
        SHEETS.check(document.sheets.len() as u64)?;
        let mut tally = SheetTally::new();
        for SheetEntry { file, options } in &document.sheets {
            art.load_with(beside(file), options).map_err(SceneFileFault::Sheet)?;
            tally.follow(&art)?;
        }
        for (&texture, file) in &document.ground {
            art.load_ground(texture, beside(file)).map_err(SceneFileFault::Sheet)?;
        }

        let home = Camera::home(&map);
        let camera =
            Camera::new(document.camera.center.unwrap_or(home.center), document.camera.zoom.unwrap_or(home.zoom));
        let defaults = Scene::new(Camera { zooming: document.camera.zooming, ..camera });
        let sprites = |entries: &[SpriteEntry]| {
            entries.iter().map(|entry| entry.resolve(&art, document.time)).collect::<Result<_, _>>()
        };
        let scene = Scene {
            time: document.time,
            plain: document.plain,
            literal_rings: document.literal_rings,
            fog: document.fog.map(|fog| fog.resolve(&map, path)).transpose()?,
            low_sprites: sprites(&document.low_sprites)?,
            ground_cursors: document.ground_cursors,
            rings: document.rings,
            ring_width: document.ring_width.unwrap_or(defaults.ring_width),
            sprites: sprites(&document.sprites)?,
            overlay_cursors: document.overlay_cursors,
            ui: document.ui,
            labels: document.labels,
            ..defaults
        };
        scene.validate(&map, &art)?;
        let animation =
            |entry: &SpriteEntry| art.animation(&entry.name).filter(|_| art.find(&entry.name).is_none()).cloned();
        let animated =
            document.sprites.iter().enumerate().filter_map(|(index, entry)| Some((index, animation(entry)?))).collect();
        Ok(Self { map, art, scene, size: document.size, caveats, passes_off: document.passes_off, animated })
    }
}

impl SpriteEntry {
    fn resolve(&self, art: &Art, time: f64) -> Result<Sprite, SceneFileFault> {
        let image =
            art.find(&self.name).or_else(|| Some(art.animation(&self.name)?.looped_at(time))).ok_or_else(|| {
                let shared_prefix =
                    |name: &str| name.chars().zip(self.name.chars()).take_while(|(a, b)| a == b).count();
                let mut names: Vec<&str> = art.names().chain(art.animation_names()).collect();
                names.sort_by_key(|name| (std::cmp::Reverse(shared_prefix(name)), name.len(), *name));
                names.dedup();
                let similar = names.into_iter().take(5).map(str::to_owned).collect();
                SceneFileFault::NoSuchSprite { name: self.name.clone(), similar }
            })?;
        let plain = Sprite::new(image, self.at);
        let (tint, scale) = (self.tint.unwrap_or(plain.tint), self.scale.unwrap_or(plain.scale));
        Ok(Sprite { team: self.team, tint, scale, altitude: self.altitude.unwrap_or(plain.altitude), ..plain })
    }
}

impl FogEntry {
    fn resolve(&self, map: &Map, scene_file: &Path) -> Result<Fog, SceneFileFault> {
        let mut fog = Fog::new(map, self.everywhere);
        if let Some(path) = self.mask.as_ref().map(|name| scene_file.with_file_name(name)) {
            let mask = picture::open(&path).map_err(|cause| SceneFileFault::FogMask { path, cause })?.into_luma8();
            if mask.dimensions() != map.size().into() {
                return Err(SceneError::FogSize { fog: mask.dimensions().into(), map: map.size() }.into());
            }
            let states = [Visibility::Unseen, Visibility::Explored, Visibility::InSight];
            fog.edit(map.bounds(), |at, old| old.max(states[usize::from(mask[(at.x as u32, at.y as u32)][0] / 86)]));
        }
        let lists = [
            ("fog.explored", &self.explored, Visibility::Explored),
            ("fog.in_sight", &self.in_sight, Visibility::InSight),
        ];
        let mut tiles = FOG_TILES.allowance();
        for (name, discs, state) in lists {
            validate::each(name, discs, |disc| validate::disc(disc.center, disc.radius))?;
            let sizes = discs.iter().map(|disc| map.size().min(UVec2::splat((disc.radius * 2.0) as u32 + 2)));
            tiles.spend(sizes.map(|size| size.as_u64vec2().element_product()).sum())?;
            discs.iter().for_each(|disc| fog.reveal(disc.center, disc.radius, state));
        }
        Ok(fog)
    }
}
