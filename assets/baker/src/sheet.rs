//! Bakes sprites, packs them and writes the sheet: colour, team mask and TexturePacker JSON.

use crate::palette;
use crate::picture::Picture;
use crate::png::{quantize, save};
use crate::sprite::{Role, Sprite, Stance};
use anyhow::{Result, ensure};
use glam::{IVec2, ivec2};
use image::{GrayImage, Luma, Rgba, RgbaImage};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::{cmp::Reverse, fs, path::Path};

const MAX_SIDE: i32 = 4096;
const GAP: i32 = 1;
const COLORS: usize = 256;
const MASK_STEP: f32 = 255.0 / 5.0;
const ALPHA_STEP: f32 = 255.0 / 12.0;

struct Frame {
    names: Vec<String>,
    picture: Picture,
    fields: Value,
}

pub fn write(folder: &Path, name: &str, sprites: &[Sprite]) -> Result<()> {
    let frames: Vec<_> = sprites.par_iter().with_max_len(1).flat_map_iter(bake).collect();
    let (corners, size) = pack(&frames.iter().map(|frame| frame.picture.size()).collect::<Vec<_>>());
    ensure!(size.max_element() <= MAX_SIDE, "sheet `{name}` needs {size} pixels; the limit is {MAX_SIDE} a side");

    let (color, mask) = compose(&frames, &corners, size);
    let mut meta = json!({"image": format!("{name}.png"), "scale": "2"});
    if mask.iter().any(|&team| team > 0) {
        let mask_name = format!("{name}-team.png");
        save(&folder.join(&mask_name), &mask.into())?;
        meta["teamMask"] = mask_name.into();
    }
    save(&folder.join(format!("{name}.png")), &color.into())?;

    let lines: Vec<_> = frames.iter().zip(corners).flat_map(|(frame, corner)| describe(frame, corner)).collect();
    let text = format!("{{\"frames\": {{\n{}\n}},\n\"meta\": {meta}}}\n", lines.join(",\n"));
    Ok(fs::write(folder.join(format!("{name}.json")), text)?)
}

fn bake(sprite: &Sprite) -> Vec<Frame> {
    let (baked, traits) = ((sprite.bake)(), &sprite.traits);
    let (mut frames, mut fields) = (Vec::new(), json!({}));
    if let Some(picture) = baked.shadow {
        let name = format!("{}/shadow", sprite.name);
        fields["shadow"] = json!(name);
        frames.push(Frame { names: vec![name], picture, fields: json!({}) });
    }
    if let Some(role) = traits.role {
        fields["role"] = json!(match role {
            Role::Unit => "unit",
            Role::Cover => "cover",
        });
    }
    if let Some(icon) = &traits.icon {
        fields["icon"] = json!(icon);
    }
    match traits.stance {
        Some(Stance::Leans) => fields["stance"] = json!("leans"),
        Some(Stance::Joins) => fields["stance"] = json!("joins"),
        None => {}
    }
    let names = sprite.alias.iter().chain([&sprite.name]).cloned().collect();
    frames.insert(0, Frame { names, picture: baked.object, fields });
    frames
}

/// Shelves the rectangles, tallest first. Returns their corners and the sheet's size.
fn pack(sizes: &[IVec2]) -> (Vec<IVec2>, IVec2) {
    let area: i32 = sizes.iter().map(|size| (size + GAP).element_product()).sum();
    let width = (area.isqrt() as u32).next_multiple_of(256) as i32;
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| Reverse(sizes[index].y));

    let (mut corners, mut cursor, mut extent) = (vec![IVec2::ZERO; sizes.len()], IVec2::splat(GAP), IVec2::ZERO);
    for index in order {
        if cursor.x + sizes[index].x + GAP > width {
            cursor = ivec2(GAP, extent.y.max(GAP));
        }
        corners[index] = cursor;
        extent = extent.max(cursor + sizes[index] + GAP);
        cursor.x += sizes[index].x + GAP;
    }
    (corners, extent)
}

fn compose(frames: &[Frame], corners: &[IVec2], size: IVec2) -> (RgbaImage, GrayImage) {
    let [width, height] = size.as_uvec2().to_array();
    let (mut color, mut mask) = (RgbaImage::new(width, height), GrayImage::new(width, height));
    for (Frame { picture, .. }, corner) in frames.iter().zip(corners) {
        for (at, pixel) in picture.visible() {
            let [x, y] = (corner + at - picture.low).as_uvec2().to_array();
            let [r, g, b] = (pixel.color / pixel.alpha).to_array().map(|channel| quantize(channel, 1.0));
            color.put_pixel(x, y, Rgba([r, g, b, quantize(pixel.alpha, ALPHA_STEP)]));
            mask.put_pixel(x, y, Luma([quantize(pixel.team / pixel.alpha, MASK_STEP)]));
        }
    }
    palette::reduce(&mut color, COLORS);
    (color, mask)
}

/// One line of JSON for each of the frame's names.
fn describe(frame: &Frame, corner: IVec2) -> impl Iterator<Item = String> {
    let size = frame.picture.size();
    let pivot = ((-frame.picture.low).as_dvec2() / size.as_dvec2() * 1e7).round() / 1e7;
    let mut fields = frame.fields.clone();
    fields["frame"] = json!({"x": corner.x, "y": corner.y, "w": size.x, "h": size.y});
    fields["pivot"] = json!({"x": pivot.x, "y": pivot.y});
    frame.names.iter().map(move |name| format!("{}: {fields}", json!(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_frames_lie_apart_and_inside_the_sheet() {
        let sizes: Vec<_> = (1..60).map(|n| ivec2(n * 37 % 90 + 1, n * 53 % 70 + 1)).collect();
        let (corners, extent) = pack(&sizes);
        for a in 0..sizes.len() {
            assert!((corners[a] + sizes[a]).cmple(extent).all());
            let before = |a: usize, b: usize| (corners[a] + sizes[a]).cmplt(corners[b]).any();
            assert!((0..a).all(|b| before(a, b) || before(b, a)));
        }
    }
}
