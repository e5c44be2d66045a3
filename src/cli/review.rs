//! `caravan review`: finds the inaccuracies, mistakes and blunders in saved games.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::analyse::json::rounded;
use super::failure::warn;
use super::game_args::{EvaluationArgs, OptionalVariantArg, TablesArg};
use super::output_file::{cannot_write, check_replaceable};
use super::{Failure, Finished, seconds};
use crate::board::Color;
use crate::engine::Engine;
use crate::eval::Evaluator;
use crate::files;
use crate::game::Game;
use crate::notation::GameRecord;
use crate::notation::pgn::{self, PgnGame};
use crate::render::words;
use crate::review::{ANNOTATOR, Judgement, ReviewedMove, annotated};
use crate::search::Limits;
use crate::variant::GameFile;

/// For each position, unless a depth or a time is given.
const NODES: u64 = 200_000;

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// A PGN file, or - for standard input; each game's Variant tag gives its rules
    #[arg(value_name = "FILE")]
    pgn: PathBuf,
    #[command(flatten)]
    variant: OptionalVariantArg,
    /// Search each position this many plies deep [default: 200,000 nodes]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=199))]
    depth: Option<u32>,
    /// Search each position for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Write the games with their annotations to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    tables: TablesArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A game's moves, each with the position before it.
type Reviews = [(Game, Option<ReviewedMove>)];

pub fn run(args: ReviewArgs) -> Finished {
    let file = if args.pgn == Path::new("-") {
        GameFile::from_stdin()
    } else {
        GameFile::read(&args.pgn)
    }?;
    let games = file.load_all(args.variant.load_if_given()?.as_ref())?;
    games.iter().flat_map(|game| &game.warnings).for_each(warn);
    args.out.as_deref().map_or(Ok(()), |out| check_output(out, &args.pgn))?;
    super::use_threads(args.threads.map_or(0, usize::from))?;
    let interrupted = crate::input::interrupt_flag().map_err(Failure::Failed)?;
    let nodes = (args.depth.is_none() && args.time.is_none()).then_some(NODES);
    let limits = Limits { depth: args.depth, move_time: args.time, nodes, ..Limits::default() };
    let plies = games.iter().map(|game| game.record.moves.len() as u64).sum();
    let progress = ProgressBar::new(plies).with_finish(ProgressFinish::AndClear);
    let (folder, engines) = (args.tables.folder()?, Mutex::new(Vec::<Engine>::new()));
    let (mut evaluator, mut objects, mut written) = (None::<Evaluator>, Vec::new(), String::new());
    for loaded in &games {
        let record = &loaded.record;
        let kept = evaluator.take().filter(|kept| kept.serves(&record.start));
        let evaluator =
            &*evaluator.insert(kept.map_or_else(|| args.evaluation.load(&record.start), Ok)?);
        let review = |(ply, game): (usize, Game)| {
            let spare = || engines.lock().unwrap_or_else(PoisonError::into_inner);
            let (mut engine, recorded) = (spare().pop().unwrap_or_default(), &record.moves[ply]);
            engine.settings.move_overhead = 0;
            engine.use_evaluator(evaluator);
            engine.use_table_folder(folder.clone());
            let goes_on = !interrupted.load(Ordering::Relaxed);
            let reviewed = goes_on.then(|| {
                ReviewedMove::new(&mut engine, &game, recorded.mv, recorded.roll, &limits)
            });
            spare().push(engine);
            progress.inc(1);
            (game, reviewed.flatten())
        };
        let reviews: Vec<_> = positions(record).into_par_iter().enumerate().map(review).collect();
        if args.json {
            objects.push(object(loaded.number, record, &reviews));
        } else if reviews.is_empty() || reviews.iter().any(|review| review.1.is_some()) {
            progress.suspend(|| writeln!(stdout(), "{}", text(loaded.number, record, &reviews)))?;
        }
        let reviews: Vec<_> = reviews.into_iter().map(|review| review.1).collect();
        written += &annotated(record, &reviews, files::today());
    }
    drop(progress);
    if interrupted.load(Ordering::Relaxed) {
        warn("interrupted: the remaining moves have not been reviewed");
    }
    if let Some(path) = &args.out {
        files::replace(path, written.as_bytes()).map_err(|error| cannot_write(path, error))?;
    }
    if args.json {
        writeln!(stdout(), "{}", json!({ "games": objects }))?;
    }
    Ok(())
}

