//! The command line: one file a subcommand.

mod analyse;
mod bench;
mod check;
mod completions;
mod endgame;
mod engine_mode;
pub mod epd;
mod failure;
mod fit;
mod game_args;
mod gui;
mod learning;
mod man;
mod matches;
mod movetext;
mod output_file;
mod perft;
mod play;
mod review;
mod search_match;
mod self_play;
mod serve;
mod show;
mod spsa;
mod standings;
mod study;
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
    engine_mode: engine_mode::EngineModeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in games, or those of a variants.ini
    Variants(variants::VariantsArgs),
    /// Search a position and show the best lines
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    /// Play against the engine in the terminal
    Play(play::PlayArgs),
    /// Open the board in a browser, to play, analyse and practise
    Serve(serve::ServeArgs),
    /// Start XBoard or WinBoard with this engine and the flags that the game needs
    Gui(gui::GuiArgs),
    /// Validate a definition and print the game as it is understood
    Check(check::CheckArgs),
    /// Draw a position, or one piece's moves
    Show(show::ShowArgs),
    /// Solve an ending, or look a position up
    Endgame(endgame::EndgameArgs),
    /// Report on a game's design: its balance, its pieces and its opening
    Study(study::StudyArgs),
    /// Find the inaccuracies, mistakes and blunders in saved games
    Review(review::ReviewArgs),
    /// Run an engine tournament in any game, with cutechess-cli's flags
    Match(matches::MatchArgs),
    /// Show Elo, the crosstable and the SPRT of the games in PGN files
    Standings(standings::StandingsArgs),
    /// Learn a network for a game by self-play
    Train(train::TrainArgs),
    /// Play games to learn from: the first step of `train`, alone
    SelfPlay(self_play::SelfPlayArgs),
    /// Learn a network from files of games: the second step of `train`, alone
    Fit(fit::FitArgs),
    /// Fit only the evaluation's weights to a game by self-play
    Tune(tune::TuneArgs),
    /// Play changed search tunables against the engine's own
    #[command(hide = true)]
    SearchMatch(search_match::SearchMatchArgs),
    /// Tune the search's margins and thresholds
    #[command(hide = true)]
    Spsa(spsa::SpsaArgs),
    /// Count legal move sequences
    Perft(perft::PerftArgs),
    /// Run a perft or best-move suite
    Epd(epd::EpdArgs),
    /// Search fixed positions to a fixed depth, and show the speed
    Bench(bench::BenchArgs),
    /// Print a script that completes commands, flags and games in a shell
    Completions(completions::CompletionsArgs),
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
        Some(Command::Variants(args)) => variants::run(args),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Gui(args)) => gui::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Endgame(args)) => endgame::run(args),
        Some(Command::Study(args)) => study::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Match(args)) => matches::run(args),
        Some(Command::Standings(args)) => standings::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::SelfPlay(args)) => self_play::run(args),
        Some(Command::Fit(args)) => fit::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::SearchMatch(args)) => search_match::run(args),
        Some(Command::Spsa(args)) => spsa::run(args),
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
