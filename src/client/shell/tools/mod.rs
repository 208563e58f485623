//! What a graphics engineer uses in the window: F3's panel, F12's captures, traces, and shaders that reload.

mod captures;
mod inspector;
mod notices;
mod panel;
mod window_view;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{Vec2, uvec2};
use ringfort::Renderer;
use ringfort::capture::{Capture, Trace};
use ringfort::passes::Overlay;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::{Key, NamedKey};

use self::captures::Captures;
use self::inspector::Inspector;
use self::notices::Notices;
use self::window_view::WindowView;
use super::Shown;
use super::ui::PanelsPass;
use crate::args::WindowOptions;
use crate::output::write_text;
use crate::shaders::ShaderFolder;

const SHADER_POLL: Duration = Duration::from_millis(200);

pub struct Tools {
    inspector: Inspector,
    captures: Captures,
    notices: Notices,
    shaders: Option<ShaderFolder>,
    next_shader_poll: Instant,
    trace: Option<(PathBuf, Trace)>,
    pointer: Vec2,
    has_drawn: bool,
    is_loss_wanted: bool,
}

impl Tools {
    pub fn new(args: &WindowOptions) -> Result<Self> {
        Ok(Self {
            inspector: Inspector::default(),
            captures: Captures::new(&args.captures),
            notices: Notices::default(),
            shaders: args.shaders.as_deref().map(ShaderFolder::open).transpose()?,
            next_shader_poll: Instant::now(),
            trace: args.trace.clone().map(|path| (path, Trace::default())),
            pointer: Vec2::ZERO,
            has_drawn: false,
            is_loss_wanted: false,
        })
    }

    /// Returns whether the event was for a tool, and so not for the game.
    pub fn handle(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !event.repeat =>
            {
                match event.logical_key.as_ref() {
                    Key::Named(NamedKey::F3) => self.inspector.toggle(),
                    Key::Named(NamedKey::F4) => self.inspector.next_view(),
                    Key::Named(NamedKey::F8) if self.inspector.is_open() => self.is_loss_wanted = true,
                    Key::Named(NamedKey::F12) => self.captures.is_wanted = true,
                    _ => return false,
                }
                true
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } if state.is_pressed() => {
                self.inspector.click(self.pointer)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Vec2::new(position.x as f32, position.y as f32);
                false
            }
            _ => false,
        }
    }

    /// Fits out a renderer that is new. Passes that are added after `ui` later are drawn under these.
    pub fn install(&mut self, renderer: &mut Renderer) -> Result<()> {
        if renderer.pass_mut::<Overlay>().is_none() {
            renderer.add_pass("ui", Overlay::default())?;
            renderer.add_pass("ui", WindowView)?;
            self.shaders.iter_mut().for_each(ShaderFolder::start_again);
            self.next_shader_poll = Instant::now();
            if std::mem::replace(&mut self.has_drawn, true) {
                self.notices.add(Ok("The graphics device was lost, and has been opened again".into()));
            }
        }
        Ok(())
    }

    /// Draws a program's frame, and whatever the tools add to it.
    pub fn draw(&mut self, renderer: &mut Renderer, shown: Shown, target: &wgpu::Texture, scale: f32) -> Result<()> {
        let Shown { map, art, scene, title } = shown;
        let size = uvec2(target.width(), target.height());
        if std::mem::take(&mut self.is_loss_wanted) {
            renderer.gpu().device.destroy();
        }
        self.reload_shaders(renderer);
        self.captures.take_notices().for_each(|notice| self.notices.add(notice));
        if std::mem::take(&mut self.captures.is_wanted) {
            ["overlay", WindowView::NAME, PanelsPass::NAME]
                .into_iter()
                .try_for_each(|pass| renderer.set_enabled(pass, false))?;
            self.notices.add(self.captures.take(title, || Capture::take(renderer, map, art, scene, size)));
        }

        self.inspector.apply(renderer)?;
        renderer.set_enabled(PanelsPass::NAME, renderer.is_enabled("ui"))?;
        let overlay = renderer.pass_mut::<Overlay>().expect("it was installed");
        overlay.shapes.clear();
        overlay.labels.clear();
        self.inspector.show(overlay, size.as_vec2(), scale);
        self.notices.show(overlay, size.as_vec2(), scale);
        let has_overlay = !overlay.labels.is_empty();
        renderer.set_enabled("overlay", has_overlay)?;

        if !(self.inspector.begin_frame() || self.trace.is_some()) {
            return Ok(renderer.render(map, art, scene, target)?);
        }
        let timings = renderer.render_timed(map, art, scene, target)?;
        self.inspector.set_timings(&timings);
        self.trace.iter_mut().for_each(|(_, trace)| trace.add_frame("frame", timings.clone()));
        Ok(())
    }

    pub fn wants_every_frame(&self) -> bool {
        self.inspector.is_open()
    }

    /// Whether the picture may change with no input.
    pub fn is_waiting(&self) -> bool {
        self.shaders.is_some() || self.captures.is_writing() || self.notices.will_fade()
    }

    /// Waits for the captures that are still being written, and writes the trace.
    pub fn finish(&mut self) -> Result<()> {
        self.captures.finish().for_each(|notice| self.notices.add(notice));
        self.trace.take().map_or(Ok(()), |(path, trace)| write_text(&path, &trace.to_json()))
    }

    fn reload_shaders(&mut self, renderer: &mut Renderer) {
        let Some(shaders) = self.shaders.as_mut().filter(|_| Instant::now() >= self.next_shader_poll) else { return };
        self.next_shader_poll = Instant::now() + SHADER_POLL;
        if shaders.refresh(renderer) {
            self.notices.set_standing(shaders.fault());
        }
    }
}
