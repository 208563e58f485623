//! Opening and saving map files.

mod caveat;
mod error;
mod field;
mod heightmap;
mod kam;
mod limits;
mod mask;
mod movingai;
mod options;
mod rfmap;
mod tiled;

use std::io::{self, BufRead, BufReader, Cursor, Seek, SeekFrom};
use std::path::Path;

pub use self::caveat::Caveat;
pub use self::error::{FileError, FileProblem};
pub use self::field::LeftOut;
pub use self::mask::apply_mask;
pub use self::options::ImportOptions;
pub use self::tiled::{TiledGrid, TiledObject, TiledProblem};
use super::Map;
use super::bundled::bundled_file;

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Ringfort's own, which holds everything.
    Rfmap,
    /// A material and a height for each tile.
    Field,
    /// A grid of letters from the Moving AI pathfinding benchmarks.
    MovingAi,
    /// A grey PNG with a pixel for each tile corner.
    Heightmap,
    /// A map made in the Tiled editor, as XML or JSON.
    Tiled,
    /// A map of Knights and Merchants or its Remake.
    Kam,
}

impl Format {
    /// A short lower-case name, for scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rfmap => "rfmap",
            Self::Field => "field",
            Self::MovingAi => "movingai",
            Self::Heightmap => "heightmap",
            Self::Tiled => "tiled",
            Self::Kam => "kam",
        }
    }

    fn from_header(start: &[u8]) -> Option<Self> {
        if start.starts_with(rfmap::MAGIC) {
            Some(Self::Rfmap)
        } else if start.starts_with(heightmap::MAGIC) {
            Some(Self::Heightmap)
        } else {
            let text = crate::input::decode_lossy(start);
            tiled::has_header(&text).then_some(Self::Tiled).or(movingai::has_header(&text).then_some(Self::MovingAi))
        }
    }

    fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "rfmap" => Some(Self::Rfmap),
            "field" => Some(Self::Field),
            "map" => Some(Self::MovingAi),
            "png" => Some(Self::Heightmap),
            "tmx" | "tmj" | "json" | "xml" | "tsj" => Some(Self::Tiled),
            _ => None,
        }
    }
}

/// What [`open`] found.
#[derive(Debug)]
pub struct Opened {
    /// The map, dressed if its format holds only heights or obstacles.
    pub map: Map,
    /// The kind of file that it came from.
    pub format: Format,
    /// What the file holds that is not drawn as it was meant, each kind once.
    pub caveats: Vec<Caveat>,
    /// For a Tiled map, which tile each of its cells became.
    pub tiled_grid: Option<TiledGrid>,
    /// For a Tiled map, all its objects. A saved map does not keep them.
    pub tiled_objects: Vec<TiledObject>,
}

impl Opened {
    fn new(map: Map, format: Format, mut caveats: Vec<Caveat>) -> Self {
        caveats.sort_unstable();
        caveats.dedup();
        Self { map, format, caveats, tiled_grid: None, tiled_objects: Vec::new() }
    }
}

/// What [`save`] did.
#[derive(Debug, Default)]
pub struct Saved {
    /// What the map has and the file cannot hold. Always empty for `.rfmap`.
    pub left_out: Vec<LeftOut>,
}

/// Opens a map file of any [`Format`] or, where there is no such file, the bundled map of that name.
///
/// The format is told by the file's header or, failing that, by its extension.
///
/// # Errors
/// If an option is out of range, or the file is missing, cut off, damaged, too large or not a map.
pub fn open(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Opened, FileError> {
    let path = path.as_ref();
    find_and_read(path, options).map_err(|problem| FileError::Open { path: path.into(), problem })
}

/// Saves a map as `.rfmap` or `.field`, by the extension. A failure leaves any older file as it was.
///
/// # Errors
/// If the extension is neither, the map is past a limit, the file cannot be written, or a newer Ringfort wrote the one
/// that is there.
pub fn save(map: &Map, path: impl AsRef<Path>) -> Result<Saved, FileError> {
    let path = path.as_ref();
    write(map, path).map_err(|problem| FileError::Save { path: path.into(), problem })
}

/// A map as the bytes of a `.rfmap`, to go inside another file.
pub(crate) fn to_rfmap(map: &Map) -> Result<Vec<u8>, FileProblem> {
    let mut file = Cursor::new(Vec::new());
    rfmap::write(map, &mut file).map(|()| file.into_inner())
}

pub(crate) fn from_rfmap(bytes: &[u8]) -> Result<Map, FileProblem> {
    rfmap::read(Cursor::new(bytes), bytes.len() as u64)
}

fn find_and_read(path: &Path, options: &ImportOptions) -> Result<Opened, FileProblem> {
    options.validate()?;
    if let Some(file) = path.to_str().and_then(bundled_file)
        && !path.is_file()
    {
        return read(Cursor::new(file), path, options);
    }
    let is_bare_name = path.extension().is_none() && path.components().count() <= 1;
    match crate::input::open(path) {
        Ok(file) => read(BufReader::new(file), path, options),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        Err(_) if is_bare_name => Err(FileProblem::UnknownName),
        Err(_) => Err(FileProblem::Missing),
    }
}

fn read(mut file: impl BufRead + Seek, path: &Path, options: &ImportOptions) -> Result<Opened, FileProblem> {
    let length = file.seek(SeekFrom::End(0))?;
    if length == 0 {
        return Err(FileProblem::Empty);
    }
    file.rewind()?;
    let format = Format::from_header(file.fill_buf()?).or_else(|| Format::from_extension(path));
    let format = format.ok_or(FileProblem::UnknownFormat)?;
    let map = match format {
        Format::Rfmap => rfmap::read(file, length)?,
        Format::Field => field::read(file, length)?,
        Format::Tiled => return tiled::read(path),
        // The two share an extension.
        Format::MovingAi | Format::Kam if kam::has_header(file.fill_buf()?) => return kam::read(file, length),
        Format::MovingAi | Format::Kam => movingai::read(path)?,
        Format::Heightmap => heightmap::read(file, options)?,
    };
    Ok(Opened::new(map, format, Vec::new()))
}

fn write(map: &Map, path: &Path) -> Result<Saved, FileProblem> {
    let format = Format::from_extension(path).filter(|format| matches!(format, Format::Rfmap | Format::Field));
    let format = format.ok_or(FileProblem::NotSavable)?;
    rfmap::check_replaceable(path)?;
    let mut file = crate::file::replacing(path)?;
    let left_out = if format == Format::Rfmap {
        rfmap::write(map, file.as_file_mut()).map(|()| Vec::new())?
    } else {
        field::write(map, file.as_file_mut()).map(|()| field::left_out(map))?
    };
    file.commit()?;
    Ok(Saved { left_out })
}

/// Fails unless a file is as long as its header says. This comes before anything large is allocated.
fn check_length(found: u64, stated: u64) -> Result<(), FileProblem> {
    match found.cmp(&stated) {
        std::cmp::Ordering::Less => Err(FileProblem::TooShort { found, stated }),
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(FileProblem::TooLong { found, stated }),
    }
}

fn read_bytes<const N: usize>(file: &mut impl io::Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}
