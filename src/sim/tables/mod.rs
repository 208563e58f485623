//! Map-sized tables of what is where. They follow from the state, and no answer depends on the order of past changes.

mod crowd;
mod land;
mod presence;
mod watch;

pub(super) use crowd::Crowd;
pub(super) use land::Land;
pub use land::Obstacle;
pub(super) use watch::Watch;
