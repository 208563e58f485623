//! A frame as JSON that a person can write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use serde::Deserialize;

use super::{Camera, Fog, Label, Ring, Scene, SceneError, Shape, Sprite, Visibility, validate};
use crate::art::{Art, ArtFileError, Color, GroundTexture, SheetOptions, Team};
use crate::json::{self, JsonError};
use crate::map::{self, Caveat, ImportOptions, Map, Opened};

const VERSION: u32 = 1;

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
    #[error("it is a version {0} scene, and this Ringfort reads version {VERSION}")]
    Version(u32),
    #[error("its map cannot be opened: {0}")]
    Map(map::FileError),
    #[error("some of its art cannot be loaded: {0}")]
    Sheet(ArtFileError),
    #[error("no sprite is named `{name}`; names include {}", similar.join(", "))]
    NoSuchSprite { name: String, similar: Vec<String> },
    #[error(transparent)]
    Invalid(#[from] SceneError),
}

/// Read first and alone, so that a newer file is refused for its version and not for a field that it added.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    map: PathBuf,
    size: Option<UVec2>,
    #[serde(default)]
    camera: CameraEntry,
    #[serde(default)]
    time: f64,
    #[serde(default)]
    sheets: Vec<SheetEntry>,
    #[serde(default)]
    ground: BTreeMap<GroundTexture, PathBuf>,
    #[serde(default)]
    plain: bool,
    #[serde(default)]
    literal_rings: bool,
    fog: Option<FogEntry>,
    #[serde(default)]
    sprites: Vec<SpriteEntry>,
    #[serde(default)]
    low_sprites: Vec<SpriteEntry>,
    #[serde(default)]
    rings: Vec<Ring>,
    ring_width: Option<f32>,
    #[serde(default)]
    ground_cursors: Vec<Shape>,
    #[serde(default)]
    overlay_cursors: Vec<Shape>,
    #[serde(default)]
    ui: Vec<Shape>,
    #[serde(default)]
    labels: Vec<Label>,
}

/// A path, or an object with the path as `file` beside the options.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct SheetEntry {
    file: PathBuf,
    options: SheetOptions,
}

impl TryFrom<serde_json::Value> for SheetEntry {
    type Error = serde_json::Error;

    fn try_from(mut entry: serde_json::Value) -> Result<Self, Self::Error> {
        match entry.as_object_mut().map(|fields| fields.remove("file")) {
            Some(Some(file)) => {
                Ok(Self { file: PathBuf::deserialize(file)?, options: SheetOptions::deserialize(entry)? })
            }
            Some(None) => Err(serde::de::Error::missing_field("file")),
            None => Ok(Self { file: PathBuf::deserialize(entry)?, options: SheetOptions::default() }),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraEntry {
    center: Option<Vec2>,
    zoom: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpriteEntry {
    name: String,
    at: Vec2,
    team: Option<Team>,
    tint: Option<Color>,
    scale: Option<f32>,
    #[serde(default)]
    altitude: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FogEntry {
    everywhere: Visibility,
    explored: Vec<Disc>,
    in_sight: Vec<Disc>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Disc {
    center: Vec2,
    radius: f32,
}

impl SceneFile {
    /// Whether a file is to be opened as a scene: it ends in `.json`, and is not one of Tiled's maps, which may too.
    pub fn is_named_by(path: &Path) -> bool {
        #[derive(Deserialize)]
        struct TiledMap {
            #[serde(rename = "layers")]
            _layers: serde::de::IgnoredAny,
        }
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            && !std::fs::read_to_string(path).is_ok_and(|text| json::parse::<TiledMap>(&text).is_ok())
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
        let text = std::fs::read_to_string(path)?;
        if let Some(version) = json::parse::<Header>(&text)?.version.filter(|&version| version != VERSION) {
            return Err(SceneFileFault::Version(version));
        }
        let document: Document = json::parse(&text)?;
        let beside = |name: &Path| path.with_file_name(name);
        let is_bundled =
            !beside(&document.map).exists() && map::bundled_names().any(|name| document.map == Path::new(name));
        let map_path = if is_bundled { document.map } else { beside(&document.map) };
        let Opened { map, caveats, .. } = map::open(&map_path, options).map_err(SceneFileFault::Map)?;
        let mut art = Art::bundled();
        for SheetEntry { file, options } in &document.sheets {
            art.load_with(beside(file), options).map_err(SceneFileFault::Sheet)?;
        }
        for (&texture, file) in &document.ground {
            art.load_ground(texture, beside(file)).map_err(SceneFileFault::Sheet)?;
        }

        let home = Camera::home(&map);
        let camera =
            Camera::new(document.camera.center.unwrap_or(home.center), document.camera.zoom.unwrap_or(home.zoom));
        let defaults = Scene::new(camera);
        let sprites = |entries: &[SpriteEntry]| {
            entries.iter().map(|entry| entry.resolve(&art, document.time)).collect::<Result<_, _>>()
        };
        let scene = Scene {
            time: document.time,
            plain: document.plain,
            literal_rings: document.literal_rings,
            fog: document.fog.map(|fog| fog.resolve(&map)).transpose()?,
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
        Ok(Self { map, art, scene, size: document.size, caveats })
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
        Ok(Sprite { team: self.team, tint, scale, altitude: self.altitude, ..plain })
    }
}

impl FogEntry {
    fn resolve(&self, map: &Map) -> Result<Fog, SceneError> {
        let mut fog = Fog::new(map, self.everywhere);
        let lists = [
            ("fog.explored", &self.explored, Visibility::Explored),
            ("fog.in_sight", &self.in_sight, Visibility::InSight),
        ];
        for (name, discs, state) in lists {
            validate::each(name, discs, |disc| validate::disc(disc.center, disc.radius))?;
            discs.iter().for_each(|disc| fog.reveal(disc.center, disc.radius, state));
        }
        Ok(fog)
    }
}