/// Only an earlier review may be replaced. The input has variations and glyphs that a review drops.
fn check_output(out: &Path, input: &Path) -> Finished {
    if out.exists() && out.canonicalize().ok() == input.canonicalize().ok() {
        return Err(cannot_write(out, "it is the file that is being reviewed"));
    }
    let is_ours = |game: PgnGame| game.tag("Annotator") == Some(ANNOTATOR);
    check_replaceable(out, "review", |old| old.contains(ANNOTATOR) && pgn::games(old).all(is_ours))
}

fn positions(record: &GameRecord) -> Vec<Game> {
    let mut game = record.start.clone();
    let before = |mv| {
        let before = game.clone();
        game.play(mv);
        before
    };
    record.moves.iter().map(|recorded| recorded.mv).map(before).collect()
}

fn tag<'a>(record: &'a GameRecord, name: &'a str) -> &'a str {
    record.tags.iter().find(|tag| tag.0 == name && tag.1 != "?").map_or(name, |tag| &tag.1)
}

fn of_side(reviews: &Reviews, side: Color) -> impl Iterator<Item = &ReviewedMove> + Clone {
    reviews
        .iter()
        .filter(move |review| review.0.side_to_move() == side)
        .filter_map(|review| review.1.as_ref())
}

fn count(reviews: &Reviews, side: Color, judgement: Judgement) -> usize {
    of_side(reviews, side).filter(|review| review.judgement() == Some(judgement)).count()
}

fn object(number: usize, record: &GameRecord, reviews: &Reviews) -> Value {
    let moves = record.moves.iter().zip(reviews).map(|(recorded, (game, review))| {
        let review = review.as_ref();
        let mut object = json!({
            "move": game.coordinates(recorded.mv),
            "san": game.clone().san(recorded.mv),
            "score": review.map(|review| review.played.score.to_json()),
            "best": review.map(|review| game.coordinates(review.best.moves[0])),
            "judgement": review.and_then(ReviewedMove::judgement).map(Judgement::name),
            "loss": review.map(|review| rounded(review.loss())),
            "best_score": review.map(|review| review.best.score.to_json()),
            "best_line": review.map(|review| game.spell_line(&review.best.moves, Game::san)),
        });
        if let Some((roll, luck)) = review.and_then(|review| review.best.roll.zip(review.luck)) {
            (object["roll"], object["luck"]) = (roll.face().into(), rounded(luck));
        }
        object
    });
    json!({
        "number": number,
        "variant": record.start.rules().name,
        "white": tag(record, "White"),
        "black": tag(record, "Black"),
        "result": record.result.to_string(),
        "moves": moves.collect::<Value>(),
    })
}

fn text(number: usize, record: &GameRecord, reviews: &Reviews) -> String {
    let [white, black] = ["White", "Black"].map(|side| words::printable(tag(record, side)));
    let title = words::title(record.start.rules());
    let mut lines = vec![format!("Game {number}: {white} - {black}, {}, {title}", record.result)];
    for (recorded, (game, review)) in record.moves.iter().zip(reviews) {
        let Some((review, judgement)) = review.as_ref().and_then(|r| Some((r, r.judgement()?)))
        else {
            continue;
        };
        let dots = if game.side_to_move() == Color::White { "." } else { "..." };
        let played = format!(
            "{}{dots} {}{}",
            game.move_number(),
            game.clone().san(recorded.mv),
            judgement.mark()
        );
        let [before, after] =
            [&review.best, &review.played].map(|line| 100.0 * line.expected_result());
        let better = game.spell_line(&review.best.moves, Game::san).join(" ");
        lines.push(format!(
            "  {played:16} {:10} {before:3.0}% to {after:3.0}%  Better: {better}",
            judgement.name()
        ));
    }
    for side in Color::BOTH {
        let [inaccuracies, mistakes, blunders] =
            Judgement::ALL.map(|judgement| count(reviews, side, judgement));
        let mut line = format!(
            "  {side}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
        );
        if record.start.rules().dice.is_some() {
            let total = |part: fn(&ReviewedMove) -> f64| {
                100.0 * of_side(reviews, side).map(part).sum::<f64>()
            };
            let (luck, choice) =
                (total(|review| review.luck.unwrap_or(0.0)), total(ReviewedMove::loss));
            line += &format!("; the die gave {luck:+.0}%, and choices gave up {choice:.0}%");
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}
