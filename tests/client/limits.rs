//! Past each limit of `docs/limits.md` the program refuses, with little memory and processor time.

#[expect(dead_code, reason = "several suites share it")]
#[path = "../stored/wrappers.rs"]
mod wrappers;

use std::fs::File;
use std::process::Command;

use image::RgbaImage;

use self::wrappers::{Part, pack, rfmap_with_body};
use crate::support::{Folder, assert_failed};

const RFMAP: &[u8] = include_bytes!("../stored/2.rfmap");
const SAVE: &[u8] = include_bytes!("../stored/1.rfsave");
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="dot.png"/></tileset>"#;

/// Passing either cap kills the program with a signal. Processor time does not grow when the machine is busy.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, words: &[&str]) {
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 500000 && ulimit -t 20 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_ringfort")]);
    assert_failed(capped.args(line.split_whitespace()).current_dir(folder.path("")).output().unwrap(), words);
}

fn with_pictures() -> Folder {
    let folder = Folder::new();
    RgbaImage::new(1, 1).save(folder.path("dot.png")).unwrap();
    // A whole PNG but for its pixels, which it says are 30,000 a side.
    let mut huge = png::Encoder::new(File::create(folder.path("huge.png")).unwrap(), 30_000, 30_000);
    huge.set_color(png::ColorType::Rgba);
    huge.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap();
    folder
}

fn tmx(side: u32, body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1">{body}</map>"#)
}

/// Zeros, as so many zstd frames of 16 MiB.
fn bomb(frames: usize) -> Vec<u8> {
    pack(&vec![0; 16 << 20]).repeat(frames)
}

