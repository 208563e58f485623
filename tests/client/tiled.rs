//! Plain pictures of Tiled maps, against those of Tiled's own `tmxrasterizer`.

use std::path::Path;
use std::process::Command;

use image::{Pixel, Rgba, RgbaImage, imageops};
use rand::{RngExt, SeedableRng};

use crate::real_files::real_files;
use crate::support::*;

fn tool(name: &str, folder: &Folder) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder.path("")).env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path(""));
    command
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// Tiled 1.8 knows nothing of tiles that are part of an image, so each is given an image of its own.
fn with_parts_cut_out(map: &Path, exported: &str, folder: &Folder) -> String {
    let Ok(tileset) = std::fs::read_to_string(map.with_extension("tsx")) else { return exported.into() };
    let mut exported = exported.to_owned();
    for tile in tileset.split("<tile ").skip(1).map(|tile| format!(" {tile}")) {
        let number = |name| attribute(&tile, name)?.parse().ok();
        let [Some(id), Some(x), Some(y), Some(width), Some(height)] = ["id", "x", "y", "width", "height"].map(number)
        else {
            continue;
        };
        let sheet = image::open(map.with_file_name(attribute(&tile, "source").unwrap())).unwrap();
        sheet.crop_imm(x, y, width, height).save(folder.path(&format!("{id}.png"))).unwrap();
        let start = exported.find(&format!("<tile id=\"{id}\"")).unwrap();
        let image = start + exported[start..].find("<image").unwrap();
        exported.replace_range(
            image..image + exported[image..].find("/>").unwrap(),
            &format!("<image source=\"{id}.png\""),
        );
    }
    exported
}

/// What Tiled draws, with shapes hidden. Its rasteriser cannot read templates, so they are written out first.
fn oracle(map: &Path, folder: &Folder) -> RgbaImage {
    succeed(
        tool("tiled", folder)
            .args(["--export-map", "--detach-templates", "--embed-tilesets", "tmx"])
            .arg(map)
            .arg("whole.tmx"),
    );
    let exported = with_parts_cut_out(map, &std::fs::read_to_string(folder.path("whole.tmx")).unwrap(), folder);
    let hide_shape = |line: &str| match line.contains(" gid=") || line.contains(" visible=") {
        true => line.to_owned(),
        false => line.replace("<object ", "<object visible=\"0\" "),
    };
    folder.write("whole.tmx", exported.lines().map(hide_shape).collect::<String>());
    succeed(tool("tmxrasterizer", folder).args(["whole.tmx", "tiled.png"]));
    folder.picture("tiled.png")
}

#[track_caller]
fn assert_matches_tiled(map: &Path) {
    let folder = Folder::new();
    succeed(folder.command("render --whole-map --plain -o ours.png").arg(map));
    let (ours, theirs) = (folder.picture("ours.png"), oracle(map, &folder));
    assert_eq!(ours.dimensions(), theirs.dimensions(), "{}", map.display());
    let agrees = |(ours, theirs): &(&Rgba<u8>, &Rgba<u8>)| {
        let over_black = theirs.map_without_alpha(|channel| (u32::from(channel) * u32::from(theirs[3]) / 255) as u8);
        ours == theirs || (0..3).all(|channel| ours[channel].abs_diff(over_black[channel]) <= 4)
    };
    let share = ours.pixels().zip(theirs.pixels()).filter(agrees).count() as f64 / ours.pixels().len() as f64;
    println!("{:.2}% {}", share * 100.0, map.display());
    assert!(share >= 0.99, "{} matches on only {share} of its pixels", map.display());
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA and Tiled"]
fn every_real_map_matches_tiled_or_is_named_as_hexagonal() {
    for path in real_files("tiled", &["tmx", "tmj", "json"]) {
        let text = std::fs::read_to_string(&path).unwrap();
        if text.contains("\"hexagonal\"") {
            assert_failed(Folder::new().command("info").arg(&path).output().unwrap(), &["hexagonal"]);
        } else if !path.ends_with("tileset.json") {
            assert_matches_tiled(&path);
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn random_maps_match_tiled_in_every_orientation() {
    let folder = Folder::new();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/assets");
    std::fs::copy(assets.join("tree.png"), folder.path("tree.png")).unwrap();
    let tiles = image::open(assets.join("farm-tiles.png")).unwrap().into_rgba8();
    let mut spaced = RgbaImage::from_pixel(150, 40, Rgba([255, 0, 255, 255]));
    for (x, y) in (0..16).map(|id| (id % 8, id / 8)) {
        imageops::overlay(
            &mut spaced,
            &*imageops::crop_imm(&tiles, x * 16, y * 16, 16, 16),
            (3 + x * 18).into(),
            (3 + y * 18).into(),
        );
    }
    spaced.save(folder.path("spaced.png")).unwrap();

    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let orders = ["right-down", "left-up", "right-up"].map(|order| format!(r#""orthogonal" renderorder="{order}""#));
    let staggers = [["x", "odd"], ["x", "even"], ["y", "odd"], ["y", "even"]]
        .map(|[axis, index]| format!(r#""staggered" staggeraxis="{axis}" staggerindex="{index}""#));
    for orientation in orders.iter().chain(&staggers).chain([&r#""isometric""#.into()]) {
        // Tiled 1.8 puts the picture of an infinite isometric map in the wrong place, unless it begins at 0,0.
        let corner = if orientation.contains("isometric") { 0 } else { 16 };
        for infinite in [0, 1] {
            let mut data = |chance: f64| {
                let id = |_| {
                    if rng.random_bool(chance) {
                        rng.random_range(1..=17_u32) | rng.random_range(0..8) << 29
                    } else {
                        0
                    }
                };
                let cells = Vec::from_iter((0..256).map(id).map(|id| id.to_string())).join(",");
                let chunk = format!(r#"<chunk x="{}" y="{corner}" width="16" height="16">{cells}</chunk>"#, -corner);
                format!(r#"<data encoding="csv">{}</data>"#, if infinite == 1 { chunk } else { cells })
            };
            let (ground, upper, y) = (data(0.9), data(0.2), 60 + infinite * 200);
            let text = format!(
                r##"<map version="1.8" orientation={orientation} width="16" height="16" tilewidth="24" tileheight="12" infinite="{infinite}">
                <tileset firstgid="1" name="a" tilewidth="16" tileheight="16" margin="3" spacing="2" tilecount="16" columns="8">
                 <tileoffset x="2" y="-3"/><image source="spaced.png" trans="ff00ff" width="150" height="40"/></tileset>
                <tileset firstgid="17" name="b" tilewidth="32" tileheight="44" tilecount="1" columns="0"><tile id="0"><image source="tree.png"/></tile></tileset>
                <layer name="g" width="16" height="16">{ground}</layer>
                <group offsetx="-5" offsety="7" opacity="0.8" tintcolor="#ff8040">
                 <layer name="u" width="16" height="16" offsetx="2" opacity="0.7">{upper}</layer>
                 <imagelayer name="i" offsetx="40" offsety="30"><image source="tree.png"/></imagelayer></group>
                <objectgroup name="o"><object id="1" gid="17" x="72" y="{y}" width="64" height="66"/>
                 <object id="2" gid="2147483665" x="96" y="{y}" width="32" height="44" rotation="90"/>
                 <object id="3" gid="5" x="-48" y="{y}" width="16" height="16"/></objectgroup></map>"##
            );
            let name = format!("{} {infinite}.tmx", orientation.replace('"', ""));
            folder.write(&name, text);
            assert_matches_tiled(&folder.path(&name));
        }
    }
}
