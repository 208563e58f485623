//! F12: captures the frame at once, and writes it on another thread.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use ringfort::gpu::RenderDoc;
use ringfort::{Capture, RenderError};

use super::notices::Notice;

/// Each holds a dozen pictures in memory.
const MOST_AT_ONCE: usize = 3;

pub struct Captures {
    pub is_wanted: bool,
    folder: PathBuf,
    last_number: u32,
    writers: Vec<JoinHandle<Notice>>,
}

impl Captures {
    pub fn new(folder: &Path) -> Self {
        RenderDoc::attached().iter_mut().for_each(RenderDoc::release_keys);
        Self { is_wanted: false, folder: folder.into(), last_number: 0, writers: Vec::new() }
    }

    pub fn take(&mut self, title: &str, take: impl FnOnce() -> Result<Capture, RenderError>) -> Notice {
        if self.writers.len() == MOST_AT_ONCE {
            return Err("No capture was taken: the last ones are still being written".into());
        }
        let mut capture = take().map_err(|error| format!("No capture was taken: {error}"))?;
        capture.title = title.into();
        let folder = self.next_folder();
        let notice = format!("Writing {}", folder.display());
        self.writers.push(std::thread::spawn(move || {
            capture.write(&folder).map_err(|error| error.to_string())?;
            Ok(format!(
                "Captured: open {}",
                std::path::absolute(&folder).unwrap_or(folder).join("index.html").display()
            ))
        }));
        Ok(notice)
    }

    pub fn is_writing(&self) -> bool {
        !self.writers.is_empty()
    }

    /// How those that have ended went.
    pub fn take_notices(&mut self) -> impl Iterator<Item = Notice> {
        self.writers.extract_if(.., |writer| writer.is_finished()).map(outcome)
    }

    pub fn finish(&mut self) -> impl Iterator<Item = Notice> {
        self.writers.drain(..).map(outcome)
    }

    fn next_folder(&mut self) -> PathBuf {
        loop {
            self.last_number += 1;
            let folder = self.folder.join(format!("{:04}", self.last_number));
            if !folder.exists() {
                return folder;
            }
        }
    }
}

fn outcome(writer: JoinHandle<Notice>) -> Notice {
    writer.join().unwrap_or_else(|_| Err("The capture was not written".into()))
}
