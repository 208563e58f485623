//! Draws a [`Coverage`] by asking it along lines, so that the marks cannot disagree with it.

use glam::{IVec2, Vec2, vec2};

use super::{Cover, Coverage};
use crate::art::Color;
use crate::scene::{Figure, Shape};
use crate::sim::Point;

const SAMPLES_PER_TILE: u32 = 8;
const HATCHES_PER_TILE: u32 = 2;
const HATCH: Color = Color::rgba(0xff8a5cb8);
const GAIN: Color = Color::rgba(0x9fe8ff50);

/// The two ends of a stretch of a line.
type Run = [Vec2; 2];

impl Coverage<'_> {
    /// Ground cursors: a wash over what is gained, and hatching over what is dead.
    pub fn marks(&self) -> Vec<Shape> {
        let mut marks = self.wash();
        self.doubtful_tiles().for_each(|tile| self.hatch(tile, &mut marks));
        marks
    }

    /// The runs of one row after another are joined into outlines, for as long as they go on alike.
    fn wash(&self) -> Vec<Shape> {
        let (tiles, step) = (self.site_tiles(), Vec2::Y / SAMPLES_PER_TILE as f32);
        let starts = (0..tiles.size().y * SAMPLES_PER_TILE).map(|row| tiles.min.as_vec2() + step * (row as f32 + 0.5));
        let rows = Vec::from_iter(
            starts.map(|start| Vec::from_iter(self.runs(start, Vec2::X, tiles.size().x, Cover::Gained))),
        );
        let overlap = |(above, below): (&Run, &Run)| above[0].x < below[1].x && below[0].x < above[1].x;
        let bands = rows.chunk_by(|above, below| above.len() == below.len() && above.iter().zip(below).all(overlap));
        let outline = |band: &[Vec<Run>], run: usize| {
            let side = |end: usize| {
                let (top, bottom) = (band[0][run][end] - step / 2.0, band[band.len() - 1][run][end] + step / 2.0);
                [top].into_iter().chain(band.iter().map(move |row| row[run][end])).chain([bottom])
            };
            Shape::new(Figure::Polygon(side(0).chain(side(1).rev()).collect())).filled(GAIN)
        };
        bands.flat_map(|band| (0..band[0].len()).map(move |run| outline(band, run))).collect()
    }

    /// Each line enters the tile by its left or its bottom edge, and rises to the right.
    fn hatch(&self, tile: IVec2, marks: &mut Vec<Shape>) {
        for along in (1..2 * HATCHES_PER_TILE).map(|line| line as f32 / HATCHES_PER_TILE as f32) {
            let (start, length) = (vec2((along - 1.0).max(0.0), along.min(1.0)), along.min(2.0 - along));
            let runs = self.runs(tile.as_vec2() + start, vec2(length, -length), 1, Cover::Dead);
            marks.extend(runs.map(|run| Shape::new(Figure::Line(run.into())).stroked(HATCH, 1.5)));
        }
    }

    /// Each stretch that is `wanted`, along `count` of `stride` from `start`.
    fn runs(&self, start: Vec2, stride: Vec2, count: u32, wanted: Cover) -> impl Iterator<Item = Run> {
        let last = count * SAMPLES_PER_TILE;
        let place = move |sample: f32| start + stride * sample / SAMPLES_PER_TILE as f32;
        let is_wanted = move |sample: f32| self.at(Point::nearest(place(sample))) == wanted;
        let mut samples = (0..last).filter(move |&sample| is_wanted(sample as f32 + 0.5)).peekable();
        let exact = move |between: u32, outwards: f32| {
            let halvings = [0.25, 0.125, 0.0625].into_iter().filter(|_| between != 0 && between != last);
            place(halvings.fold(between as f32, |at, step| at + if is_wanted(at) { step } else { -step } * outwards))
        };
        std::iter::from_fn(move || {
            let first = samples.next()?;
            let end = (first + 1..=last).find(|next| samples.next_if_eq(next).is_none())?;
            Some([exact(first, -1.0), exact(end, 1.0)])
        })
    }
}
