//! `caravan check`: validates a definition and prints the game as it is understood.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::Finished;
use super::failure::warn;
use super::show::write_svg;
use crate::engine::Game;
use crate::render::{Sheet, svg, terminal, words};

#[derive(clap::Args)]
pub struct Args {
    /// A definition file, or a built-in game
    #[arg(value_name = "FILE|NAME")]
    definition: String,
    /// Also write the board, rules and move diagrams to an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args) -> Finished {
    let game = Game::load(&args.definition)?;
    let (variant, sheet) = (game.variant(), Sheet::new(&game));
    if let Some(path) = &args.svg {
        write_svg(path, &svg::sheet(&sheet), variant)?;
    }
    let (source, warnings) = (words::printable(&variant.source), game.warnings());
    let reservation = if warnings.is_empty() { "" } else { ", with warnings" };
    let verdict =
        format!("{source} can be played{reservation}; hosts know it as {}.", variant.name);
    let written = writeln!(stdout(), "{}\n{verdict}", terminal::sheet(&sheet));
    // The warnings come last, where they stay in view.
    for warning in &warnings {
        warn(format!("{source}: {}", words::printable(warning)));
    }
    Ok(written?)
}
