//! `ringfort render`.

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec2;
use ringfort::capture::Trace;
use ringfort::{Offscreen, Renderer};

use crate::args::{ViewOptions, clip_seconds, point};
use crate::output::{save_png, write_text};
use crate::subject::Subject;

const TRACED_FRAMES: u32 = 10;

#[derive(clap::Args)]
pub struct Render {
    /// The PNG to write; for a clip, an animated PNG or a GIF
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Write a clip of this length, at 20 frames a second
    #[arg(long, value_name = "SECONDS", value_parser = clip_seconds)]
    clip: Option<f32>,
    /// How far the camera moves during a clip, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "clip")]
    pan: Option<Vec2>,
    /// Write the frame graph as Graphviz source too
    #[arg(long, value_name = "OUT.dot")]
    graph: Option<PathBuf>,
    /// Write CPU and GPU spans too, for Perfetto: a first frame, then usual ones
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    view: ViewOptions,
}

pub fn run(args: &Render) -> Result<()> {
    let mut subject = Subject::open(&args.view)?;
    if let Some(path) = &args.trace {
        write_text(path, &trace(&mut subject)?.to_json())?;
    }
    match args.clip {
        Some(seconds) => crate::clip::write(&mut subject, seconds, args.pan.unwrap_or_default(), &args.output)?,
        None => save_png(&subject.draw(Renderer::picture)?, &args.output)?,
    }
    if let Some(path) = &args.graph {
        write_text(path, &subject.renderer.plan(wgpu::TextureFormat::Rgba8Unorm)?.to_dot())?;
    }
    Ok(())
}

fn trace(subject: &mut Subject) -> Result<Trace> {
    subject.draw(|renderer, map, art, scene, size| {
        let (target, mut trace) = (Offscreen::new(renderer.gpu(), size)?, Trace::default());
        for frame in 0..TRACED_FRAMES {
            trace.add_frame(
                if frame == 0 { "first frame" } else { "frame" },
                renderer.render_timed(map, art, scene, target.texture())?,
            );
        }
        Ok(trace)
    })
}
