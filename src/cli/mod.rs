//! The command line: one file a subcommand.

mod analyse;
mod bench;
mod check;
mod completions;
mod engine_mode;
pub mod epd;
mod failure;
mod fit;
mod game_args;
mod gui;
mod learning;
mod man;
mod matches;
mod perft;
mod play;
mod self_play;
mod show;
mod train;
mod tune;
mod variants;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

use failure::{Failure, Finished};
use game_args::{PositionArgs, VariantArg};

/// A chess-variant engine. With no command it speaks XBoard or UCI on standard input.
#[derive(Parser)]
#[command(name = "caravan", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine_mode: engine_mode::Args,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in games
    Variants,
    /// Search a position and show the best lines
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Play against the engine in the terminal
    Play(play::Args),
    /// Start XBoard or WinBoard with this engine and the flags that the game needs
    Gui(gui::Args),
    /// Validate a definition and print the game as it is understood
    Check(check::Args),
    /// Draw a position, or one piece's moves
    Show(show::Args),
    /// Run an engine tournament in any game, with cutechess-cli's flags
    Match(matches::Args),
    /// Learn a network for a game by self-play
    Train(train::Args),
    /// Play games to learn from: the first step of `train`, alone
    SelfPlay(self_play::Args),
    /// Learn a network from files of games: the second step of `train`, alone
    Fit(fit::Args),
    /// Fit only the evaluation's weights to a game by self-play
    Tune(tune::Args),
    /// Count legal move sequences
    Perft(perft::Args),
    /// Run a perft or best-move suite
    Epd(epd::Args),
    /// Search fixed positions to a fixed depth, and show the speed
    Bench(bench::Args),
    /// Print a script that completes commands, flags and games in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man,
}

/// Runs the `caravan` program with this process's arguments and standard streams, and returns its
/// exit code. For `--help`, `--version` or a wrong flag, it ends the process instead.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     caravan::run()
/// }
/// ```
pub fn run() -> ExitCode {
    env_logger::init();
    crate::board::cpu::detect();
    let CommandLine { command, engine_mode } = CommandLine::parse();
    let finished = match command {
        None => engine_mode::run(engine_mode),
        Some(Command::Variants) => variants::run(),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Gui(args)) => gui::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Match(args)) => matches::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::SelfPlay(args)) => self_play::run(args),
        Some(Command::Fit(args)) => fit::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Completions(args)) => completions::run(args),
        Some(Command::Man) => man::run(),
        Some(Command::Epd(args)) => epd::run(args),
    };
    finished.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn seconds(text: &str) -> Result<Duration, String> {
    length_of_time(text, 1.0)
}

fn minutes(text: &str) -> Result<Duration, String> {
    length_of_time(text, 60.0)
}

/// Reads a flag's length of time, in units of this many seconds.
fn length_of_time(text: &str, unit: f64) -> Result<Duration, String> {
    let length =
        text.parse().ok().and_then(|number: f64| Duration::try_from_secs_f64(number * unit).ok());
    length.filter(|length| !length.is_zero()).ok_or_else(|| "it must be a number above 0".into())
}

/// Sets the number of threads that parallel iterators run on.
fn use_threads(threads: usize) -> Finished {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    (pool.stack_size(crate::search::STACK_BYTES).build_global())
        .map_err(|error| Failure::Failed(format!("cannot start {threads} threads: {error}")))
}
