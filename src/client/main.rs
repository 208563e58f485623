//! The `ringfort` program. It uses only the library's public interface.

mod args;
mod bench;
mod capture;
mod clip;
mod edit;
mod files;
mod network;
mod output;
mod path;
mod play;
mod populated;
mod render;
mod replay;
mod shaders;
mod shell;
mod simulate;
mod subject;
mod timings;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use output::note;

fn main() -> ExitCode {
    let args = Args::parse();
    let outcome = match args.command.unwrap_or(Command::Play(args.play)) {
        Command::Play(args) => play::run(&args),
        Command::Edit(args) => edit::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Capture(args) => capture::run(&args),
        Command::Diff(args) => capture::diff(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Info(args) => files::info(&args),
        Command::Convert(args) => files::convert(&args),
        Command::Generate(args) => files::generate(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Rules => simulate::print_rules(),
        Command::Path(args) => path::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            note(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
