//! The frame graph: passes declare what they read and write, [`compile`] makes a plan, and an executor runs it.
//!
//! Three decisions keep it small:
//!
//! 1. List order is execution order, since painter's order is what a 2.5D frame means.
//! 2. The clear value belongs to a texture, not to a pass.
//! 3. The stencil is scratch: a pass that asks for it finds it zero and leaves it zero.

mod bindings;
mod compile;
mod declare;
mod dot;
mod draw;
mod error;
mod execute;
mod lens;
mod prepare;
mod shaders;
mod textures;
mod timing;

pub use compile::{Load, Plan, Step, compile};
pub use declare::{Declaration, Lifetime, Output, TextureId, TextureSpec};
pub use draw::Draw;
pub use error::GraphError;
pub(crate) use execute::{Executor, Program, Snapshot};
pub(crate) use lens::{Focus, LENS_SHADER};
pub use lens::{Lens, StencilStep};
pub use prepare::{Prepare, VertexBuffer, Work};
pub use textures::Allocation;
pub(crate) use textures::Target;
pub use timing::PassTiming;
