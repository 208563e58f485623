//! Every shader, checked by wgpu's own compiler, and replacing one while running.

use glam::Vec2;
use ringfort::wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use ringfort::wgpu::naga::{self, front::wgsl};
use ringfort::{Art, Camera, Color, Scene, passes};

use crate::support::*;

#[test]
fn every_shader_is_valid_without_optional_capabilities() {
    for shader in passes::SHADERS {
        let source: String = shader.parts.iter().map(|part| part.text).collect();
        let module: naga::Module =
            wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let outcome = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        outcome.unwrap_or_else(|error| panic!("{}: {}", shader.label, error.emit_to_string(&source)));
    }
}

#[test]
fn every_file_in_the_shaders_folder_is_part_of_a_listed_shader() {
    for folder in ["", "common/"] {
        for entry in std::fs::read_dir(format!("{}/shaders/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let file = format!("{folder}{}", entry.unwrap().file_name().display());
            let listed = passes::SHADERS.iter().flat_map(|shader| shader.parts).any(|part| part.file == file);
            assert!(listed || file == "common", "{file}");
        }
    }
}

#[test]
fn a_replaced_shader_redraws_the_cache_and_a_broken_one_changes_nothing() {
    let (map, scene, mut easel) = (plain_map(4), Scene::new(Camera::new(Vec2::ZERO, 32.0)), Easel::new(SIZE));
    let before = easel.draw(&map, &Art::empty(), &scene);
    let source = include_str!("../../shaders/terrain.wgsl");
    for broken in ["fn oops(", &source.replace("fn black", "fn renamed")] {
        assert!(easel.renderer.replace_wgsl("terrain.wgsl", broken).is_err());
        assert_same(&easel.draw(&map, &Art::empty(), &scene), &before, "after a broken shader");
    }
    easel.renderer.replace_wgsl("terrain.wgsl", &source.replace("vec4f(0.0, 0.0, 0.0, 1.0)", "vec4f(1.0)")).unwrap();
    assert_eq!(color_at(&easel.draw(&map, &Art::empty(), &scene), [5, 5].into()), Color::WHITE);
}
