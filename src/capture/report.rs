//! `index.html`. A page opened from disk may show the pictures beside it but not read their pixels, so what each pass
//! changed is inside it.

use std::io::{self, Cursor};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Pixel, RgbImage, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::summary::Summary;
use crate::graph::Plan;
use crate::scene::SceneFile;

const PAGE: &str = include_str!("report/page.html");
const STYLE: &str = include_str!("report/style.css");
const SCRIPT: &str = include_str!("report/script.js");

pub(super) struct Report {
    graph: Value,
    /// For each pass that has a picture: how many pixels it changed, and a PNG of just those.
    changes: Vec<Value>,
    /// Names and files.
    pub stencils: Vec<(&'static str, String)>,
    pub textures: Vec<(&'static str, String)>,
}

impl Report {
    pub fn new(plan: &Plan) -> Self {
        let passes = plan.passes.iter().enumerate().map(|(index, pass)| {
            json!({
                "name": pass.name,
                "live": plan.live.contains(&index),
                "step": plan.steps.iter().position(|step| step.passes.contains(&index)),
                "reads": Vec::from_iter(pass.reads.iter().map(|id| id.0)),
                "uploads": Vec::from_iter(pass.uploads.iter().map(|id| id.0)),
                "draws": pass.output.map(|output| output.target().0),
            })
        });
        let textures = plan
            .textures
            .iter()
            .map(|(spec, _)| json!({"name": spec.id.0, "kind": format!("{:?}, {:?}", spec.lifetime, spec.format)}));
        let graph = json!({"passes": Vec::from_iter(passes), "textures": Vec::from_iter(textures)});
        Self { graph, changes: Vec::new(), stencils: Vec::new(), textures: Vec::new() }
    }

    /// With no picture `after`, the pass drew nothing.
    pub fn add_pass(&mut self, before: &RgbImage, after: Option<&RgbImage>) -> io::Result<()> {
        let (mut count, mut png) = (0_u64, Cursor::new(Vec::new()));
        if let Some(after) = after {
            let changed = RgbaImage::from_fn(after.width(), after.height(), |x, y| {
                let differs = before[(x, y)] != after[(x, y)];
                count += u64::from(differs);
                if differs { after[(x, y)].to_rgba() } else { Rgba([0; 4]) }
            });
            changed.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        }
        self.changes.push(json!({"count": count, "png": (count > 0).then(|| BASE64_STANDARD.encode(png.get_ref()))}));
        Ok(())
    }

    pub fn into_html(self, summary: &Summary, SceneFile { scene, .. }: &SceneFile) -> String {
        let contents = json!({"sprites": scene.sprites.len() + scene.low_sprites.len(), "rings": scene.rings.len(), "zoom": scene.camera.zoom});
        let data = json!({
            "summary": summary, "scene": contents, "graph": self.graph, "changes": self.changes,
            "stencils": self.stencils, "textures": self.textures,
        });
        // With no `<` in it, no name can end the script. The page only ever sets text.
        PAGE.replace("{style}", STYLE)
            .replace("{script}", SCRIPT)
            .replace("{data}", &data.to_string().replace('<', "\\u003c"))
    }
}
