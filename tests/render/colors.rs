//! Team colours under colour blindness, simulated with the matrices of Machado, Oliveira and Fernandes (2009).

use glam::{Mat3, Vec3, vec3};
use ringfort::Team;

/// Rows that act on linear RGB.
#[rustfmt::skip]
const VISIONS: [(&str, [[f32; 3]; 3]); 4] = [
    ("normal", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]),
    ("deuteranopia", [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]),
    ("tritanopia", [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]]),
];
const XYZ_FROM_RGB: [[f32; 3]; 3] = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];

fn lab(team: Team, vision: &[[f32; 3]; 3]) -> Vec3 {
    let by_rows = |rows| Mat3::from_cols_array_2d(rows).transpose();
    let linear = team.color().premultiplied().truncate().map(|value| ((value + 0.055) / 1.055).powf(2.4));
    let seen = (by_rows(vision) * linear).clamp(Vec3::ZERO, Vec3::ONE);
    let xyz = by_rows(&XYZ_FROM_RGB) * seen / (by_rows(&XYZ_FROM_RGB) * Vec3::ONE);
    let Vec3 { x, y, z } = xyz.map(|value| if value > 0.008856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 });
    vec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

#[test]
fn every_two_teams_are_far_apart_in_every_kind_of_vision() {
    for (name, vision) in &VISIONS {
        for (index, &team) in Team::ALL.iter().enumerate() {
            for &other in &Team::ALL[..index] {
                let distance = lab(team, vision).distance(lab(other, vision));
                assert!(distance >= 25.0, "{team:?} and {other:?} are {distance} apart in CIELAB with {name}");
            }
        }
    }
}
