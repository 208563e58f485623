//! `ringfort render`.

use anyhow::Result;
use ringfort::capture::Trace;
use ringfort::{Offscreen, Renderer};

use crate::args::Render;
use crate::output::{save_png, write_text};
use crate::subject::Subject;

const TRACED_FRAMES: u32 = 10;

pub fn run(args: &Render) -> Result<()> {
    let mut subject = Subject::open(&args.view)?;
    if let Some(path) = &args.trace {
        write_text(path, &trace(&mut subject)?.to_json())?;
    }
    match args.clip {
        Some(seconds) => crate::clip::write(&mut subject, seconds, args.pan.unwrap_or_default(), &args.output)?,
        None => save_png(&subject.draw(Renderer::picture)?, &args.output)?,
    }
    args.graph
        .iter()
        .try_for_each(|path| write_text(path, &subject.renderer.plan(wgpu::TextureFormat::Rgba8Unorm)?.to_dot()))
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
