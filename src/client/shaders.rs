//! `--shaders DIR`: draws with the WGSL files of a folder, and follows them as they are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ringfort::{Renderer, passes};

pub struct ShaderFolder {
    folder: PathBuf,
    files: BTreeMap<&'static str, File>,
}

struct File {
    /// What it held when last read, or why it could not be read.
    text: Result<String, String>,
    /// Why that is not in use.
    fault: Option<String>,
}

impl ShaderFolder {
    pub fn open(folder: &Path) -> Result<Self> {
        let files = built_in();
        let any = files.keys().any(|file| folder.join(file).is_file());
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        ensure!(any, "{} holds no shader files, such as water.wgsl", folder.display());
        Ok(Self { folder: folder.to_owned(), files })
    }

    /// For a new renderer, which has only its own shaders.
    pub fn start_again(&mut self) {
        self.files = built_in();
    }

    /// Hands over the files that have changed, and says whether any had. A missing file keeps its last text.
    pub fn refresh(&mut self, renderer: &mut Renderer) -> bool {
        let mut changed = false;
        for (name, file) in &mut self.files {
            let path = self.folder.join(name);
            if !path.is_file() {
                changed |= file.fault.take().is_some();
                continue;
            }
            let text = std::fs::read_to_string(path).map_err(|error| error.to_string());
            if text != file.text {
                (*file, changed) = (File { text, fault: Some(String::new()) }, true);
            }
        }
        // A file may have failed only for want of what another now declares.
        let mut progress = changed;
        while std::mem::take(&mut progress) {
            for (name, file) in self.files.iter_mut().filter(|(_, file)| file.fault.is_some()) {
                let replace = |text: String| {
                    renderer
                        .replace_wgsl(name, text.trim_start_matches('\u{feff}'))
                        .map_err(|error| error.to_string().replace(" wgsl:", &format!(" {name}:")))
                };
                file.fault = file.text.clone().and_then(replace).err();
                progress |= file.fault.is_none();
            }
        }
        changed
    }

    /// What is wrong with the first file that is not in use.
    pub fn fault(&self) -> Option<String> {
        self.files.iter().find_map(|(name, file)| {
            Some(format!("{}: {}", self.folder.join(name).display(), file.fault.as_ref()?.trim()))
        })
    }
}

fn built_in() -> BTreeMap<&'static str, File> {
    let parts = passes::SHADERS.iter().flat_map(|shader| shader.parts);
    parts.map(|part| (part.file, File { text: Ok(part.text.into()), fault: None })).collect()
}

/// Applies a folder once, for the commands that open no window.
pub fn apply(folder: Option<&Path>, renderer: &mut Renderer) -> Result<()> {
    let Some(mut folder) = folder.map(ShaderFolder::open).transpose()? else { return Ok(()) };
    folder.refresh(renderer);
    folder.fault().map_or(Ok(()), |fault| bail!(fault))
}
