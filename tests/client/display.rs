//! An X display with no screen behind it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A process that ends with its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Starts Xvfb at 800x600, with its pixels in a file in `folder`, and returns it with the value for `DISPLAY`.
pub fn start(folder: &Path) -> (Running, String) {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24", "-fbdir"]).arg(folder);
    let mut server =
        Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb must be installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}
