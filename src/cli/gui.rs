//! `caravan gui`: starts XBoard or WinBoard, set up for a game.

mod flags;
mod loading;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use super::game_args::{EvaluationArgs, OptionalVariantArg, load_game};
use super::{Failure, Finished};
use crate::game::Game;
use crate::variant::{GameChoice, GameFile, builtin};

const PROGRAM: &str = if cfg!(windows) { "winboard" } else { "xboard" };
/// Debian installs XBoard here, which is not on every user's path.
const GAMES_FOLDER: &str = "/usr/games";
/// The families of games, by which a user tells XBoard what engines to list.
const PLUGIN_GAMES: &str = "chess,capablanca,shatranj,fairychess";
#[derive(clap::Args)]
pub struct GuiArgs {
    #[command(flatten)]
    variant: OptionalVariantArg,
    /// Open a game from this PGN file; its Variant tag gives the game
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", requires = "load")]
    game: Option<NonZeroUsize>,
    /// The engine's strength, from 0 to 20 [default: 20]
    #[arg(long, value_parser = crate::play::parse_level)]
    level: Option<u32>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    /// Only show the command
    #[arg(long)]
    print: bool,
    /// Only show the plugin file, which puts Caravan in XBoard's list of engines
    #[arg(long, exclusive = true)]
    plugin: bool,
    /// The XBoard or WinBoard to start [default: the one on the path]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Describe the game to XBoard, then become the engine, with the arguments after --
    #[arg(long, hide = true)]
    as_engine: bool,
    /// Passed on to XBoard, after Caravan's own flags, which they override
    #[arg(last = true, value_name = "XBOARD ARGS")]
    extra: Vec<String>,
}

pub fn run(args: GuiArgs) -> Finished {
    if args.plugin {
        let engine = flags::own_command()?;
        return Ok(writeln!(io::stdout(), "plugin spec 0.0\n{engine}\n{PLUGIN_GAMES}")?);
    }
    let (program, flags) = if args.as_engine {
        // XBoard reads the engine's stderr too, so the definition's warnings are left out.
        loading::describe_early(&Game::load(args.variant.given().unwrap_or(builtin::DEFAULT))?)?;
        (flags::own_path()?, args.extra)
    } else {
        (args.program.clone().unwrap_or_else(find_program), args.flags()?)
    };
    let name = program.display().to_string();
    if args.print {
        let words = [&name].into_iter().chain(&flags).map(String::as_str);
        return Ok(writeln!(io::stdout(), "{}", command_line(words)?)?);
    }
    match hand_over(Command::new(&program).args(flags)) {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Failure::Failed(format!("{name} ended with {status}"))),
        Err(error) => Err(Failure::BadInput(format!(
            "cannot start {name}: {error}; install it, or give its path with --program"
        ))),
    }
}

impl GuiArgs {
    fn flags(&self) -> Result<Vec<String>, Failure> {
        let game = self.variant.load()?;
        let variant = self.variant.given().map(|_| &game);
        let choice = GameChoice { number: self.game, plies: None, variant };
        let load = |path| load_game(&GameFile::read(path)?, choice);
        let record = self.load.as_deref().map(load).transpose()?;
        let game = record.as_ref().map_or(&game, |record| &record.start);
        self.evaluation.load(game)?;
        let definition = self.variant.given().filter(|name| builtin::find(name).is_none());
        let definition = definition.map(Path::new);
        let mut flags =
            flags::for_game(game.rules(), definition, &self.evaluation, record.is_some())?;
        flags.extend(self.level.into_iter().flat_map(flags::for_level));
        if let Some(record) = &record {
            flags.extend(loading::flags(record)?);
        }
        flags.extend(self.extra.iter().cloned());
        Ok(flags)
    }
}

fn command_line<'a>(words: impl Iterator<Item = &'a str>) -> Result<String, Failure> {
    if !cfg!(windows) {
        return shlex::try_join(words).map_err(|why| Failure::BadInput(why.to_string()));
    }
    // A backslash there is no escape. WinBoard takes braces around a value that holds quotes.
    let quoted = |word: &str| match (word.contains('"'), word.contains(' ')) {
        (true, _) => format!("{{{word}}}"),
        (false, true) => format!("\"{word}\""),
        (false, false) => word.into(),
    };
    Ok(words.map(quoted).collect::<Vec<_>>().join(" "))
}

/// XBoard takes this process's place, so that whoever ends the one ends the other.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(windows)]
fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    use std::os::windows::process::CommandExt;
    // WinBoard splits its own command line, and knows no backslash before a quote.
    let words: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
    let line =
        command_line(words.iter().map(|word| &**word)).map_err(|_| io::ErrorKind::InvalidInput)?;
    Command::new(command.get_program()).raw_arg(line).status()
}

fn find_program() -> PathBuf {
    let in_games = which::which(Path::new(GAMES_FOLDER).join(PROGRAM));
    in_games.ok().filter(|_| which::which(PROGRAM).is_err()).unwrap_or(PROGRAM.into())
}
