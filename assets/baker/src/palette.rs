//! Cuts an image down to a few well-chosen colours, which halves its PNG.

use glam::{DVec3, U8Vec3};
use image::RgbaImage;
use std::collections::BTreeMap;

/// Colours that will become one, each with how much it matters.
struct Cluster {
    members: Vec<(U8Vec3, f64)>,
    mean: DVec3,
    /// The squared error of replacing every member by the mean, for each channel.
    error: DVec3,
}

impl Cluster {
    fn new(members: Vec<(U8Vec3, f64)>) -> Self {
        let total: f64 = members.iter().map(|member| member.1).sum();
        let mean = members.iter().map(|(color, weight)| color.as_dvec3() * weight).sum::<DVec3>() / total;
        let error = members.iter().map(|(color, weight)| (color.as_dvec3() - mean).powf(2.0) * weight).sum();
        Self { members, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let channel = self.error.max_position();
        let (low, high) = self.members.iter().partition(|(color, _)| f64::from(color[channel]) < self.mean[channel]);
        [Self::new(low), Self::new(high)]
    }
}

/// Leaves at most `count` colours in `image`. Alpha is untouched.
pub fn reduce(image: &mut RgbaImage, count: usize) {
    let mut uses = BTreeMap::<[u8; 3], f64>::new();
    for &image::Rgba([r, g, b, _]) in image.pixels() {
        *uses.entry([r, g, b]).or_default() += 1.0;
    }
    // The root keeps rare colours, such as flowers and gold, from being swallowed by common ones.
    let mut clusters = vec![Cluster::new(uses.into_iter().map(|(color, uses)| (color.into(), uses.sqrt())).collect())];
    while clusters.len() < count {
        clusters.sort_by(|a, b| a.error.element_sum().total_cmp(&b.error.element_sum()));
        let Some(worst) = clusters.pop_if(|cluster| cluster.members.len() > 1) else { break };
        clusters.extend(worst.split());
    }
    let replacements: BTreeMap<[u8; 3], [u8; 3]> = clusters
        .iter()
        .flat_map(|cluster| {
            cluster.members.iter().map(|member| (member.0.into(), cluster.mean.round().as_u8vec3().into()))
        })
        .collect();
    // Shadows must stay pure black.
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] != [0; 3]) {
        let replacement = replacements[&pixel.0[..3]];
        pixel.0[..3].copy_from_slice(&replacement);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_ramp_keeps_its_alpha_and_stays_close() {
        let mut image = RgbaImage::from_fn(255, 1, |x, _| [x as u8 + 1, 9, 9, x as u8].into());
        reduce(&mut image, 16);
        assert_eq!(image.pixels().map(|pixel| pixel[0]).collect::<BTreeSet<_>>().len(), 16);
        assert!(image.pixels().zip(0..255).all(|(pixel, x)| pixel[3] == x && pixel[0].abs_diff(x + 1) <= 8));
    }
}
