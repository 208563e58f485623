//! The set of pictures that scenes refer to.

use std::collections::BTreeMap;
use std::path::Path;

use image::DynamicImage;

use super::scenery::Scenery;
use super::{ArtError, ArtFileError, MAX_SHEET_SIDE, SpriteId, SpriteImage, sheet};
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
        let (sprites, names, scenery) = Default::default();
        Self { sprites, names, scenery, reach: 0.0, has_shadows: false, revision: Revision::unique() }
    }

    /// Ringfort's own units, buildings, scenery and effects.
    pub fn bundled() -> Self {
        let mut art = Self::empty();
        let load = |wanted: &str| {
            let (_, bytes) =
                IMAGES.iter().find(|(name, _)| *name == wanted).expect("bundled sheets name bundled images");
            sheet::decode_png(bytes)
        };
        for (_, json) in SHEETS {
            art.add_sheet(json, load).expect("the bundled sheets are valid");
        }
        art
    }

    /// Adds the frames of a JSON sprite sheet, or a PNG as one sprite named after the file, without its extension.
    ///
    /// # Errors
    /// If a file is missing or wrong. Nothing is then added.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), ArtFileError> {
        let path = path.as_ref();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            let sprite = SpriteImage::new(open_png(path)?.into_rgba8());
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            return self.add(name, sprite).map(drop).map_err(in_file(path));
        }
        let json = std::fs::read_to_string(path).map_err(ArtError::Read).map_err(in_file(path))?;
        let load = |name: &str| open_png(&path.with_file_name(name)).map_err(|error| ArtError::Image(Box::new(error)));
        self.add_sheet(&json, load).map_err(in_file(path))
    }

    /// Adds one sprite.
    ///
    /// # Errors
    /// If its scale or pivot is absurd.
    pub fn add(&mut self, name: impl Into<String>, sprite: SpriteImage) -> Result<SpriteId, ArtError> {
        let id = self.next_id();
        self.extend(vec![(name.into(), sprite)])?;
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

    /// Every name, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// The picture behind an id, unless the id is from a larger set of art.
    pub fn get(&self, id: SpriteId) -> Option<&SpriteImage> {
        self.sprites.get(id.0 as usize)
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

    fn add_sheet(&mut self, json: &str, load: impl Fn(&str) -> Result<DynamicImage, ArtError>) -> Result<(), ArtError> {
        self.extend(sheet::read(json, self.next_id(), load)?)
    }

    fn extend(&mut self, sprites: Vec<(String, SpriteImage)>) -> Result<(), ArtError> {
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
            self.names.insert(name, self.next_id());
            self.sprites.push(sprite);
        }
        self.scenery = Scenery::new(self);
        self.revision = Revision::unique();
        Ok(())
    }
}

fn open_png(path: &Path) -> Result<DynamicImage, ArtFileError> {
    std::fs::read(path).map_err(ArtError::Read).and_then(|bytes| sheet::decode_png(&bytes)).map_err(in_file(path))
}

fn in_file(path: &Path) -> impl Fn(ArtError) -> ArtFileError {
    move |cause| ArtFileError { path: path.to_owned(), cause }
}
