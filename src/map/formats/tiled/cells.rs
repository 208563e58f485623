//! The cells of a tile layer, kept as the file has them until they are wanted.

use std::error::Error;
use std::io::Read;

use base64::Engine;
use glam::{IVec2, ivec2};

use super::TiledProblem;
use super::element::Element;
use crate::map::Rect;

pub(super) struct Cells {
    layer: String,
    is_base64: bool,
    compression: String,
    /// A layer of a finite map is one chunk.
    chunks: Vec<(Rect, String)>,
}

impl Cells {
    pub fn take_from(layer: &mut Element) -> Result<Self, TiledProblem> {
        let data = layer.children.extract_if(.., |child| child.name == "data").last().unwrap_or_default();
        let mut cells = Self {
            layer: layer.get("name").unwrap_or_default().into(),
            is_base64: data.get("encoding") == Some("base64"),
            compression: data.get("compression").unwrap_or_default().into(),
            chunks: Vec::new(),
        };
        if !data.text.trim().is_empty() {
            cells.chunks.push((area(layer)?, data.text));
        }
        for chunk in data.children {
            cells.chunks.push((area(&chunk)?, chunk.text));
        }
        ["width", "height"].iter().for_each(|side| layer.set(side, 0));
        Ok(cells)
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.chunks.iter().map(|&(area, _)| area)
    }

    /// Visits each cell that is not empty, with its tile's id and flags.
    pub fn each(&self, mut visit: impl FnMut(IVec2, u32) -> Result<(), TiledProblem>) -> Result<(), TiledProblem> {
        for (area, text) in &self.chunks {
            let ids = self.decode(text, area.size().as_u64vec2().element_product());
            let ids =
                ids.map_err(|cause| TiledProblem::Layer { layer: self.layer.clone(), cause: cause.to_string() })?;
            area.cells().zip(ids).filter(|&(_, id)| id != 0).try_for_each(|(cell, id)| visit(cell, id))?;
        }
        Ok(())
    }

    fn decode(&self, text: &str, count: u64) -> Result<Vec<u32>, Box<dyn Error>> {
        let ids: Vec<u32> = if self.is_base64 {
            let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text)
                .map_err(|cause| format!("its base64 is damaged: {cause}"))?;
            let unpacker: Box<dyn Read> = match self.compression.as_str() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
                other => return Err(format!("its compression is `{other}`, and must be zlib, gzip or zstd").into()),
            };
            let mut bytes = Vec::new();
            unpacker
                .take((count + 1) * 4)
                .read_to_end(&mut bytes)
                .map_err(|cause| format!("it does not unpack: {cause}"))?;
            bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
        } else {
            let id = |id: &str| id.parse().map_err(|_| format!("`{id:.20}` is not a tile's number"));
            text.split(',').map(str::trim_ascii).filter(|id| !id.is_empty()).map(id).collect::<Result<_, _>>()?
        };
        match ids.len() as u64 {
            found if found > count => {
                Err(format!("it holds more than the {count} cells that its size calls for").into())
            }
            found if found < count => Err(format!("it holds {found} cells, and its size calls for {count}").into()),
            _ => Ok(ids),
        }
    }
}

fn area(element: &Element) -> Result<Rect, TiledProblem> {
    let pair = |x, y| Ok::<_, TiledProblem>(ivec2(element.number(x)?, element.number(y)?));
    let (min, size) = (pair("x", "y")?, pair("width", "height")?);
    if [min, size].iter().any(|pair| pair.clamp(IVec2::splat(-1 << 20), IVec2::splat(1 << 20)) != *pair) {
        return Err(TiledProblem::Invalid(format!(
            "a {} of {}x{} cells at {},{} is far past any map",
            element.name, size.x, size.y, min.x, min.y
        )));
    }
    Ok(Rect::new(min, min + size))
}
