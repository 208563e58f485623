//! Turns declarations into a plan. Nothing here touches a GPU.

use wgpu::TextureUsages;

use super::{Declaration, GraphError, Lifetime, Output, TextureId, TextureSpec};

/// What to allocate and what to run, for one list of passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Every pass handed to [`compile`]. The other fields index this.
    pub passes: Vec<Declaration>,
    /// The passes that the output needs, in order.
    pub live: Vec<usize>,
    /// The textures that those use, and how.
    pub textures: Vec<(TextureSpec, TextureUsages)>,
    /// The wgpu render passes, in order.
    pub steps: Vec<Step>,
}

/// Neighbouring passes with the same attachments, run as one wgpu render pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What they draw into.
    pub target: TextureId,
    /// What it holds when they begin. Colour is always stored, since culling leaves no result unread.
    pub load: Load,
    /// Whether they have a stencil.
    pub stencil: bool,
    /// Indexes into [`Plan::passes`]. Only the first can be a copy.
    pub passes: Vec<usize>,
}

/// What a step finds in its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// The texture's clear value.
    Clear,
    /// What was there.
    Keep,
}

/// Plans how `passes` make `output`. `given` are the textures that no pass creates.
///
/// # Errors
/// If the declarations contradict each other; the error names the pass and the texture.
pub fn compile(given: &[TextureSpec], passes: Vec<Declaration>, output: TextureId) -> Result<Plan, GraphError> {
    let specs = collect_textures(given, &passes)?;
    validate(&specs, given, &passes)?;
    let live = cull(&passes, output);
    let steps = merge(&specs, &passes, &live, output);
    let textures = derive_usages(&specs, &passes, &live, &steps);
    Ok(Plan { passes, live, textures, steps })
}

impl Plan {
    /// The same work with a step for each pass, so that each can be timed.
    pub fn unmerged(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for step in &self.steps {
            let mut passes = step.passes.iter().copied();
            steps.push(Step { passes: passes.next().into_iter().collect(), ..*step });
            steps.extend(passes.map(|pass| Step { load: Load::Keep, passes: vec![pass], ..*step }));
        }
        steps
    }
}

fn collect_textures(given: &[TextureSpec], passes: &[Declaration]) -> Result<Vec<TextureSpec>, GraphError> {
    let mut specs = given.to_vec();
    for pass in passes {
        for spec in &pass.creates {
            if find(&specs, spec.id).is_some() {
                return Err(GraphError::DuplicateTexture { pass: pass.name, texture: spec.id });
            }
            let model = spec
                .format_of
                .map(|texture| find(&specs, texture).ok_or(GraphError::UnknownTexture { pass: pass.name, texture }));
            specs.push(TextureSpec { format: model.transpose()?.unwrap_or(spec).format, ..*spec });
        }
    }
    Ok(specs)
}

fn validate(specs: &[TextureSpec], given: &[TextureSpec], passes: &[Declaration]) -> Result<(), GraphError> {
    let mut written = Vec::new();
    for (index, declaration) in passes.iter().enumerate() {
        let pass = declaration.name;
        if passes[..index].iter().any(|earlier| earlier.name == pass) {
            return Err(GraphError::DuplicatePass { pass });
        }
        for texture in declaration.writes().chain(declaration.reads.iter().copied()) {
            let spec = find(specs, texture).ok_or(GraphError::UnknownTexture { pass, texture })?;
            if declaration.uploads.contains(&texture) && spec.lifetime != Lifetime::Persistent {
                return Err(GraphError::NotOwned { pass, texture });
            }
        }
        written.extend(&declaration.uploads);
        for &texture in &declaration.reads {
            if declaration.target() == Some(texture) {
                return Err(GraphError::Feedback { pass, texture });
            }
            // A given texture with all its passes switched off is simply clear.
            if !written.contains(&texture) && find(given, texture).is_none() {
                return Err(GraphError::ReadBeforeWrite { pass, texture });
            }
        }
        written.extend(declaration.target());
    }
    Ok(())
}

fn cull(passes: &[Declaration], output: TextureId) -> Vec<usize> {
    let mut needed = vec![output];
    let mut live = Vec::new();
    for (index, pass) in passes.iter().enumerate().rev() {
        if pass.writes().any(|texture| needed.contains(&texture)) {
            if let Some(Output::Copy(replaced)) = pass.output {
                needed.retain(|&texture| texture != replaced);
            }
            needed.extend(&pass.reads);
            live.insert(0, index);
        }
    }
    live
}

fn merge(specs: &[TextureSpec], passes: &[Declaration], live: &[usize], output: TextureId) -> Vec<Step> {
    let is_blank = |steps: &[Step], texture| {
        find(specs, texture).is_some_and(|spec| spec.lifetime != Lifetime::Persistent)
            && steps.iter().all(|step| step.target != texture)
    };
    let clear_if_blank = |steps: &mut Vec<Step>, target| {
        if is_blank(steps, target) {
            steps.push(Step { target, load: Load::Clear, stencil: false, passes: Vec::new() });
        }
    };
    let mut steps = Vec::new();
    for &index in live {
        passes[index].reads.iter().for_each(|&texture| clear_if_blank(&mut steps, texture));
        let stencil = passes[index].stencil;
        match (passes[index].output, steps.last_mut()) {
            (None, _) => {}
            (Some(Output::Draw(target)), Some(step)) if (step.target, step.stencil) == (target, stencil) => {
                step.passes.push(index)
            }
            (Some(output), _) => {
                let clears = matches!(output, Output::Draw(target) if is_blank(&steps, target));
                let load = if clears { Load::Clear } else { Load::Keep };
                steps.push(Step { target: output.target(), load, stencil, passes: vec![index] });
            }
        }
    }
    clear_if_blank(&mut steps, output);
    steps
}

fn derive_usages(
    specs: &[TextureSpec],
    passes: &[Declaration],
    live: &[usize],
    steps: &[Step],
) -> Vec<(TextureSpec, TextureUsages)> {
    let usage_of = |texture: TextureId| {
        let mut usage = TextureUsages::empty();
        let mut add = |flag, used: bool| usage |= if used { flag } else { TextureUsages::empty() };
        add(TextureUsages::RENDER_ATTACHMENT, steps.iter().any(|step| step.target == texture));
        for pass in live.iter().map(|&index| &passes[index]) {
            let copies = matches!(pass.output, Some(Output::Copy(_)));
            add(TextureUsages::TEXTURE_BINDING, pass.reads.contains(&texture));
            add(TextureUsages::COPY_SRC, copies && pass.reads.first() == Some(&texture));
            add(TextureUsages::COPY_DST, pass.uploads.contains(&texture) || pass.output == Some(Output::Copy(texture)));
        }
        usage
    };
    specs.iter().map(|spec| (*spec, usage_of(spec.id))).filter(|(_, usage)| !usage.is_empty()).collect()
}

fn find(specs: &[TextureSpec], id: TextureId) -> Option<&TextureSpec> {
    specs.iter().find(|spec| spec.id == id)
}
