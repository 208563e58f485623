//! Runs a plan: prepares every live pass, then records the steps and submits them.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::bindings::{PassBindings, Shared};
use super::lens::OVERDRAW_STEP;
use super::prepare::CopyRegion;
use super::textures::Textures;
use super::timing::Timestamps;
use super::{Draw, Focus, GraphError, Lens, Load, Output, PassTiming, Plan, Prepare, Step, Target, TextureId, Work};
use crate::gpu::{Gpu, GpuError, Shader, Texels};

/// The code behind a plan's declarations, by index into [`Plan::passes`].
pub(crate) trait Program {
    type Error: From<GraphError> + From<GpuError>;

    fn prepare(&mut self, pass: usize, gpu: &mut Prepare) -> Result<Work, Self::Error>;
    fn draw(&self, pass: usize, draw: &mut Draw);
}

/// Owns what a plan needs on the GPU.
pub(crate) struct Executor {
    gpu: Gpu,
    shared: Shared,
    textures: Textures,
    passes: FxHashMap<&'static str, PassState>,
    timestamps: Option<Timestamps>,
    pub focus: Option<Focus>,
    /// While this is set, the texture that it names is copied after each step that draws into it.
    pub watched: Option<(TextureId, Vec<Snapshot>)>,
}

/// A watched texture after one pass. It has no copy if that pass drew nothing.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub pass: &'static str,
    pub copy: Option<Texels>,
}

struct PassState {
    bindings: PassBindings,
    work: Work,
    copies: Vec<CopyRegion>,
    timing: PassTiming,
}

impl Executor {
    pub fn new(gpu: &Gpu) -> Self {
        let shared = Shared::new(&gpu.device);
        Self {
            gpu: gpu.clone(),
            shared,
            textures: Textures::default(),
            passes: FxHashMap::default(),
            timestamps: None,
            focus: None,
            watched: None,
        }
    }

    /// Drops what was built for a pass, so that another of the same name can take its place.
    pub fn forget(&mut self, pass: &str) {
        self.passes.remove(pass);
    }

    /// Uses `text` for the shader file named `file`, unless that breaks one of `known` or a pipeline in use.
    pub fn replace_wgsl(&mut self, file: &str, text: &str, known: &[&Shader]) -> Result<(), GraphError> {
        let (device, mut shaders) = (&self.gpu.device, self.shared.shaders.with(file, text));
        for shader in known.iter().filter(|shader| shader.parts.iter().any(|part| part.file == file)) {
            shaders
                .build(device, shader, |_| ())
                .map_err(|cause| GraphError::Shader { shader: shader.label, cause })?;
        }
        let rebuilt: Result<Vec<_>, _> =
            self.passes.values().map(|pass| pass.bindings.rebuilt(device, &mut shaders)).collect();
        self.passes.values_mut().zip(rebuilt?).for_each(|(pass, pipelines)| pass.bindings.pipelines = pipelines);
        self.shared.shaders = shaders;
        // Caches hold what the old shader drew.
        self.textures.discard();
        Ok(())
    }

    /// Passes believe that they filled their caches, so this must follow a frame whose draws never ran.
    pub fn discard_textures(&mut self) {
        self.textures.discard();
    }

    /// The persistent textures, as the last frame left them.
    pub fn kept_textures(&self) -> impl Iterator<Item = (TextureId, &wgpu::Texture)> {
        self.textures.persistent()
    }

    /// Sets the uniform that every pass sees at `@group(0) @binding(0)`.
    pub fn set_globals(&self, bytes: &[u8]) {
        self.gpu.queue.write_buffer(&self.shared.globals, 0, bytes);
    }

    pub fn run<P: Program>(&mut self, plan: &Plan, target: Target, program: &mut P) -> Result<(), P::Error> {
        self.run_steps(plan, &plan.steps, target, program)
    }

