//! `ringfort capture` and `ringfort diff`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ringfort::gpu::RenderDoc;
use ringfort::{Offscreen, capture};

use crate::args::ViewOptions;
use crate::output::{note, save_png, write_text};
use crate::subject::Subject;

const WARM_UP_FRAMES: u32 = 3;

#[derive(clap::Args)]
pub struct Capture {
    /// The folder to write. It must be empty, or not yet exist
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Have RenderDoc record the frame too, as frame.rdc. The program must be started under it
    #[arg(long)]
    renderdoc: bool,
    /// Write CPU and GPU spans here too. The folder has them as trace.json
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    view: ViewOptions,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The folder of one capture
    first: PathBuf,
    /// The folder of the other
    second: PathBuf,
    /// The picture to write, if they differ
    #[arg(short, long, value_name = "OUT.png", default_value = "diff.png")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Capture) -> Result<()> {
    ensure!(
        !args.renderdoc || RenderDoc::attached().is_some(),
        "--renderdoc needs the program to be started under RenderDoc (https://renderdoc.org; on Debian, `apt install renderdoc`). \
         Put `renderdoccmd capture --wait-for-exit -d .` before this command, or launch it from qrenderdoc"
    );
    let mut subject = Subject::open(&args.view)?;
    let mut capture = subject.draw(|renderer, map, art, scene, size| {
        let target = Offscreen::new(renderer.gpu(), size)?;
        (0..WARM_UP_FRAMES).try_for_each(|_| renderer.render_timed(map, art, scene, target.texture()).map(drop))?;
        capture::Capture::take(renderer, map, art, scene, size)
    })?;
    ensure!(
        !args.renderdoc || capture.has_renderdoc_file(),
        "RenderDoc recorded nothing: is its Vulkan layer registered? `renderdoccmd vulkanlayer --explain` says"
    );
    capture.title = args.view.input.file_name().unwrap_or_default().to_string_lossy().into();
    if let Some(path) = &args.trace {
        write_text(path, &capture.trace().to_json())?;
    }
    capture.write(&args.output)?;
    note(format_args!("open {}", std::path::absolute(args.output.join("index.html"))?.display()));
    Ok(())
}

pub fn diff(args: &Diff) -> Result<()> {
    let difference = capture::compare(&args.first, &args.second)?;
    let (first, mut out) = (difference.first(), stdout());
    let picture = first
        .map(|_| save_png(&difference.picture, &args.output).map(|()| args.output.display().to_string()))
        .transpose()?;
    if args.json {
        let name = first.map(|pass| &pass.name);
        let facts = serde_json::json!({"first": name, "picture": picture, "adapters": difference.adapters, "passes": difference.passes});
        return Ok(writeln!(out, "{facts}")?);
    }
    let Some((first, picture)) = first.zip(picture) else {
        return Ok(writeln!(out, "The frames are the same after each of the {} passes.", difference.passes.len())?);
    };
    writeln!(
        out,
        "The first pass that differs is `{}`, between pixels {} and {}; {picture} shows where.\n",
        first.name.escape_debug(),
        first.within.min,
        first.within.max - 1
    )?;
    writeln!(out, "  {:<16}{:>14}{:>10}", "after", "pixels differ", "by up to")?;
    for pass in &difference.passes {
        writeln!(out, "  {:<16}{:>14}{:>10}", pass.name.escape_debug().to_string(), pass.pixels, pass.largest)?;
    }
    let [one, other] = &difference.adapters;
    if one != other {
        writeln!(out, "\nThey are from two adapters, which may round differently: {one} and {other}.")?;
    }
    Ok(())
}
