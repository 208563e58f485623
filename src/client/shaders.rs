//! `--shaders DIR`: draws with the WGSL files of a folder, and follows them as they are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ringfort::{Renderer, passes};

pub struct ShaderFolder {
    folder: PathBuf,
    /// The last text tried for each file.
    tried: BTreeMap<&'static str, String>,
}

impl ShaderFolder {
    pub fn open(folder: &Path) -> Result<Self> {
        let parts = passes::SHADERS.iter().flat_map(|shader| shader.parts);
        let tried: BTreeMap<_, _> = parts.map(|part| (part.file, part.text.to_owned())).collect();
        let any = tried.keys().any(|file| folder.join(file).is_file());
        ensure!(any, "{} holds no shader files, such as water.wgsl", folder.display());
        Ok(Self { folder: folder.to_owned(), tried })
    }

    /// Hands over the files that have changed, and says whether any had. A missing file keeps its last text.
    pub fn refresh(&mut self, renderer: &mut Renderer) -> Result<bool> {
        let mut changed = false;
        for (file, tried) in &mut self.tried {
            let path = self.folder.join(file);
            let name = || path.display().to_string();
            if path.is_file() {
                let text = std::fs::read_to_string(&path).with_context(name)?;
                if std::mem::replace(tried, text) != *tried {
                    renderer.replace_wgsl(file, tried.trim_start_matches('\u{feff}')).with_context(name)?;
                    changed = true;
                }
            }
        }
        Ok(changed)
    }
}

/// Applies a folder once, for the commands that open no window.
pub fn apply(folder: Option<&Path>, renderer: &mut Renderer) -> Result<()> {
    folder.map_or(Ok(()), |folder| ShaderFolder::open(folder)?.refresh(renderer).map(drop))
}