    /// Runs the plan unmerged, waits for it, and returns what each live pass cost.
    pub fn run_timed<P: Program>(
        &mut self,
        plan: &Plan,
        target: Target,
        program: &mut P,
    ) -> Result<Vec<PassTiming>, P::Error> {
        let steps = plan.unmerged();
        self.timestamps = Timestamps::new(&self.gpu.device, steps.len() * 2);
        let outcome = self.run_steps(plan, &steps, target, program);
        let timestamps = self.timestamps.take();
        outcome?;
        if let Some(timestamps) = timestamps {
            timestamps.read(&self.gpu, |pass, time| {
                let timing = &mut state(&mut self.passes, plan, pass).timing;
                timing.starts.gpu = timing.starts.gpu.or(time.as_ref().map(|time| time.start));
                timing.gpu = timing.gpu.zip(time).map(|(before, time)| before + (time.end - time.start));
            })?;
        }
        self.gpu.finish()?;
        Ok(plan.live.iter().map(|&pass| state(&mut self.passes, plan, pass).timing).collect())
    }

    fn run_steps<P: Program>(
        &mut self,
        plan: &Plan,
        steps: &[Step],
        target: Target,
        program: &mut P,
    ) -> Result<(), P::Error> {
        self.textures.begin_frame(&self.gpu.device, plan, target);
        let outcome = self.prepare(plan, program).and_then(|()| {
            let mut encoder =
                self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
            let mut unused_focus = self.focus;
            for step in steps {
                // Under a lens, a background stands in for the clear or the copy that the frame begins with.
                let background =
                    unused_focus.take_if(|focus| focus.target == step.target).map(|focus| focus.lens.background());
                if background.is_none() {
                    self.record_copies(plan, step, &mut encoder);
                }
                self.record_draws(plan, step, background, &mut encoder, program)?;
                self.record_snapshot(plan, step, &mut encoder);
            }
            self.gpu.queue.submit([encoder.finish()]);
            Ok(())
        });
        self.textures.end_frame();
        if outcome.is_err() {
            self.discard_textures();
        }
        outcome
    }

    fn prepare<P: Program>(&mut self, plan: &Plan, program: &mut P) -> Result<(), P::Error> {
        for &index in &plan.live {
            let started = Instant::now();
            let pass = &plan.passes[index];
            let state = self.passes.entry(pass.name).or_insert_with(|| PassState {
                bindings: PassBindings::new(&self.gpu.device, &self.shared, pass, &self.textures),
                work: Work::Idle,
                copies: Vec::new(),
                timing: PassTiming::default(),
            });
            let gpu = self.timestamps.as_ref().map(|_| Duration::ZERO);
            state.timing = PassTiming { name: pass.name, gpu, ..PassTiming::default() };
            state.copies.clear();
            let mut prepare = Prepare {
                gpu: &self.gpu,
                pass,
                textures: &mut self.textures,
                params: &state.bindings.params,
                copies: &mut state.copies,
                timing: &mut state.timing,
            };
            state.work = program.prepare(index, &mut prepare)?;
            (state.timing.starts.prepare, state.timing.cpu) = (Some(started), started.elapsed());
        }
        Ok(())
    }

    fn record_copies(&mut self, plan: &Plan, step: &Step, encoder: &mut wgpu::CommandEncoder) {
        let Some(&index) = step.passes.first() else { return };
        let state = state(&mut self.passes, plan, index);
        let Some(&source) = plan.passes[index].reads.first().filter(|_| !state.copies.is_empty()) else { return };
        let (source, target) = (self.textures.get(source), self.textures.get(step.target));
        let can_time = self.gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
        let span = self.timestamps.as_mut().filter(|_| can_time).map(|timestamps| timestamps.span(index));
        match span {
            Some((queries, first)) => encoder.write_timestamp(queries, first),
            None => state.timing.gpu = None,
        }
        encoder.push_debug_group(state.timing.name);
        for &CopyRegion { from, to, size } in &state.copies {
            let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            encoder.copy_texture_to_texture(source.texels_at(from), target.texels_at(to), size);
            state.timing.draws += 1;
        }
        encoder.pop_debug_group();
        if let Some((queries, first)) = span {
            encoder.write_timestamp(queries, first + 1);
        }
    }

