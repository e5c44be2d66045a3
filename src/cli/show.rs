//! `caravan show`: draws a position, or one piece's moves.

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use super::game_args::EvaluationArgs;
use super::movetext::MovesArg;
use super::{Failure, Finished, PositionArgs};
use crate::board::Kind;
use crate::game::Game;
use crate::render::{Card, Scene, svg, terminal, words};
use crate::rules::Rules;

#[derive(clap::Args)]
pub struct ShowArgs {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    moves: MovesArg,
    /// Draw how this piece moves; with --fen or --moves, its legal moves there
    #[arg(long, value_name = "LETTER|NAME")]
    piece: Option<String>,
    /// Write the picture to an SVG file instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

pub fn run(args: ShowArgs) -> Finished {
    let game = args.moves.play_in(&args.position.load()?)?;
    let evaluator = args.evaluation.load(&game)?;
    let kind = args.piece.map(|piece| words::find_kind(game.rules(), &piece));
    let kind = kind.transpose().map_err(|why| Failure::BadInput(why.to_string()))?;
    let picture = match kind {
        Some(kind) if args.position.fen.is_none() && args.moves.is_empty() => {
            let draw = if args.svg.is_some() { svg::card } else { terminal::card };
            draw(&Card::new(&game, &evaluator, kind))
        }
        _ => {
            let (scene, caption) = match kind {
                Some(kind) => legal_moves(&game, kind),
                None => (Scene::position(&game), words::status(&game)),
            };
            match args.svg {
                Some(_) => svg::position(&scene, &caption),
                None => terminal::board(&scene) + &terminal::paragraph("", &caption),
            }
        }
    };
    match &args.svg {
        Some(path) => write_svg(path, &picture, game.rules(), &args.evaluation),
        None => Ok(stdout().write_all(picture.as_bytes())?),
    }
}

fn legal_moves(game: &Game, kind: Kind) -> (Scene<'_>, String) {
    let mut moves = game.legal_moves(None);
    moves.retain(|&mv| words::mover(game, mv) == Some(kind));
    let (side, name) = (game.side_to_move(), words::name(game.rules(), kind));
    let caption = format!("{side}'s {name} moves: {}", words::move_list(game, &moves));
    (Scene::choices(game, &moves), caption)
}

/// Writes a picture of a game, though never over a file that it was made from.
pub fn write_svg(
    path: &Path,
    picture: &str,
    rules: &Rules,
    evaluation: &EvaluationArgs,
) -> Finished {
    let refuse = |why| Failure::BadInput(format!("cannot write {}: {why}", path.display()));
    let real = |path: &Path| fs::canonicalize(path).ok();
    let inputs = [
        (Some(Path::new(&rules.source)), "it is the game's definition"),
        (evaluation.eval_file.as_deref(), "it is the --eval-file"),
    ];
    for (input, why) in inputs {
        if real(path).is_some_and(|path| Some(path) == input.and_then(real)) {
            return Err(refuse(why.into()));
        }
    }
    fs::write(path, picture).map_err(|error| refuse(error.to_string()))
}
