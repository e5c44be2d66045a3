//! The lines that the engine writes.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use super::UciDialect;
use crate::eval::Evaluator;
use crate::game::{Game, Move, Outcome, Roll};
use crate::render::plain_board;
use crate::search::{Report, Score};

pub fn say(line: impl Display) -> io::Result<()> {
    log::debug!("> {line}");
    writeln!(io::stdout(), "{line}")
}

/// Each line of a message gets the prefix, so that no host takes one for a command.
pub fn inform(message: impl Display) -> io::Result<()> {
    message.to_string().lines().try_for_each(|line| say(format_args!("info string {line}")))
}

pub fn warn(message: impl Display) -> io::Result<()> {
    inform(format_args!("warning: {message}"))
}

pub fn complain(message: impl Display) -> io::Result<()> {
    inform(format_args!("error: {message}"))
}

pub fn announce_roll(game: &Game, roll: Roll) -> io::Result<()> {
    inform(format_args!("roll {roll} ({})", roll.piece_names(game.rules())))
}

pub fn describe(game: &Game) -> io::Result<()> {
    inform(format_args!("fen {}", game.fen()))?;
    let say_result = |end: Outcome| inform(format_args!("result {} {{{end}}}", end.result()));
    game.outcome().map_or(Ok(()), say_result)
}

/// The board for a person, and `Fen:` for the scripts that read it from Stockfish.
pub fn draw(game: &Game, dialect: UciDialect) -> io::Result<()> {
    say(format_args!("{}\n\nFen: {}", plain_board(game), game.fen()))?;
    if dialect == UciDialect::Usi {
        say(format_args!("Sfen: {}", game.sfen()))?;
    }
    game.outcome().map_or(Ok(()), |end| say(format_args!("Result: {} {{{end}}}", end.result())))
}

/// The static evaluation term by term, and `Final evaluation` as scripts read it from Stockfish.
pub fn explain(game: &Game, evaluator: &Evaluator) -> io::Result<()> {
    if game.outcome().is_some() {
        return say("Final evaluation: none (the game is over)");
    }
    let terms = evaluator.terms(game);
    for term in terms.iter().filter(|term| term.score != 0) {
        say(format_args!("{:>20} {:>7}", term.name, Score::Centipawns(term.score)))?;
    }
    let total = Score::Centipawns(terms.iter().map(|term| term.score).sum());
    say(format_args!("Final evaluation {total:>11} (white side)"))
}

/// Shows that a search is alive while one depth takes long.
pub fn pulse(nodes: u64, time: Duration) -> io::Result<()> {
    let rate = Report { nodes, time, ..Report::default() }.nodes_per_second();
    say(format_args!("info nodes {nodes} nps {rate} time {}", time.as_millis()))
}

pub fn progress(
    game: &Game,
    dialect: UciDialect,
    report: &Report,
    shows_wdl: bool,
) -> io::Result<()> {
    let Report { depth, is_partial, seldepth, nodes, time, hash_full, lines } = report;
    let bound = if *is_partial { " lowerbound" } else { "" };
    for (rank, line) in (1..).zip(lines) {
        let score = dialect.score(line.score);
        let [win, draw, loss] = line.wdl;
        let wdl = if shows_wdl { format!(" wdl {win} {draw} {loss}") } else { String::new() };
        say(format_args!(
            "info depth {depth} seldepth {seldepth} multipv {rank} score {score}{bound}{wdl} \
             nodes {nodes} nps {} hashfull {hash_full} time {} pv {}",
            report.nodes_per_second(),
            time.as_millis(),
            dialect.write_line(game, &line.moves).join(" ")
        ))?;
    }
    Ok(())
}

/// `line` starts with the move to play, and is empty if there is none.
pub fn best_move(game: &Game, dialect: UciDialect, line: &[Move]) -> io::Result<()> {
    match &dialect.write_line(game, line)[..] {
        [] => {
            // UCI has no score for a game that the side to move has already won.
            let score = match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) if winner == game.side_to_move() => None,
                Some(_) => Some(Score::Mate(0)),
                None => Some(Score::Centipawns(0)),
            };
            let score = score.map(|score| format!(" score {}", dialect.score(score)));
            say(format_args!("info depth 0{}", score.unwrap_or_default()))?;
            say(dialect.no_move())
        }
        [best] => say(format_args!("bestmove {best}")),
        [best, reply, ..] => say(format_args!("bestmove {best} ponder {reply}")),
    }
}
