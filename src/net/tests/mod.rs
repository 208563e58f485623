//! Whole games on a seeded, simulated link with a virtual clock. The packets are real ones, encryption and all.

mod lobby;
mod lossy;
mod mutants;
mod unruly;
mod wire;
