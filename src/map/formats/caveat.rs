//! What a file holds that Ringfort does not draw as its maker did.

use std::fmt;

/// One kind of thing in a map file that is left out or drawn differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Caveat {
    Parallax,
    BlendModes,
    Text,
    EmbeddedImages,
    UnknownTiles,
    Property(&'static str),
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
            Self::UnknownTiles => "tiles that no tileset has",
            Self::Property(name) => return write!(formatter, "a `{name}` property whose value cannot be used"),
            Self::LavaAndChasms => "lava and chasms (shown as rock)",
            Self::Masonry => "bridges and walls (shown as roads and boulders)",
        })
    }
}
