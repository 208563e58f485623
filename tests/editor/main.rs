//! Editing maps without a window.

mod brushes;
mod games;
mod random;
mod strokes;
