//! The renderer's list of passes, as a plan for one kind of target and as the code behind that plan.

use wgpu::TextureFormat;

use super::error::RenderError;
use crate::graph::{
    Declaration, Draw, GraphError, Lifetime, Plan, Prepare, Program, TextureId, TextureSpec, Work, compile,
};
use crate::passes::{Blit, FRAME, Frame, Pass, PassError};

/// The caller's texture, when the frame cannot be drawn straight into it.
const TARGET: TextureId = TextureId("target");

pub struct Entry {
    pub pass: Box<dyn Pass>,
    pub declaration: Declaration,
    pub enabled: bool,
}

pub struct Compiled {
    pub format: TextureFormat,
    pub fills_target: bool,
    pub plan: Plan,
    /// The entry behind each of the plan's passes, but for `present`, which is last.
    pub entries: Vec<usize>,
    pub present: Blit,
}

impl Entry {
    pub fn new(pass: Box<dyn Pass>) -> Self {
        Self { declaration: pass.declare(), pass, enabled: true }
    }
}

impl Compiled {
    pub fn new(all: &[Entry], format: TextureFormat, fills_target: bool) -> Result<Self, GraphError> {
        let entries: Vec<usize> = (0..all.len()).filter(|&index| all[index].enabled).collect();
        let mut passes: Vec<Declaration> = entries.iter().map(|&index| all[index].declaration.clone()).collect();
        let frame = |lifetime, format| TextureSpec::new(FRAME, lifetime, format);
        let present = Declaration::new("present").copies(FRAME, TARGET);
        // A caller's texture may not be readable, and passes need eight bits of alpha and gamma-space blending.
        let direct = fills_target
            && matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
            && passes.iter().all(|pass| !pass.reads.contains(&FRAME));
        let plan = if direct {
            compile(&[frame(Lifetime::Imported, format)], passes, FRAME)?
        } else {
            passes.push(present.clone());
            let target = TextureSpec::new(TARGET, Lifetime::Imported, format);
            compile(&[frame(Lifetime::Transient, TextureFormat::Rgba8Unorm), target], passes, TARGET)?
        };
        let is_float =
            matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat);
        let present = if format.has_srgb_suffix() || is_float { Blit::to_linear(present) } else { Blit::new(present) };
        Ok(Self { format, fills_target, plan, entries, present })
    }
}

/// The passes during one frame.
pub struct Running<'a> {
    pub frame: Frame<'a>,
    pub plan: &'a Plan,
    pub passes: &'a mut [Entry],
    pub entries: &'a [usize],
    pub present: &'a mut Blit,
}

impl Program for Running<'_> {
    type Error = RenderError;

    fn prepare(&mut self, index: usize, gpu: &mut Prepare) -> Result<Work, RenderError> {
        let pass: &mut dyn Pass = self.entries.get(index).map_or(self.present, |&entry| &mut *self.passes[entry].pass);
        pass.prepare(gpu, &self.frame).map_err(|cause| match cause {
            PassError::Graph(error) => error.into(),
            cause => RenderError::Pass { pass: self.plan.passes[index].name, cause },
        })
    }

    fn draw(&self, index: usize, draw: &mut Draw) {
        self.entries.get(index).map_or::<&dyn Pass, _>(self.present, |&entry| &*self.passes[entry].pass).draw(draw);
    }
}
