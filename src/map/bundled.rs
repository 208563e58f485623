//! The maps that are built into the library. `scripts/make-maps` makes their files.

/// The name of the bundled map to use when none is asked for.
pub const DEFAULT_MAP: &str = "ford";

const MAPS: [(&str, &[u8]); 4] = [
    (DEFAULT_MAP, include_bytes!("../../maps/ford.rfmap")),
    ("crossways", include_bytes!("../../maps/crossways.rfmap")),
    ("gauntlet", include_bytes!("../../maps/gauntlet.rfmap")),
    ("lakeland", include_bytes!("../../maps/lakeland.rfmap")),
];

/// The names that [`open`](super::open) takes in place of a file.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    MAPS.iter().map(|&(name, _)| name)
}

/// The `.rfmap` file of the bundled map called `name`.
pub(super) fn bundled_file(name: &str) -> Option<&'static [u8]> {
    MAPS.iter().find(|(bundled, _)| *bundled == name).map(|&(_, file)| file)
}
