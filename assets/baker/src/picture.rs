//! A sprite's pixels, positioned around its ground point.

use crate::model::paint::rgb;
use glam::{IVec2, Vec3, ivec2};

const INK: Vec3 = rgb(0x1e1612);
/// Fainter pixels are dropped: the renderer pays for a sprite's whole rectangle.
const FAINT: f32 = 0.05;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Display colour and team mask, both premultiplied by `alpha`.
#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub color: Vec3,
    pub team: f32,
    pub alpha: f32,
}

impl Pixel {
    pub fn new(color: Vec3, team: f32, alpha: f32) -> Self {
        Self { color: color * alpha, team: team * alpha, alpha }
    }

    pub fn black(alpha: f32) -> Self {
        Self::new(Vec3::ZERO, 0.0, alpha)
    }

    pub fn ink(alpha: f32) -> Self {
        Self::new(INK, 0.0, alpha)
    }

    pub fn over(self, below: Self) -> Self {
        self.plus(below, 1.0 - self.alpha)
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        let Self { color, team, alpha } = other;
        Self { color: self.color + color * weight, team: self.team + team * weight, alpha: self.alpha + alpha * weight }
    }
}

/// The pixels from `low` up to but not including `high`. The ground point is the corner at (0, 0).
pub struct Picture {
    pub low: IVec2,
    pub high: IVec2,
    pixels: Vec<Pixel>,
}

/// Every position in a rectangle, row by row.
pub fn positions(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| ivec2(x, y)))
}

impl Picture {
    pub fn paint(low: IVec2, high: IVec2, pixel_at: impl FnMut(IVec2) -> Pixel) -> Self {
        Self { low, high, pixels: positions(low, high).map(pixel_at).collect() }
    }

    pub fn size(&self) -> IVec2 {
        self.high - self.low
    }

    pub fn get(&self, at: IVec2) -> Pixel {
        if at.cmplt(self.low).any() || at.cmpge(self.high).any() {
            return Pixel::default();
        }
        self.pixels[((at.y - self.low.y) * self.size().x + at.x - self.low.x) as usize]
    }

    pub fn visible(&self) -> impl Iterator<Item = (IVec2, Pixel)> {
        positions(self.low, self.high).zip(self.pixels.iter().copied()).filter(|(_, pixel)| pixel.alpha >= FAINT)
    }

    pub fn map(&self, change: impl Fn(Pixel) -> Pixel) -> Self {
        Self::paint(self.low, self.high, |at| change(self.get(at)))
    }

    fn mean_beside(&self, at: IVec2) -> Pixel {
        SIDES.iter().fold(Pixel::default(), |sum, &side| sum.plus(self.get(at + side), 0.25))
    }

    pub fn blurred(&self) -> Self {
        Self::paint(self.low, self.high, |at| Pixel::default().plus(self.get(at), 0.2).plus(self.mean_beside(at), 0.8))
    }

    /// Makes up for the softening of the renderer's filtering.
    pub fn sharpened(&self) -> Self {
        Self::paint(self.low, self.high, |at| {
            let (pixel, beside) = (self.get(at), self.mean_beside(at));
            let detail = pixel.color * beside.alpha - beside.color * pixel.alpha;
            Pixel { color: (pixel.color + detail * 0.3).max(Vec3::ZERO), ..pixel }
        })
    }

    /// Puts a dark line around the picture, thinner around thin things so that spears do not turn into clubs.
    pub fn outlined(&self, opacity: f32) -> Self {
        Self::paint(self.low, self.high, |at| {
            self.get(at).over(Pixel::ink((self.mean_beside(at).alpha * 2.2).min(1.0) * opacity))
        })
    }

    pub fn trimmed(&self) -> Self {
        let (low, high) =
            self.visible().fold((self.high, self.low), |(low, high), (at, _)| (low.min(at), high.max(at + 1)));
        Self::paint(low, high.max(low + 1), |at| self.get(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_keeps_pixels_in_place() {
        let dot = ivec2(3, -2);
        let trimmed = Picture::paint(ivec2(-8, -8), ivec2(8, 8), |at| Pixel::black(f32::from(at == dot))).trimmed();
        assert_eq!((trimmed.low, trimmed.size()), (dot, IVec2::ONE));
    }
}
