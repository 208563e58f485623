//! Finds where rings come near one another on the screen. Only there is anything to erase.

use glam::UVec2;

use crate::map::Rect;

const BIN_PX: i32 = 8;

#[derive(Default)]
pub struct Meetings {
    /// For each square of the picture, the least and the greatest ring of the latest colour whose line touches it.
    bins: Vec<[u32; 2]>,
    bounds: Rect,
    /// Rings are numbered from 1 through all the colours, and this is the latest colour's first.
    first_ring: u32,
    end_ring: u32,
}

impl Meetings {
    pub fn begin_frame(&mut self, size: UVec2) {
        (self.bounds, self.end_ring) = (Rect::of_size(size).coarsen(BIN_PX), 1);
        self.bins.clear();
        self.bins.resize(self.bounds.size().element_product() as usize, [0; 2]);
    }

    pub fn begin_color(&mut self, rings: usize) {
        (self.first_ring, self.end_ring) = (self.end_ring, self.end_ring + rings as u32);
    }

    pub fn add_line(&mut self, ring: u32, pixels: Rect) {
        let ring = self.first_ring + ring;
        for bin in self.bins_under(pixels) {
            let [least, greatest] = self.bins[bin];
            self.bins[bin] = [if least < self.first_ring { ring } else { least.min(ring) }, greatest.max(ring)];
        }
    }

    /// Whether the line of another ring than `ring` may touch some pixels.
    pub fn has_other(&self, ring: u32, pixels: Rect) -> bool {
        let ring = self.first_ring + ring;
        self.bins_under(pixels).map(|bin| self.bins[bin]).any(|rings| rings[0] >= self.first_ring && rings != [ring; 2])
    }

    fn bins_under(&self, pixels: Rect) -> impl Iterator<Item = usize> + use<> {
        let width = self.bounds.max.x;
        pixels.coarsen(BIN_PX).intersect(self.bounds).cells().map(move |bin| (bin.y * width + bin.x) as usize)
    }
}
