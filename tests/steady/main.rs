//! What frames allocate, and what a long run keeps. They are a program apart, with an allocator that watches.

mod frames;
mod heap;
mod soak;
