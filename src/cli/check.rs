//! `caravan check`: validates a definition and prints the game as it is understood.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::Finished;
use super::failure::warn;
use super::game_args::EvaluationArgs;
use super::show::write_svg;
use crate::game::Game;
use crate::render::{Sheet, svg, terminal, words};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A definition file, or a built-in game
    #[arg(value_name = "FILE|NAME")]
    definition: String,
    /// Also write the board, rules and move diagrams to an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

pub fn run(args: CheckArgs) -> Finished {
    let game = Game::load(&args.definition)?;
    let (rules, sheet) = (game.rules(), Sheet::new(&game, &args.evaluation.load(&game)?));
    if let Some(path) = &args.svg {
        write_svg(path, &svg::sheet(&sheet), rules, &args.evaluation)?;
    }
    let (source, warnings) = (words::printable(&rules.source), game.warnings());
    let reservation = if warnings.is_empty() { "" } else { ", with warnings" };
    let verdict = format!("{source} can be played{reservation}; hosts know it as {}.", rules.name);
    let design = terminal::rules(&words::design_notes(&game));
    let written = writeln!(
        stdout(),
        "{}\nDesign (`caravan study` has more)\n{design}\n{verdict}",
        terminal::sheet(&sheet)
    );
    // The warnings come last, where they stay in view.
    for warning in &warnings {
        warn(format!("{source}: {}", words::printable(warning)));
    }
    Ok(written?)
}
