//! Bakes Ringfort's art from procedural models. `docs/art.md` is the manual.

mod buildings;
mod effects;
mod ground;
mod icons;
mod model;
mod nature;
mod palette;
mod picture;
mod png;
mod random;
mod render;
mod sheet;
mod sprite;
mod units;

use anyhow::{Result, bail, ensure};
use sprite::Sprite;
use std::{env, fs, path::Path, time::Instant};

const USAGE: &str = "usage: ringfort-baker [ground|nature|buildings|units|effects]...
       ringfort-baker --preview FOLDER NAME_PREFIX...";

type Catalogue = fn() -> Vec<Sprite>;

const GROUND: &str = "ground";
const SHEETS: [(&str, Catalogue); 4] = [
    ("nature", nature::sprites),
    ("buildings", buildings::sprites),
    ("units", units::sprites),
    ("effects", effects::sprites),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        [] => [GROUND].into_iter().chain(SHEETS.map(|(name, _)| name)).try_for_each(rebuild),
        ["--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["--preview", folder, prefixes @ ..] => preview(Path::new(folder), prefixes),
        names => names.iter().copied().try_for_each(rebuild),
    }
}

fn rebuild(name: &str) -> Result<()> {
    let (assets, start) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), Instant::now());
    let folder = |name| fs::create_dir_all(assets.join(name)).map(|()| assets.join(name));
    match SHEETS.iter().find(|sheet| sheet.0 == name) {
        Some((_, sprites)) => sheet::write(&folder("sprites")?, name, &sprites())?,
        None if name == GROUND => ground::write(&folder(GROUND)?)?,
        None => bail!("there is no sheet called `{name}`\n{USAGE}"),
    }
    println!("{name}: {:.1} s", start.elapsed().as_secs_f32());
    Ok(())
}

/// Bakes a few sprites into a sheet of their own, leaving the real ones alone.
fn preview(folder: &Path, prefixes: &[&str]) -> Result<()> {
    let wanted = |sprite: &Sprite| prefixes.iter().any(|prefix| sprite.name.starts_with(prefix));
    let sprites: Vec<_> = SHEETS.iter().flat_map(|(_, sprites)| sprites()).filter(wanted).collect();
    ensure!(!sprites.is_empty(), "no sprite's name starts with any of {prefixes:?}\n{USAGE}");
    fs::create_dir_all(folder)?;
    sheet::write(folder, "preview", &sprites)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn names_are_unique_and_icons_are_in_the_same_sheet() {
        for (_, sprites) in SHEETS {
            let (sprites, mut names) = (sprites(), BTreeSet::new());
            for name in sprites.iter().flat_map(|sprite| sprite.alias.iter().chain([&sprite.name])) {
                assert!(names.insert(name), "{name} is used twice");
            }
            for icon in sprites.iter().flat_map(|sprite| &sprite.traits.icon) {
                assert!(names.contains(icon), "{icon} is missing");
            }
        }
    }
}
