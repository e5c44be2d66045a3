//! The flags that XBoard and the engine need for a game.

use std::io;
use std::path::{self, Path, PathBuf};

use crate::board::Geometry;
use crate::cli::Failure;
use crate::cli::game_args::EvaluationArgs;
use crate::engine::SpinOption;
use crate::notation::xboard::setup::{self, XBoardSetup};
use crate::notation::xboard::{names, native};
use crate::rules::Rules;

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

fn unplaced(error: io::Error) -> Failure {
    Failure::Failed(format!("cannot tell the engine's path: {error}"))
}

pub fn own_path() -> Result<PathBuf, Failure> {
    std::env::current_exe().map_err(unplaced)
}

pub fn own_command() -> Result<String, Failure> {
    for_xboard(&own_path()?)
}

/// One of the engine's flags, after a blank. XBoard may start the engine in another folder.
fn file_flag(flag: &str, file: Option<&Path>) -> Result<String, Failure> {
    let Some(file) = file else { return Ok(String::new()) };
    Ok(format!(" {flag} {}", for_xboard(&path::absolute(file).map_err(unplaced)?)?))
}

/// `definition` is the game's file, unless it is built in.
pub fn for_game(
    variant: &Rules,
    definition: Option<&Path>,
    evaluation: &EvaluationArgs,
    loads_game: bool,
) -> Result<Vec<String>, Failure> {
    let (setup, is_built_in) = (XBoardSetup::new(variant), definition.is_none());
    let variant_flag = file_flag("--variant", definition)?;
    let mut engine =
        variant_flag.clone() + &file_flag("--eval-file", evaluation.eval_file.as_deref())?;
    if !evaluation.with_network() {
        engine += " --no-network";
    }
    let name = if is_built_in { names::of(variant) } else { names::unmistakable(&variant.name) };
    // These flags are for this game, and must not stay in the user's settings.
    let mut flags = vec![format!("-variant {name} -saveSettingsOnExit false")];
    let mut first_prefix = String::new();
    let is_native = is_built_in && variant.xboard_name.is_some();
    // With its checks on, XBoard marks no squares for a drop.
    if is_native && native::is_judged(variant) && variant.drops.is_none() {
        flags.extend(setup.unfit_checks.iter().map(|&flag| flag.into()));
    } else {
        if loads_game && !is_native {
            let game =
                if is_built_in { format!(" --variant {}", variant.name) } else { variant_flag };
            first_prefix = format!(" gui --as-engine{game} --");
        }
        engine += " --referee";
        flags.extend(setup::ALL_CHECKS_OFF.map(String::from));
        flags.push("-showTargetSquares true -highlightDragging true -sweepPromotions true".into());
        flags.push(format!("-size {}", square_size(&variant.geometry)));
    }
    if setup.needs_rank_offset {
        engine += " --rank-offset 1";
        flags.push("-rankOffset 1".into());
    }
    if variant.dice.is_some() {
        flags.push("-autoComment true -autoDisplayComment false".into());
    }
    // WinBoard would ask for the engines again.
    flags.extend(cfg!(windows).then(|| "-cp".into()));
    let own = own_command()?;
    let programs =
        ["-fcp".into(), format!("{own}{first_prefix}{engine}"), "-scp".into(), own + &engine];
    Ok(programs.into_iter().chain(flags.join(" ").split(' ').map(String::from)).collect())
}

pub fn for_level(level: u32) -> [String; 4] {
    let option = format!("{}={level}", SpinOption::SKILL.name);
    ["-firstOptions", &option, "-secondOptions", &option].map(String::from)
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
