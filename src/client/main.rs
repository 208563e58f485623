//! The `ringfort` program. It uses only the library's public interface.

mod archive;
mod args;
mod bench;
mod capture;
mod clip;
mod edit;
mod file_names;
mod files;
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
mod tick_timer;
mod timings;
mod words;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::note;

/// A renderer for 2.5D tile strategy games. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in a window
    Play(play::Play),
    /// Make or change a map, in a window
    Edit(edit::Edit),
    /// Draw one frame of a map or a scene file to a PNG, without a window
    Render(render::Render),
    /// Take one frame apart: a folder with every pass's picture, times, a report and the scene
    Capture(capture::Capture),
    /// Name the first pass in which two captures differ, and draw the difference
    Diff(capture::Diff),
    /// Time frames and passes
    Bench(args::Bench),
    /// Describe a map
    Info(files::Info),
    /// Save any map as .rfmap or .field
    Convert(files::Convert),
    /// Make a random map
    Generate(files::Generate),
    /// Let the AI play a game, without a window or a GPU
    Simulate(simulate::Simulate),
    /// Watch a recorded game, or check that it plays out as recorded
    Replay(replay::Replay),
    /// Print the bundled rules, to copy and change
    Rules,
    /// Find the shortest routes for a Moving AI scenario file
    Path(path::Routes),
}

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
