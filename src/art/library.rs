//! The set of pictures that scenes refer to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, RgbaImage};

use super::ground::GroundArt;
use super::scenery::Scenery;
use super::sheet::Sheet;
use super::{
    Animation, ArtError, ArtFileError, GROUND_SIDE_TILES, GroundTexture, MAX_SHEET_SIDE, SheetOptions, SpriteId,
    SpriteImage, sheet,
};
use crate::map::Revision;

macro_rules! bundled {
    ($include:ident: $($name:literal),*) => { [$(($name, $include!(concat!("../../assets/sprites/", $name)))),*] };
}

const SHEETS: &[(&str, &str)] = &bundled!(include_str: "nature.json", "buildings.json", "units.json", "effects.json");
const IMAGES: &[(&str, &[u8])] = &bundled!(
    include_bytes: "nature.png", "buildings.png", "buildings-team.png", "units.png", "units-team.png", "effects.png"
);

/// Named sprites. A later sprite takes over an earlier one's name, which is how a game replaces the bundled scenery.
#[derive(Clone, Debug)]
pub struct Art {
    sprites: Vec<SpriteImage>,
    names: BTreeMap<String, SpriteId>,
    animations: BTreeMap<String, Animation>,
    ground: Arc<GroundArt>,
    scenery: Scenery,
    reach: f32,
    has_shadows: bool,
    revision: Revision,
}

impl Default for Art {
    fn default() -> Self {
        Self::empty()
    }
}

impl Art {
    /// No sprites. A map's trees and rocks are not drawn until sprites with their names are added.
    pub fn empty() -> Self {
        let (sprites, names, animations, scenery) = Default::default();
        Self {
            sprites,
            names,
            animations,
            ground: GroundArt::bundled(),
            scenery,
            reach: 0.0,
            has_shadows: false,
            revision: Revision::unique(),
        }
    }

    /// Ringfort's own units, buildings, scenery and effects.
    pub fn bundled() -> Self {
        let mut art = Self::empty();
        let load = |wanted: Option<&str>| {
            let (_, bytes) =
                IMAGES.iter().find(|(name, _)| Some(*name) == wanted).expect("bundled sheets name bundled images");
            sheet::decode_png(bytes)
        };
        for (_, json) in SHEETS {
            sheet::read(json, art.next_id(), &SheetOptions::default(), load)
                .and_then(|sheet| art.extend(sheet, ""))
                .expect("the bundled sheets are valid");
        }
        art
    }

