//! What a file holds that Ringfort does not draw as its maker did.

use std::fmt;

/// One kind of thing in a map file that is left out or drawn differently.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Caveat {
    Parallax,
    BlendModes,
    Text,
    EmbeddedImages,
    UnknownTiles,
    Property { name: &'static str, value: String, wanted: &'static str },
    LavaAndChasms,
    Masonry,
}

impl fmt::Display for Caveat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Parallax => "parallax (all layers scroll together)",
            Self::BlendModes => "blend modes (layers are blended normally)",
            Self::Text => "text objects",
            Self::EmbeddedImages => "images embedded in the file",
            Self::UnknownTiles => "tiles that lie past the end of their tileset's image (has it shrunk?)",
            Self::Property { name, value, wanted } => {
                return write!(formatter, "a `{name}` property of {value:?} (it must be {wanted})");
            }
            Self::LavaAndChasms => "lava and chasms (shown as rock)",
            Self::Masonry => "bridges and walls (shown as roads and boulders)",
        })
    }
}
