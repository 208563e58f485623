//! The commands that need no window.

use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::support::*;

#[test]
fn a_generated_map_can_be_described_converted_and_drawn() {
    let folder = Folder::new();
    folder.run("generate --seed 3 --size 96x80 -o made.rfmap");
    folder.run("convert made.rfmap made.field");
    let facts = folder.json("info made.field --json");
    assert_eq!([&facts["format"], &facts["width"], &facts["height"]], [&json!("field"), &json!(96), &json!(80)]);
    folder.run("render made.rfmap --whole-map --size 300x200 -o whole.png --graph frame.dot");
    let picture = folder.picture("whole.png");
    assert!(picture.dimensions() == (300, 200) && colors_in(&picture) > 2000);
    assert!(std::fs::read_to_string(folder.path("frame.dot")).unwrap().contains("\"terrain.cache\" -> "));
}

#[test]
fn a_scene_file_draws_a_users_png_and_rings_however_it_was_saved() {
    let folder = Folder::new();
    RgbaImage::from_pixel(16, 16, Rgba([0, 255, 0, 255])).save(folder.path("my crate.png")).unwrap();
    let scene = r##"{"map": "ford", "size": [200, 100], "camera": {"center": [120, 66], "zoom": 32},
        "sheets": ["my crate.png"], "sprites": [{"name": "my crate", "at": [120, 66]}],
        "rings": [{"center": [120, 66], "radius": 2, "color": "#ff0000"}], "ring_width": 6}"##;
    folder.write("clean.json", scene);
    folder.write("WINDOWS.JSON", format!("\u{feff}{}\r\n", scene.replace('\n', "\r\n")));
    folder.run("render clean.json --only rings,objects -o clean.png");
    folder.run("render WINDOWS.JSON --only rings,objects -o windows.png");
    let picture = folder.picture("clean.png");
    assert_eq!(
        [(100, 44), (164, 50), (130, 50)].map(|at| picture[at].0),
        [[0, 255, 0, 255], [255, 0, 0, 255], [0, 0, 0, 255]]
    );
    assert!(picture == folder.picture("windows.png"));
}

#[test]
fn bench_reports_every_pass_as_json_or_as_a_table() {
    let folder = Folder::new();
    let report = folder.json("bench full rings-100 --size 320x200 --frames 2 --map-side 128 --json");
    assert_eq!(report["size"], json!([320, 200]));
    let full = &report["scenes"][0];
    assert!(full["frame_ms"]["median"].as_f64().unwrap() > 0.0 && full["cpu_ms"]["p99"].is_f64());
    let names: Vec<_> = full["passes"].as_array().unwrap().iter().map(|pass| pass["name"].as_str().unwrap()).collect();
    assert_eq!(names, ringfort::passes::NAMES);

    let table = folder.run("bench skirmish --size 320x200 --frames 2");
    assert!(table.contains("GPU ms") && table.contains("objects"));
    assert_eq!(table.contains("software adapter"), report["software"] == true);
}

#[test]
fn bad_input_is_named_with_its_cause_and_nothing_is_overwritten() {
    let folder = Folder::new();
    folder.write("out.png", "precious");
    folder.run("convert ford whole.rfmap");
    folder.write("cut.rfmap", &std::fs::read(folder.path("whole.rfmap")).unwrap()[..500]);
    folder.write("huge.map", "type octile\nheight 9000\nwidth 9000\nmap\n");
    folder.write("nan.json", r#"{"map": "ford", "camera": {"zoom": NaN}}"#);
    folder.write("typo.json", r#"{"map": "ford", "sprites": [{"name": "towr", "at": [1, 1]}]}"#);
    folder.write("newer.json", r#"{"version": 99, "map": "ford", "weather": "rain"}"#);
    let cases = [
        ("gone.rfmap", "no such file"),
        ("cut.rfmap", "cut off"),
        ("huge.map", "8192"),
        ("nan.json", "NaN"),
        ("typo.json", "tower"),
        ("newer.json", "version 99"),
    ];
    for (file, cause) in cases {
        folder.assert_fails(&format!("render {file} -o out.png"), &[file, cause]);
    }
    folder.assert_fails("render --size 99999x99999 -o out.png", &["99999x99999", "each side"]);
    folder.assert_fails("render --size 8x8 -o no/such/folder.png", &["no/such/folder.png"]);
    folder.assert_fails("bench nothing", &["nothing", "skirmish"]);
    assert_eq!(std::fs::read(folder.path("out.png")).unwrap(), b"precious");
    assert_eq!(folder.command("render --zoom nan -o out.png").output().unwrap().status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_adapter_or_display_is_explained() {
    let folder = Folder::new();
    let without_adapter = folder.command("render -o out.png").env("WGPU_BACKEND", "metal").output().unwrap();
    assert_failed(without_adapter, &["no graphics adapter", "mesa-vulkan-drivers"]);
    folder.assert_fails("play", &["display", "--screenshot"]);
}
