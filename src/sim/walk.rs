//! What is left of a unit's route.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Routes are most of a large world's bytes. So the corners after the next are not serialised, and a running digest
/// stands for them in each tick's hash; a snapshot stores them apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Walk {
    /// The tile that was asked for. The last corner is the nearest to it that can be reached.
    pub goal: IVec2,
    /// Whether the way to the next corner may have closed.
    pub is_doubtful: bool,
    corner: IVec2,
    digest: u32,
    /// The last is first.
    #[serde(skip)]
    later: Vec<IVec2>,
}

impl Walk {
    /// `None` if there are no corners.
    pub fn new(goal: IVec2, corners: &[IVec2]) -> Option<Self> {
        let (&corner, earlier) = corners.split_last()?;
        let mut walk = Self { goal, is_doubtful: false, corner, digest: 0, later: Vec::with_capacity(earlier.len()) };
        walk.go_first_by(earlier);
        Some(walk)
    }

    /// The one to make for now.
    pub fn corner(&self) -> IVec2 {
        self.corner
    }

    /// The corners after that, the last first.
    pub fn later(&self) -> &[IVec2] {
        &self.later
    }

    pub fn go_first_by(&mut self, corners: &[IVec2]) {
        for &corner in corners.iter().rev() {
            self.digest ^= mark(self.later.len(), self.corner);
            self.later.push(std::mem::replace(&mut self.corner, corner));
        }
    }

    pub fn pass_corner(&mut self) {
        if let Some(next) = self.later.pop() {
            self.digest ^= mark(self.later.len(), next);
            (self.corner, self.is_doubtful) = (next, true);
        }
    }

    /// Puts back what [`later`](Self::later) gave, and returns whether it is this walk's.
    pub fn restore(&mut self, later: Vec<IVec2>) -> bool {
        self.later = later;
        self.digest == self.later.iter().enumerate().fold(0, |digest, (place, &corner)| digest ^ mark(place, corner))
    }
}

fn mark(place: usize, corner: IVec2) -> u32 {
    let bytes = [place as i32, corner.x, corner.y].map(i32::to_le_bytes);
    xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()) as u32
}
