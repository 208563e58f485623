//! Draws a common scene into a render target with macroquad.

mod batch;
mod canvas;
mod materials;

use std::process;

use clap::Parser;
use macroquad::conf::Conf;
use macroquad::{Window, miniquad};
use ringfort_peers::job::Job;
use ringfort_peers::timing;

use crate::canvas::MacroquadPeer;

/// Times a common scene in macroquad and prints the result as JSON. Needs a display.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    job: Job,
}

fn main() {
    let Arguments { job } = Arguments::parse();
    let window = miniquad::conf::Conf { window_width: 64, window_height: 64, ..Default::default() };
    let conf = Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: batch::DRAW_CALL_VERTICES,
        draw_call_index_capacity: batch::DRAW_CALL_INDICES,
        ..Default::default()
    };
    // The whole run is one frame of the window, which only supplies the GL context: nothing is presented.
    Window::from_config(conf, async move {
        if let Err(error) = timing::run(&job, || MacroquadPeer::load(&job)) {
            eprintln!("Error: {error:#}");
            process::exit(1);
        }
    });
}
