//! A capture as a folder.

use std::path::Path;
use std::{fs, io};

use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, Luma, Rgb, RgbImage, RgbaImage};

use super::report::Report;
use super::summary::{self, Summary, file_name};
use super::veil::{FOG_PASS, Veil};
use super::{Capture, CaptureError, knowledge};
use crate::file::write_png;
use crate::gpu::Texels;
use crate::graph::{Snapshot, StencilStep};
use crate::passes::Frame;
use crate::scene::SceneFile;

impl Capture {
    /// Writes the capture into `folder`, which must be empty or not yet exist. It takes far longer than a frame.
    ///
    /// Under fog, it keeps only what the viewing player knows, and what the picture cannot be drawn without.
    ///
    /// # Errors
    /// If the folder holds files or cannot be written. Nothing of the capture is then left in it.
    pub fn write(self, folder: impl AsRef<Path>) -> Result<(), CaptureError> {
        let folder = folder.as_ref();
        let failed = |cause| CaptureError::Write { folder: folder.into(), cause };
        let was_there = folder.is_dir();
        fs::create_dir_all(folder).map_err(failed)?;
        if fs::read_dir(folder).map_err(failed)?.next().is_some() {
            return Err(CaptureError::Occupied(folder.into()));
        }
        // Of two captures that race for one folder, only one can make this.
        match fs::create_dir(folder.join("passes")) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                return Err(CaptureError::Occupied(folder.into()));
            }
            outcome => outcome.map_err(failed)?,
        }
        self.write_files(folder).inspect_err(|_| remove_capture(folder, was_there)).map_err(failed)
    }

    fn write_files(mut self, folder: &Path) -> io::Result<()> {
        let (summary, trace) = (Summary::of(&self), self.trace());
        let mut report = Report::new(&self.plan);
        let save = |name: &str, picture: DynamicImage| write_png(folder.join(name), picture);

        let read = |texels: Texels| texels.into_picture().map_err(io::Error::other);
        let fog_index = self.after_passes.iter().position(|after| after.pass == FOG_PASS);
        let picture = |after: Snapshot| {
            Ok(after.copy.map(read).transpose()?.map(|picture| DynamicImage::from(picture).into_rgb8()))
        };
        let mut pictures = self.after_passes.into_iter().map(picture).collect::<io::Result<Vec<_>>>()?;
        let SceneFile { map, art, scene, .. } = &self.subject;
        let frame = Frame::new(art, scene, scene.view(map, self.size), summary.software);
        let veil = fog_index.and_then(|index| Veil::new(frame, pictures[..=index].iter().flatten().last()?));
        if let Some((veil, index)) = veil.as_ref().zip(fog_index) {
            pictures[..index].iter_mut().flatten().for_each(|picture| veil.cover_picture(picture));
        }
        write_passes(folder, &summary, pictures, &mut report)?;

        ["stencil", "textures"].iter().try_for_each(|name| fs::create_dir(folder.join(name)))?;
        let marked = read(self.stencil)?;
        for (index, step) in StencilStep::ALL.into_iter().enumerate() {
            let file = format!("stencil/{}-{}.png", index + 1, step.name());
            let is_set = |x, y| marked[(x, y)][2 - index] == 255;
            save(
                &file,
                GrayImage::from_fn(marked.width(), marked.height(), |x, y| Luma([u8::from(is_set(x, y)) * 255])).into(),
            )?;
            report.stencils.push((step.name(), file));
        }
        for (id, texels) in self.textures {
            let file = format!("textures/{}.png", file_name(id.0));
            let texture = veil.iter().fold(read(texels)?, |texture, veil| veil.cover_texture(id, texture));
            save(&file, color_beside_alpha(&texture).into())?;
            report.textures.push((id.0, file));
        }

        knowledge::forget_the_unseen(&mut self.subject, self.size).map_err(io::Error::other)?;
        self.subject.save_in(folder)?;
        if let Some(file) = &self.renderdoc_file {
            fs::copy(file, folder.join("frame.rdc"))?;
        }
        fs::write(folder.join("trace.json"), trace.to_json())?;
        fs::write(folder.join("graph.dot"), self.plan.to_dot())?;
        fs::write(folder.join(summary::FILE), serde_json::to_string_pretty(&summary)?)?;
        fs::write(folder.join("index.html"), report.into_html(&summary, &self.subject))
    }
}

/// Writes the frame after each pass, and the last of them again as the frame itself.
fn write_passes(
    folder: &Path,
    summary: &Summary,
    pictures: Vec<Option<RgbImage>>,
    report: &mut Report,
) -> io::Result<()> {
    let mut shown = RgbImage::new(summary.size.x, summary.size.y);
    let mut png = encode(&shown)?;
    for (picture, (_, file)) in pictures.into_iter().zip(summary.pictures()) {
        report.add_pass(&shown, picture.as_ref())?;
        if let Some(picture) = picture {
            (png, shown) = (encode(&picture)?, picture);
        }
        fs::write(folder.join(file), &png)?;
    }
    fs::write(folder.join("frame.png"), png)
}

fn encode(picture: &RgbImage) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut png)).map(|()| png).map_err(io::Error::other)
}

/// Alpha often holds data, and would hide the colours.
fn color_beside_alpha(texture: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(texture.width() * 2, texture.height(), |x, y| {
        let [red, green, blue, alpha] = texture[(x % texture.width(), y)].0;
        Rgb(if x < texture.width() { [red, green, blue] } else { [alpha; 3] })
    })
}

/// Half a capture would only mislead, and on a full disk it takes the last of the room.
fn remove_capture(folder: &Path, keep_folder: bool) {
    for name in ["passes", "stencil", "textures", "scene"] {
        fs::remove_dir_all(folder.join(name)).ok();
    }
    for name in ["frame.png", "frame.rdc", "scene.json", "trace.json", "graph.dot", summary::FILE, "index.html"] {
        fs::remove_file(folder.join(name)).ok();
    }
    if !keep_folder {
        fs::remove_dir(folder).ok();
    }
}