    /// Adds the frames of a JSON sprite sheet, or a PNG as one sprite named after the file, without its extension.
    ///
    /// # Errors
    /// If a file is missing or wrong. Nothing is then added.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), ArtFileError> {
        self.load_with(path, &SheetOptions::default())
    }

    /// The same, with a scale, pivot or look of your choosing.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_with(&mut self, path: impl AsRef<Path>, options: &SheetOptions) -> Result<(), ArtFileError> {
        let path = path.as_ref();
        let sheet = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
            sheet::of_picture(name, open_png(path)?.into_rgba8(), options)
        } else {
            let json = crate::read_text(path).map_err(ArtError::Read).map_err(in_file(path))?;
            sheet::read(&json, self.next_id(), options, |name| open_image_of(path, name)).map_err(in_file(path))?
        };
        self.extend(sheet, &options.prefix).map_err(in_file(path))
    }

    /// Replaces a texture of the ground with a `picture` that repeats without a seam and covers `tiles` each way.
    ///
    /// `tiles` is rounded to a power of two. Alpha, if the picture has any, is a relief height about 128.
    ///
    /// # Errors
    /// If the picture is empty, or `tiles` is not from 0.25 to 8.
    pub fn set_ground(&mut self, texture: GroundTexture, picture: &RgbaImage, tiles: f32) -> Result<(), ArtError> {
        if picture.is_empty() || !(0.25..=GROUND_SIDE_TILES as f32).contains(&tiles) {
            return Err(ArtError::GroundSize);
        }
        self.ground = self.ground.with(texture, picture, tiles);
        Ok(())
    }

    /// The same from a PNG, at 32 of its pixels to a tile; one of 256 pixels or more covers 8 tiles.
    ///
    /// # Errors
    /// If the file is missing or wrong.
    pub fn load_ground(&mut self, texture: GroundTexture, path: impl AsRef<Path>) -> Result<(), ArtFileError> {
        let picture = open_png(path.as_ref())?.into_rgba8();
        let tiles = (picture.width() as f32 / 32.0).clamp(0.25, GROUND_SIDE_TILES as f32);
        self.set_ground(texture, &picture, tiles).map_err(in_file(path.as_ref()))
    }

    /// Adds one sprite.
    ///
    /// # Errors
    /// If its scale or pivot is absurd.
    pub fn add(&mut self, name: impl Into<String>, sprite: SpriteImage) -> Result<SpriteId, ArtError> {
        let id = self.next_id();
        self.extend(Sheet { sprites: vec![(name.into(), sprite)], animations: BTreeMap::new() }, "")?;
        Ok(id)
    }

    /// The sprite with this name.
    pub fn find(&self, name: &str) -> Option<SpriteId> {
        self.names.get(name).copied()
    }

    /// The sprites `name/0`, `name/1` and so on: the frames of an animation, or the looks of a kind of tree.
    pub fn sequence(&self, name: &str) -> Vec<SpriteId> {
        (0..).map_while(|index| self.find(&format!("{name}/{index}"))).collect()
    }

    /// The animation with this name: a tag of a sheet, or a run of its frames such as `walk_01.png`, `walk_02.png`.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.get(name)
    }

    /// The name of every animation, in order.
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.animations.keys().map(String::as_str)
    }

    /// The name of every sprite, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// The picture behind an id, unless the id is from a larger set of art.
    pub fn get(&self, id: SpriteId) -> Option<&SpriteImage> {
        self.sprites.get(id.0 as usize)
    }

    pub(crate) fn count(&self) -> usize {
        self.sprites.len()
    }

    pub(crate) fn ground(&self) -> &GroundArt {
        &self.ground
    }

    pub(crate) fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// How far any sprite reaches from its pivot, in tile widths.
    pub(crate) fn reach(&self) -> f32 {
        self.reach
    }

    pub(crate) fn has_shadows(&self) -> bool {
        self.has_shadows
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    fn next_id(&self) -> SpriteId {
        SpriteId(self.sprites.len() as u32)
    }

    fn extend(&mut self, Sheet { sprites, animations }: Sheet, prefix: &str) -> Result<(), ArtError> {
        let pivots = -(MAX_SHEET_SIDE as i32)..=2 * MAX_SHEET_SIDE as i32;
        for (name, sprite) in &sprites {
            if !(1.0..=4096.0).contains(&sprite.px_per_tile)
                || !sprite.pivot.to_array().iter().all(|at| pivots.contains(at))
            {
                return Err(ArtError::Placement(name.clone()));
            }
        }
        for (name, sprite) in sprites {
            self.reach = self.reach.max(sprite.reach());
            self.has_shadows |= sprite.shadow.is_some();
            self.names.insert(format!("{prefix}{name}"), self.next_id());
            self.sprites.push(sprite);
        }
        self.animations.extend(animations.into_iter().map(|(name, animation)| (format!("{prefix}{name}"), animation)));
        self.scenery = Scenery::new(self);
        self.revision = Revision::unique();
        Ok(())
    }
}

/// Exporters write the path that the image had on the artist's machine, so it is also sought beside its sheet.
fn open_image_of(sheet: &Path, name: Option<&str>) -> Result<DynamicImage, ArtError> {
    let name = name.map(|name| name.replace('\\', "/"));
    let stated = name.as_ref().map_or_else(|| sheet.with_extension("png"), |name| sheet.with_file_name(name));
    let beside = stated
        .file_name()
        .map(|name| sheet.with_file_name(name))
        .filter(|beside| !stated.is_file() && beside.is_file());
    open_png(&beside.unwrap_or(stated)).map_err(|error| ArtError::Image(Box::new(error)))
}

fn open_png(path: &Path) -> Result<DynamicImage, ArtFileError> {
    sheet::open_png(path).map_err(in_file(path))
}

fn in_file(path: &Path) -> impl Fn(ArtError) -> ArtFileError {
    move |cause| ArtFileError { path: path.to_owned(), cause }
}
