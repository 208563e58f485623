//! A route that has been found.

use glam::IVec2;

use super::Length;

/// A walk along the eight directions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    corners: Vec<IVec2>,
}

impl Route {
    /// Goes to each of `stops` in turn, diagonal steps first.
    pub(super) fn through(from: IVec2, stops: impl ExactSizeIterator<Item = IVec2>) -> Self {
        let mut corners = Vec::with_capacity(2 * stops.len() + 1);
        corners.push(from);
        let (mut at, mut direction) = (from, IVec2::ZERO);
        for stop in stops {
            for next in [bend(at, stop), stop] {
                if next == at {
                    continue;
                }
                if (next - at).signum() == direction {
                    corners.pop();
                }
                corners.push(next);
                (at, direction) = (next, (next - at).signum());
            }
        }
        Self { corners }
    }

    /// The first tile, each tile where the direction changes, and the last. A route of no length has just one.
    pub fn corners(&self) -> &[IVec2] {
        &self.corners
    }

    /// Every tile, from the first to the last.
    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        let steps = self.legs().flat_map(|(from, to)| {
            (1..=(to - from).abs().max_element()).map(move |count| from + (to - from).signum() * count)
        });
        self.corners.first().copied().into_iter().chain(steps)
    }

    /// How many steps of each kind it takes.
    pub fn length(&self) -> Length {
        self.legs().map(|(from, to)| Length::between(from, to)).sum()
    }

    fn legs(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        self.corners.array_windows().map(|&[from, to]| (from, to))
    }
}

/// Where a walk that takes its diagonal steps first turns straight.
pub(super) fn bend(from: IVec2, to: IVec2) -> IVec2 {
    from + (to - from).signum() * (to - from).abs().min_element()
}
