//! Reads a map and the tilesets and templates that it names, and hands them to the `tiled` crate.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cells::Cells;
use super::element::Element;
use super::{TiledProblem, json};
use crate::input::{Allowance, TEXT_BYTES, read_text};
use crate::map::Caveat;

pub(super) struct Gathered {
    /// Its tile layers are empty, and the id of each is its index in `cells`.
    pub map: tiled::Map,
    pub cells: Vec<Cells>,
    /// The id of the first tile of each of the map's tilesets.
    pub first_ids: Vec<u32>,
    pub caveats: Vec<Caveat>,
}

struct Gatherer {
    /// Mended XML, by the path that the crate will ask for.
    files: BTreeMap<PathBuf, Arc<[u8]>>,
    /// Of all files together.
    text_bytes: Allowance,
    cells: Vec<Cells>,
    caveats: Vec<Caveat>,
}

pub(super) fn gather(path: &Path) -> Result<Gathered, TiledProblem> {
    let (files, cells, caveats) = Default::default();
    let mut gatherer = Gatherer { files, text_bytes: TEXT_BYTES.allowance(), cells, caveats };
    let root = gatherer.add_file(path, "map")?;
    let tilesets = root.children.iter().filter(|child| child.name == "tileset");
    let first_ids = tilesets.map(|tileset| tileset.number("firstgid")).collect::<Result<_, _>>()?;
    let map = gatherer.loader().load_tmx_map(path).map_err(TiledProblem::invalid)?;
    Ok(Gathered { map, cells: gatherer.cells, first_ids, caveats: gatherer.caveats })
}

impl Gatherer {
    fn loader(&self) -> tiled::Loader<tiled::DefaultResourceCache, impl tiled::ResourceReader> {
        tiled::Loader::with_reader(|path: &Path| {
            self.files.get(path).cloned().map(Cursor::new).ok_or(io::Error::from(io::ErrorKind::NotFound))
        })
    }

    fn add_file(&mut self, path: &Path, kind: &'static str) -> Result<Element, TiledProblem> {
        let text = read_text(path).map_err(TiledProblem::Read)?;
        self.text_bytes.spend(text.len() as u64)?;
        let mut root = match text.trim_start().chars().next() {
            Some('<') => Element::from_xml(&text)?,
            Some('{') => json::read(&text)?,
            _ => return Err(TiledProblem::NotMarkup),
        };
        match root.name.as_str() {
            found if found == kind => self.mend(&mut root, path, kind)?,
            "tileset" | "template" if kind == "map" => return Err(TiledProblem::NotAMap(root.name)),
            _ => return Err(TiledProblem::NotA(kind)),
        }
        self.files.insert(path.into(), root.to_xml().into_bytes().into());
        Ok(root)
    }

    /// Adds the file that `attribute` names, if there is one.
    fn follow(
        &mut self,
        element: &Element,
        attribute: &str,
        kind: &'static str,
        file: &Path,
    ) -> Result<(), TiledProblem> {
        let Some(path) = element.get(attribute).map(|name| file.with_file_name(name)) else { return Ok(()) };
        if let Some(text) = self.files.get(&path) {
            // Each object gets a copy of what its template holds.
            return Ok(self.text_bytes.spend(if kind == "template" { text.len() as u64 } else { 0 })?);
        }
        let mut add = || {
            self.add_file(&path, kind)?;
            // Read on its own first, or the crate's complaint would seem to be about the map.
            let tileset = (kind == "tileset").then(|| self.loader().load_tsx_tileset(&path));
            tileset.transpose().map(drop).map_err(TiledProblem::invalid)
        };
        add().map_err(|cause| match cause {
            named @ TiledProblem::Named { .. } => named,
            cause => TiledProblem::Named { kind, path, named_by: file.into(), cause: cause.to_string() },
        })
    }

    /// `kind` is that of the `file` that holds `element`.
    fn mend(&mut self, element: &mut Element, file: &Path, kind: &str) -> Result<(), TiledProblem> {
        for attribute in ["source", "template"] {
            element.attributes.entry(attribute.into()).and_modify(|path| *path = path.replace('\\', "/"));
        }
        // Only maps name templates and tilesets never name others, so no chain of files can loop.
        element.attributes.retain(|name, value| match name.as_str() {
            // Tiled ignores any other spelling of these.
            "tintcolor" | "backgroundcolor" => value.starts_with('#'),
            "template" => kind == "map",
            "source" => kind != "tileset" || element.name == "image",
            name => is_plain(name),
        });
        if let Some(class) = element.attributes.remove("class") {
            element.set("type", class);
        }
        element.children.retain(|child| self.is_wanted(child, &element.name));
        match element.name.as_str() {
            "map" => element.set("version", "1"),
            "tileset" if element.get("source").is_some() => self.follow(element, "source", "tileset", file)?,
            // Real files leave these out or let them go stale, so images are measured instead.
            "tileset" => ["tilecount", "columns"].iter().for_each(|count| element.set(count, 0)),
            "image" => ["width", "height"].iter().for_each(|side| element.set(side, 0)),
            "object" => self.follow(element, "template", "template", file)?,
            // Read as text, an odd value is refused by name, and only if it is needed.
            "property" => {
                let (kind, value) = (element.get("type").unwrap_or_default(), element.get("value").unwrap_or_default());
                let is_true_to_type = match kind {
                    "bool" => value.parse::<bool>().is_ok(),
                    "int" => value.parse::<i32>().is_ok(),
                    _ => kind == "float" && value.parse::<f32>().is_ok(),
                };
                element.attributes.retain(|name, _| is_true_to_type || name != "type");
            }
            "layer" => {
                let cells = Cells::take_from(element)?;
                element.set("id", self.cells.len());
                self.cells.push(cells);
            }
            _ => {}
        }
        element.children.iter_mut().try_for_each(|child| self.mend(child, file, kind))
    }

    /// Leaves out what plays no part here, so that it cannot stop a map from opening.
    fn is_wanted(&mut self, element: &Element, parent: &str) -> bool {
        match element.name.as_str() {
            "wangsets" => false,
            "objectgroup" => parent != "tile",
            "property" => !matches!(element.get("type"), Some("class" | "list")),
            "image" if !element.children.is_empty() => {
                self.caveats.push(Caveat::EmbeddedImages);
                false
            }
            "image" => element.get("source").is_some_and(|source| !source.is_empty()),
            name => is_plain(name),
        }
    }
}

/// All of Tiled's own names are. The crate would read `x:layer` as a layer that was never mended, and a JSON file's
/// names as markup.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}
