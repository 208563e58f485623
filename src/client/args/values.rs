//! Reads the values of options. An error says what to write.

use glam::{UVec2, Vec2};
use ringfort::Camera;

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let size = pair(text, &['x', 'X', '×']).map(UVec2::from).filter(|size| size.min_element() > 0);
    size.ok_or("write two whole numbers above zero, as in 1920x1080")
}

pub fn point(text: &str) -> Result<Vec2, &'static str> {
    pair(text, &[',']).map(Vec2::from).filter(|point| point.is_finite()).ok_or("write two numbers, as in 64,48.5")
}

pub fn clip_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.1..=60.0).contains(seconds)).ok_or("write a number from 0.1 to 60")
}

pub fn zoom(text: &str) -> Result<f32, String> {
    let (least, most) = (Camera::MIN_ZOOM, Camera::MAX_ZOOM);
    text.parse()
        .ok()
        .filter(|zoom| (least..=most).contains(zoom))
        .ok_or(format!("write a number from {least} to {most}"))
}
