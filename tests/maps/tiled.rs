//! Tiled maps: encodings, grids, properties and bad files. `tests/client` compares their pictures with Tiled's own.

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{ivec2, vec2};
use ringfort::map::{self, Access, Caveat, Level, Opened, Rect, Water};

use crate::support::{open, save};

const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;

fn tmx(attributes: &str, body: &str) -> String {
    let orientation = if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(
        "<?xml version=\"1.0\"?>\n<map {orientation} width=\"3\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{body}\n</map>"
    )
}

fn layer(name: &str, inner: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{inner}<data encoding="csv">{cells}</data></layer>"#)
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let data =
        format!(r#"<data encoding="base64" compression="{compression}">{}</data>"#, BASE64_STANDARD.encode(bytes));
    tmx("", &format!(r#"{TILESET}<layer name="g" width="3" height="2">{data}</layer>"#))
}

fn examples() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets"))
}

/// Opens the first of some files, which lie beside `tiles.png` in a folder with an awkward name.
fn open_all(files: &[(&str, &str)]) -> Result<Opened, String> {
    let folder = tempfile::Builder::new().prefix("cartes d'été ").tempdir().unwrap();
    std::fs::copy(examples().join("farm-tiles.png"), folder.path().join("tiles.png")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    map::open(folder.path().join(files[0].0), &Default::default()).map_err(|error| error.to_string())
}

fn opened(text: &str) -> Opened {
    open_all(&[("map.tmx", text)]).unwrap()
}

#[test]
fn every_encoding_and_both_forms_give_the_same_map_however_they_were_saved() {
    let ids = [1, 0, 2, 0x8000_0003, 0x2000_0004_u32, 5];
    let (bytes, list) = (ids.map(u32::to_le_bytes).concat(), ids.map(|id| id.to_string()).join(",\n"));
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(vec![], Default::default()),
        flate2::write::GzEncoder::new(vec![], Default::default()),
    );
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let csv = tmx("", &format!("{TILESET}{}", layer("g", "", &list)));
    let elements = ids.map(|id| if id == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{id}"/>"#) }).concat();
    let json = |tileset: &str, data: String| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
            "layers": [{{"type": "tilelayer", "name": "g", "width": 3, "height": 2, {data}}}], "tilesets": [{{"firstgid": 1, {tileset}}}]}}"#
        )
    };
    let json_tileset = r#""image": "tiles.png", "imagewidth": 7, "tilewidth": 16, "tileheight": 16"#;
    let forms = [
        ("map.tmx", packed("", &bytes)),
        ("map.tmx", packed("zlib", &zlib.finish().unwrap())),
        ("map.tmx", packed("gzip", &gzip.finish().unwrap())),
        ("map.tmx", packed("zstd", &zstd::encode_all(&bytes[..], 1).unwrap())),
        ("map.xml", csv.replace(&format!(r#" encoding="csv">{list}"#), &format!(">{elements}"))),
        ("MAP.TMX", format!("\u{feff}{}", csv.replace('\n', "\r\n"))),
        ("map.tmx", csv.replace(TILESET, r#"<tileset firstgid="1" source=".\set.tsj"></tileset>"#)),
        ("map.tmj", json(json_tileset, format!(r#""data": [{list}]"#))),
        (
            "MAP.JSON",
            format!(
                "\u{feff}{}",
                json(
                    r#""source": "my set.xml""#,
                    format!(r#""encoding": "base64", "data": "{}""#, BASE64_STANDARD.encode(&bytes))
                )
            ),
        ),
    ];
    let expected = opened(&csv).map;
    assert_eq!(expected.tile_layers().pictures.len(), 5);
    for (name, text) in forms {
        let found =
            open_all(&[(name, &text), ("my set.xml", TILESET), ("set.tsj", &format!("{{{json_tileset}}}"))]).unwrap();
        assert!(found.map == expected && found.caveats.is_empty() && found.format.name() == "tiled", "{text}");
    }
}

#[test]
fn staggered_cells_and_tiles_convert_both_ways_and_the_corners_are_blocked() {
    for (axis, index) in [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")] {
        let attributes = format!(r#"orientation="staggered" staggeraxis="{axis}" staggerindex="{index}""#);
        let Opened { map, tiled_grid, .. } =
            opened(&tmx(&attributes, &format!("{TILESET}{}", layer("g", "", "1,1,1,1,1,1"))));
        let grid = tiled_grid.unwrap();
        for cell in Rect::new(ivec2(0, 0), ivec2(3, 2)).cells() {
            assert_eq!(grid.cell_of(grid.tile_of(cell)), Some(cell));
            let shifted = |number: i32| f32::from(number % 2 == i32::from(index == "odd")) * 8.0;
            let corner = match axis {
                "y" => vec2(cell.x as f32 * 16.0 + shifted(cell.y), cell.y as f32 * 8.0),
                _ => vec2(cell.x as f32 * 8.0, cell.y as f32 * 16.0 + shifted(cell.x)),
            };
            assert_eq!(grid.ground_of(corner + 8.0), grid.tile_of(cell).as_vec2() + 0.5);
        }
        for tile in map.bounds().cells() {
            assert_eq!(map.tiles()[tile].access == Access::Open, grid.cell_of(tile).is_some());
        }
    }
}

#[test]
fn properties_and_names_carry_what_tiled_lacks() {
    let tileset = TILESET
        .replace("</tileset>", &format!(r#"<tile id="1">{}</tile></tileset>"#, property("Blocked", "bool", "false")));
    let body = [
        tileset,
        layer("ground", &property("height", "float", "2"), "1,1,1,1,1,1"),
        layer("Collision", "", "1,1,32,0,0,0"),
        layer("bridge", "", "0,2,0,0,0,0"),
        layer("No build", "", "1,0,0,1,0,0"),
        layer("trees", &property("draw", "string", "sorted"), "0,0,0,0,0,1"),
        layer("birds", &property("blocks_sight", "int", "1"), "0,0,0,0,1,0"),
        format!(
            r#"<objectgroup><object x="32" y="0" width="16" height="32">{}</object>"#,
            property("water", "bool", "true")
        ),
        format!(r#"<object class="start" x="8" y="24">{}<point/></object>"#, property("player", "int", "2")),
        format!(
            r#"<object name="Start" x="16" y="0" width="16" height="16">{}</object>"#,
            property("player", "int", "1")
        ),
        r#"<object type="route" x="8" y="8"><polyline points="0,0 32,0 32,16"/></object></objectgroup>"#.into(),
    ];
    let map = opened(&tmx("", &body.concat())).map;
    let tiles = map.tiles().cells();
    let access: Vec<Access> = tiles.iter().map(|tile| tile.access).collect();
    assert_eq!(access, [Access::Blocked, Access::Open, Access::Open, Access::NoBuild, Access::Open, Access::Open]);
    assert_eq!(Vec::from_iter(tiles.iter().map(|tile| tile.blocks_sight)), [false, false, false, false, true, false]);
    assert_eq!([tiles[1].water, tiles[2].water], [Water::NONE, Water::at_level(2.0)]);
    assert!(map.heights()[ivec2(1, 1)] == 2.0 && map.heights()[ivec2(3, 1)] < 1.5 && map.surface().is_level());
    assert_eq!(map.landmarks.starts, [ivec2(1, 0), ivec2(0, 1)]);
    assert_eq!(map.landmarks.route, [ivec2(0, 0), ivec2(1, 0), ivec2(2, 0), ivec2(2, 1)]);
    let levels: Vec<Level> = map.tile_layers().layers.iter().map(|layer| layer.level).collect();
    assert_eq!(levels, [Level::Ground, Level::Hidden, Level::Ground, Level::Hidden, Level::Sorted, Level::Over]);
}

#[test]
fn a_tiled_map_saves_whole() {
    let map = map::open(examples().join("farm.tmx"), &Default::default()).unwrap().map;
    assert!(open("farm.rfmap", &save(&map, "farm.rfmap").0).unwrap() == map);
}

#[test]
fn what_is_not_drawn_is_named_once() {
    let moving = layer("sky", &property("height", "int", "tall"), "1,99,98,0,0,0")
        .replace("<layer", r#"<layer parallaxx="0.5" mode="add""#);
    let text =
        tmx("", &format!("{TILESET}{moving}{moving}<objectgroup><object><text>Hello</text></object></objectgroup>"));
    let expected = [
        Caveat::Parallax,
        Caveat::BlendModes,
        Caveat::Text,
        Caveat::UnknownTiles,
        Caveat::Property { name: "height", value: "tall".into(), wanted: "a number from -499 to 499" },
    ];
    assert_eq!(opened(&text).caveats, expected);
}

#[test]
fn bad_files_are_named_with_the_cause() {
    let with_tileset = |source: &str| {
        tmx("", &format!(r#"<tileset firstgid="1" source="{source}"/>{}"#, layer("g", "", "1,1,1,1,1,1")))
    };
    let cells = |cells| tmx("", &format!("{TILESET}{}", layer("g", "", cells)));
    let cases: [(String, &[&str]); _] = [
        (with_tileset("gone.tsx"), &["the tileset", "/gone.tsx, named by", "/map.tmx, cannot"]),
        (with_tileset("set.tsx"), &["the image", "/gone.png, named by", "/set.tsx, cannot"]),
        (with_tileset("map.tmx"), &["not a Tiled tileset"]),
        (tmx("", r#"<objectgroup><object template="gone.tx"/></objectgroup>"#), &["the template", "gone.tx"]),
        (tmx(r#"orientation="hexagonal""#, ""), &["hexagonal"]),
        (cells("1,1,1"), &["layer `g`", "3 cells", "calls for 6"]),
        (cells("1,1,x,1,1,1"), &["layer `g`", "`x`"]),
        (cells("1,1,1,1,1,1").replace("</map>", ""), &["cut off"]),
        (cells("1,1,1,1,1,1").replace("</layer>", "</layr>"), &["line 3", "</layr>"]),
        (tmx(r#"class="R & D""#, ""), &["line 2", "`&amp;`"]),
        (cells("&nbsp;"), &["`&nbsp;`"]),
        (tmx(r#"width="4""#, ""), &["duplicated attribute"]),
        (cells("1").replace("width=\"3\"", "width=\"9000\""), &["9000x2", "8192"]),
        (
            packed("zstd", &zstd::encode_all(std::io::Read::take(std::io::repeat(0), 200_000_000), 1).unwrap()),
            &["more than the 6 cells"],
        ),
        (tmx("", "").replace("\"16\"", "\"2147483647\""), &["1024 pixels to the width"]),
        (TILESET.into(), &["is a Tiled tileset"]),
    ];
    for (text, words) in cases {
        let message = open_all(&[("map.tmx", &text), ("set.tsx", &TILESET.replace("tiles.png", "gone.png"))])
            .map(drop)
            .unwrap_err();
        assert!(
            message.contains("map.tmx") && words.iter().all(|word| message.replace('\\', "/").contains(word)),
            "{message}"
        );
    }
}

#[test]
fn names_that_are_not_tileds_own_are_passed_over() {
    let json = format!(
        r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "layers": [{{"type": "{}layer"}}]}}"#,
        "group><".repeat(100_000)
    );
    let prefixed = tmx(r#"x:width="9""#, r#"<x:layer id="7" width="0" height="0"/>"#);
    for text in [json, prefixed] {
        assert!(opened(&text).map == opened(&tmx("", "")).map);
    }
}

#[test]
fn a_shape_marks_the_tiles_whose_middles_are_inside_it() {
    let notched = r#"<object class="blocked" x="-99" y="0"><polygon points="0,0 113,0 113,20 133,20 133,0 999,0 999,99 0,99"/></object>"#;
    let map = opened(&tmx("", &format!("<objectgroup>{notched}</objectgroup>"))).map;
    let blocked = Vec::from_iter(map.tiles().cells().iter().map(|tile| tile.access == Access::Blocked));
    assert_eq!(blocked, [true, false, true, true, true, true]);
}

#[test]
fn a_bridge_is_dry_and_a_game_finds_its_own_objects_and_tiles() {
    let body = [
        TILESET.replace("</tileset>", r#"<tile id="5" class="door"/></tileset>"#),
        layer("river", &property("water", "bool", "true"), "1,1,1,1,1,1"),
        layer("planks", &property("water", "bool", "false"), "0,2,0,0,2,0"),
        format!(
            r#"<objectgroup name="loot"><object name="chest" x="24" y="8">{}<point/></object></objectgroup>"#,
            property("gold", "int", "40")
        ),
    ];
    let Opened { mut map, tiled_objects, .. } = opened(&tmx("", &body.concat()));
    assert_eq!([0, 1, 2, 3].map(|x| map.heights()[ivec2(x, 1)] > 0.05), [false, true, true, false]);
    let [chest] = &tiled_objects[..] else { panic!("{tiled_objects:?}") };
    assert_eq!([&chest.name, &chest.layer, &chest.properties["gold"]], ["chest", "loot", "40"]);
    assert_eq!(chest.outline, [vec2(1.5, 0.5)]);
    let (planks, door) = (map.tile_layers().find("planks").unwrap(), map.tile_layers().image("door").unwrap());
    map.set_tile_image(planks, ivec2(0, 0), door).unwrap();
}