    fn record_draws(
        &mut self,
        plan: &Plan,
        step: &Step,
        background: Option<wgpu::Color>,
        encoder: &mut wgpu::CommandEncoder,
        program: &impl Program,
    ) -> Result<(), GraphError> {
        let any_work = step.passes.iter().any(|&pass| state(&mut self.passes, plan, pass).work == Work::Draw);
        let clear = background.or((step.load == Load::Clear).then(|| self.textures.get(step.target).spec.clear));
        if !any_work && clear.is_none() {
            return Ok(());
        }
        let mut render_pass = self.begin_render_pass(plan, step, clear, encoder);
        let (device, target) = (&self.gpu.device, self.textures.get(step.target));
        let mut error = None;
        for &index in &step.passes {
            let PassState { bindings, work: Work::Draw, timing, .. } = state(&mut self.passes, plan, index) else {
                continue;
            };
            let lens =
                self.focus.filter(|focus| focus.target == step.target && index < focus.end).map(|focus| focus.lens);
            match lens {
                Some(_) if matches!(plan.passes[index].output, Some(Output::Copy(_))) => continue,
                Some(Lens::Stencil) if !step.stencil => continue,
                Some(Lens::Overdraw) => render_pass.set_blend_constant(OVERDRAW_STEP),
                _ => {}
            }
            let started = Instant::now();
            render_pass.push_debug_group(timing.name);
            render_pass.set_scissor_rect(0, 0, target.size().x, target.size().y);
            bindings.bind(device, &plan.passes[index], &self.textures, &mut render_pass);
            let (render_pass, shared, error) = (&mut render_pass, &mut self.shared, &mut error);
            program.draw(
                index,
                &mut Draw { device, render_pass, format: target.spec.format, lens, shared, bindings, timing, error },
            );
            render_pass.pop_debug_group();
            let recording = started.elapsed();
            (timing.starts.record, timing.cpu) = (Some((started, recording)), timing.cpu + recording);
        }
        error.map_or(Ok(()), Err)
    }

    fn record_snapshot(&mut self, plan: &Plan, step: &Step, encoder: &mut wgpu::CommandEncoder) {
        let Some((_, snapshots)) = self.watched.as_mut().filter(|(id, _)| *id == step.target) else { return };
        let Some(&index) = step.passes.last() else { return };
        let drew = !state(&mut self.passes, plan, index).copies.is_empty()
            || state(&mut self.passes, plan, index).work == Work::Draw;
        let copy = (drew || snapshots.is_empty())
            .then(|| Texels::record(&self.gpu.device, encoder, self.textures.get(step.target).raw()));
        snapshots.push(Snapshot { pass: plan.passes[index].name, copy });
    }

    fn begin_render_pass(
        &mut self,
        plan: &Plan,
        step: &Step,
        clear: Option<wgpu::Color>,
        encoder: &mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'static> {
        let stencil = step.stencil.then(|| self.textures.stencil_of(&self.gpu.device, step.target));
        let target = self.textures.get(step.target);
        let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let span = self.timestamps.as_mut().zip(step.passes.first()).map(|(timestamps, &pass)| timestamps.span(pass));
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(step.passes.first().map_or(step.target.0, |&pass| plan.passes[pass].name)),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: stencil.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: None,
                stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
            }),
            timestamp_writes: span.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}

fn state<'a>(passes: &'a mut FxHashMap<&'static str, PassState>, plan: &Plan, pass: usize) -> &'a mut PassState {
    passes.get_mut(plan.passes[pass].name).expect("every live pass is prepared before it is recorded")
}
