//! `caravan gui`: starts XBoard or WinBoard, set up for a game.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus};

use super::{Failure, Finished, VariantArg};
use crate::board::Geometry;
use crate::variant::{Variant, builtin};
use crate::xboard_view::names;
use crate::xboard_view::setup::{self, Setup};

const PROGRAM: &str = if cfg!(windows) { "winboard" } else { "xboard" };
/// Debian installs XBoard here, which is not on every user's path.
const GAMES_FOLDER: &str = "/usr/games";
/// The families of games, by which a user tells XBoard what engines to list.
const PLUGIN_GAMES: &str = "chess,capablanca,shatranj,fairychess";
/// A board this high fits on a small screen, with the clocks and menus above it.
const BOARD_PIXELS: u32 = 640;
/// Square sizes in pixels, largest first, and the names that both programs know them by.
const SQUARE_SIZES: [(u32, &str); 9] = [
    (80, "large"),
    (72, "bulky"),
    (64, "medium"),
    (58, "moderate"),
    (49, "middling"),
    (40, "small"),
    (33, "petite"),
    (25, "teeny"),
    (21, "tiny"),
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// Only show the command
    #[arg(long)]
    print: bool,
    /// Only show the plugin file, which puts Caravan in XBoard's list of engines
    #[arg(long, exclusive = true)]
    plugin: bool,
    /// The XBoard or WinBoard to start [default: the one on the path]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Passed on to XBoard, after Caravan's own flags, which they override
    #[arg(last = true, value_name = "XBOARD ARGS")]
    extra: Vec<String>,
}

pub fn run(args: Args) -> Finished {
    if args.plugin {
        return Ok(writeln!(io::stdout(), "plugin spec 0.0\n{}\n{PLUGIN_GAMES}", own_command()?)?);
    }
    let game = args.variant.load()?;
    let mut flags = flags(game.variant(), &args.variant.variant)?;
    flags.extend(args.extra);
    let program = args.program.unwrap_or_else(find_program);
    let name = program.display().to_string();
    if args.print {
        let words: Vec<String> = [&name].into_iter().chain(&flags).map(|w| for_shell(w)).collect();
        return Ok(writeln!(io::stdout(), "{}", words.join(" "))?);
    }
    match hand_over(Command::new(&program).args(flags)) {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Failure::Failed(format!("{name} ended with {status}"))),
        Err(error) => Err(Failure::BadInput(format!(
            "cannot start {name}: {error}; install it, or give its path with --program"
        ))),
    }
}

/// XBoard takes this process's place, so that whoever ends the one ends the other.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}

fn find_program() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_on_path = std::env::split_paths(&path).any(|folder| folder.join(PROGRAM).is_file());
    let in_games = Path::new(GAMES_FOLDER).join(PROGRAM);
    if !is_on_path && in_games.is_file() { in_games } else { PROGRAM.into() }
}

fn unplaced(error: io::Error) -> Failure {
    Failure::Failed(format!("cannot tell the engine's path: {error}"))
}

fn own_command() -> Result<String, Failure> {
    for_xboard(&std::env::current_exe().map_err(unplaced)?)
}

fn flags(variant: &Variant, name_or_path: &str) -> Result<Vec<String>, Failure> {
    let setup = Setup::new(variant);
    let mut engine = own_command()?;
    let is_built_in = builtin::find(name_or_path).is_some();
    if !is_built_in {
        let file = path::absolute(name_or_path).map_err(unplaced)?;
        engine += &format!(" --variant {}", for_xboard(&file)?);
    }
    let name = if is_built_in { names::of(variant) } else { names::unmistakable(&variant.name) };
    // These flags are for this game, and must not stay in the user's settings.
    let mut flags = vec![format!("-variant {name} -saveSettingsOnExit false")];
    if is_built_in && variant.xboard_name.is_some() {
        flags.extend(setup.unfit_checks.iter().map(|&flag| flag.into()));
    } else {
        engine += " --referee";
        flags.extend(setup::ALL_CHECKS_OFF.map(String::from));
        flags.push("-showTargetSquares true -highlightDragging true -sweepPromotions true".into());
        flags.push(format!("-size {}", square_size(&variant.geometry)));
    }
    if setup.needs_rank_offset {
        engine += " --rank-offset 1";
        flags.push("-rankOffset 1".into());
    }
    if variant.rules.dice.is_some() {
        flags.push("-autoComment true -autoDisplayComment false".into());
    }
    // WinBoard would ask for the engines again.
    flags.extend(cfg!(windows).then(|| "-cp".into()));
    let programs = ["-fcp", &engine, "-scp", &engine].map(String::from);
    Ok(programs.into_iter().chain(flags.join(" ").split(' ').map(String::from)).collect())
}

fn square_size(geometry: &Geometry) -> &'static str {
    let (files, ranks) = (u32::from(geometry.files), u32::from(geometry.ranks));
    // XBoard scales an unknown game's board to the width of eight squares.
    let height = |size| if cfg!(windows) { size * ranks } else { size * 8 * ranks / files };
    let fitting = SQUARE_SIZES.iter().find(|&&(size, _)| height(size) <= BOARD_PIXELS);
    fitting.unwrap_or(&SQUARE_SIZES[SQUARE_SIZES.len() - 1]).1
}

/// XBoard splits an engine's command at blanks outside quotes, and knows no escapes.
fn for_xboard(path: &Path) -> Result<String, Failure> {
    match path.to_str().filter(|text| !text.contains(['"', '}'])) {
        Some(text) if text.contains([' ', '\'']) => Ok(format!("\"{text}\"")),
        Some(text) => Ok(text.into()),
        None => Err(Failure::BadInput(format!(
            "XBoard cannot be given the path {}: it must be Unicode, without \" or }}",
            path.display()
        ))),
    }
}

fn for_shell(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}