#[test]
fn a_file_that_never_ends_is_refused_wherever_it_is_named() {
    let folder = with_pictures();
    folder.write("tileset.tmx", tmx(1, r#"<tileset firstgid="1" source="/dev/zero"/>"#));
    folder.write("image.tmx", tmx(1, r#"<imagelayer><image source="/dev/zero"/></imagelayer>"#));
    folder.write("sheet.json", r#"{"map": "ford", "sheets": ["/dev/zero"]}"#);
    folder.write("ground.json", r#"{"map": "ford", "ground": {"sand": "/dev/zero"}}"#);
    folder.write("fog.json", r#"{"map": "ford", "fog": {"mask": "/dev/zero"}}"#);
    for line in [
        "info /dev/zero",
        "info tileset.tmx",
        "info image.tmx",
        "render sheet.json -o out.png",
        "render ground.json -o out.png",
        "render fog.json -o out.png",
        "convert ford out.rfmap --mask /dev/zero",
        "simulate --load /dev/zero",
        "replay /dev/zero --verify",
        "bench --baseline /dev/zero",
    ] {
        assert_refused(&folder, line, &["/dev/zero", "not a file"]);
    }
    // These two may be pipes.
    assert_refused(&folder, "simulate --rules /dev/zero", &["/dev/zero", "more than 16777216 bytes"]);
    assert_refused(&folder, "path ford --scenarios /dev/zero", &["/dev/zero", "more than 67108864 bytes"]);
}

#[test]
fn a_file_that_is_too_long_is_not_read() {
    let folder = Folder::new();
    for (name, start, command, cause) in [
        ("long.tmx", &b"<map "[..], "info", "more than 1073741824 bytes"),
        ("long.json", b"{", "render -o out.png", "more than 1073741824 bytes"),
        ("long.map", b"type octile", "info", "more than 268435456 bytes"),
        ("long.field", &[1, 0, 1, 0], "info", "too long"),
        ("long.rfmap", RFMAP, "info", "too long"),
        ("long.rfsave", SAVE, "simulate --load", "more than 2147483648 bytes"),
        ("film.rfsave", b"", "simulate --load", "does not start as"),
    ] {
        folder.write(name, start);
        File::options().write(true).open(folder.path(name)).unwrap().set_len(3 << 30).unwrap();
        assert_refused(&folder, &format!("{command} {name}"), &[name, cause]);
    }
}

#[test]
fn a_size_in_a_header_is_not_believed() {
    let folder = with_pictures();
    folder.write("hollow.field", [8192_u16; 2].map(u16::to_le_bytes).concat());
    folder.write("hollow.map", [8192_u32; 2].map(u32::to_le_bytes).concat());
    folder.write("image.tmx", tmx(1, r#"<imagelayer><image source="huge.png"/></imagelayer>"#));
    folder.write("sheet.json", r#"{"map": "ford", "sheets": ["huge.png"]}"#);
    folder.write("fog.json", r#"{"map": "ford", "fog": {"mask": "huge.png"}}"#);
    let pixels = ["huge.png", "more than 268435456 pixels"];
    for (line, words) in [
        ("info hollow.field", ["hollow.field", "cut off"]),
        ("info hollow.map", ["hollow.map", "cut off"]),
        ("info huge.png", ["huge.png", "8192"]),
        ("info image.tmx", pixels),
        ("convert ford out.rfmap --mask huge.png", pixels),
        ("render fog.json -o out.png", pixels),
        ("render sheet.json -o out.png", ["huge.png", "more than 16384 pixels along a side"]),
    ] {
        assert_refused(&folder, line, &words);
    }
}

#[test]
fn nothing_is_unpacked_past_its_limit() {
    let folder = Folder::new();
    // A terabyte after a sound map.
    folder.write("tail.rfmap", rfmap_with_body(RFMAP, &[pack(&wrappers::rfmap_body(RFMAP)), bomb(1 << 16)].concat()));
    folder.write("summary.rfmap", rfmap_with_body(RFMAP, &[pack(&[0xff; 4]), bomb(256)].concat()));
    folder.write("rules.rfsave", Part::Rules.replaced(SAVE, &bomb(256)));
    folder.write("game.rfsave", Part::Game.replaced(SAVE, &bomb(256)));
    // Zeros read as an empty snapshot, as no orders and no AIs, and as empty groups of 24 bytes each.
    let groups = [pack(&[0; 4]), pack(&postcard::to_vec(&(3_u32 << 24)).unwrap()), bomb(4)];
    folder.write("groups.rfsave", Part::Game.replaced(SAVE, &groups.concat()));
    for (line, words) in [
        ("info tail.rfmap", ["tail.rfmap", "not the size that it states"]),
        ("info summary.rfmap", ["summary.rfmap", "more than 67108864 bytes"]),
        ("simulate --load rules.rfsave", ["`rules`", "more than 16777216 bytes"]),
        ("simulate --load game.rfsave", ["`game`", "more than 1073741824 bytes"]),
        ("simulate --load groups.rfsave", ["`game`", "bytes of lists"]),
    ] {
        assert_refused(&folder, line, &words);
    }
}

#[test]
fn a_tiled_map_cannot_ask_for_endless_work() {
    let folder = with_pictures();
    let json = |layers: &str| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{layers}]}}"#
        )
    };
    let objects = |objects: &str| format!("<objectgroup>{objects}</objectgroup>");
    let shape = |kind: &str, points: usize| {
        tmx(
            2048,
            &objects(&format!(
                r#"<object class="blocked"><{kind} points="{}0,0"/></object>"#,
                "0,0 2047,2047 ".repeat(points)
            )),
        )
    };
    let note = format!(r#"<properties><property name="note" value="{}"/></properties>"#, "a".repeat(1 << 20));
    folder.write("note.tx", format!("<template><object>{note}</object></template>"));
    folder.write("loop.tx", r#"<template><tileset firstgid="1" source="loop.tx"/><object/></template>"#);
    let noted_tile = TILESET.replace("</tileset>", &format!(r#"<tile id="0">{note}</tile></tileset>"#));
    let repeated = r#"<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>"#;
    for (text, cause) in [
        (tmx(1, &"<group>".repeat(100_000)), "nested over 64"),
        (json(&r#"{"layers": ["#.repeat(100_000)), "recursion limit"),
        (tmx(1, &objects(r#"<object template="loop.tx"/>"#)), "not a Tiled tileset"),
        (tmx(1, &objects(&r#"<object template="note.tx"/>"#.repeat(5000))), "bytes of text"),
        (tmx(1, &(noted_tile + &objects(&r#"<object gid="1"/>"#.repeat(5000)))), "bytes in the properties"),
        (tmx(1, &"<layer/>".repeat(100_000)), "more than 256 layers"),
        (tmx(8192, &"<layer/>".repeat(9)), "cells in its layers"),
        (tmx(1000, &repeated.repeat(200)), "repeats of image layers"),
        (shape("polyline", 100_000), "tiles in one line"),
        (shape("polygon", 200_000), "tiles under its shapes"),
        (tmx(1, &objects(&r#"<object class="start"/>"#.repeat(2000))), "more than 1024 starts"),
    ] {
        folder.write("greedy.tmx", text);
        assert_refused(&folder, "info greedy.tmx", &["greedy.tmx", cause]);
    }
}

#[test]
fn a_scene_or_a_sheet_cannot_ask_for_endless_work() {
    let folder = with_pictures();
    let list = |entry: &str, count: usize| format!("[{}]", vec![entry; count].join(","));
    let frames =
        |side: u32, count| list(&format!(r#"{{"frame": {{"x": 0, "y": 0, "w": {side}, "h": {side}}}}}"#), count);
    let tags = list(r#"{"name": "a", "from": 0, "to": 9999}"#, 10_000);
    folder.write("frames.json", format!(r#"{{"frames": {}}}"#, frames(16_384, 1000)));
    folder.write(
        "tags.json",
        format!(r#"{{"frames": {}, "meta": {{"image": "dot.png", "frameTags": {tags}}}}}"#, frames(1, 10_000)),
    );
    for (field, cause) in [
        (r#""sheets": ["frames.json"]"#.into(), "pixels in its images and frames"),
        (r#""sheets": ["tags.json"]"#.into(), "frames in its tags"),
        (format!(r#""sheets": {}"#, list(r#""dot.png""#, 5000)), "more than 4096 sheets"),
        (format!(r#""sheets": {}"#, "[".repeat(100_000)), "line 1"),
        (format!(r#""fog": {{"explored": {}}}"#, list(r#"{"center": [0, 0], "radius": 999}"#, 50_000)), "discs of fog"),
    ] {
        folder.write("greedy.json", format!(r#"{{"map": "ford", {field}}}"#));
        assert_refused(&folder, "render greedy.json -o out.png", &["greedy.json", cause]);
    }
}
