//! An analysis for people.

use super::subject::Subject;
use crate::board::Color;
use crate::game::{Game, Move};
use crate::render::{self, words};
use crate::search::{PvLine, Report};

pub fn heading(subject: &Subject) -> String {
    let (game, rules) = (&subject.game, subject.game.rules());
    let mut text =
        format!("{}\n\n{}\n{}\n", words::printable(&rules.title), render::board(game), game.fen());
    if let Some(outcome) = game.outcome() {
        return text + &format!("The game is over: {} ({outcome}).\n", outcome.result());
    }
    let mover = game.side_to_move();
    text += &match subject.limits.roll {
        Some(roll) => format!("{mover} has rolled {roll} ({}).", roll.piece_names(rules)),
        None if rules.dice.is_some() => format!("{mover} to roll."),
        None => format!("{mover} to move."),
    };
    text += &format!(" Scores are {mover}'s.\n\n");
    if subject.shows_terms {
        text += &terms(subject);
    }
    text + "depth    score     time        nodes  line\n"
}

fn terms(subject: &Subject) -> String {
    let terms = subject.evaluator.terms(&subject.game);
    let row = |name: &str, score: i32| format!("  {name:18}{:+7.2}\n", f64::from(score) / 100.0);
    let rows: String = terms
        .iter()
        .filter(|term| term.score != 0)
        .map(|term| row(term.name, term.score))
        .collect();
    let total = row("total", terms.iter().map(|term| term.score).sum());
    format!("The evaluation before any search, in pawns for White\n{rows}{total}\n")
}

pub fn rows(subject: &Subject, report: &Report) -> String {
    let (depth, seconds, nodes) = (report.depth, report.time.as_secs_f64(), report.nodes);
    let row = |score: String, line: String| {
        format!("{depth:5} {score:>8} {seconds:7.2}s {nodes:12}  {line}\n")
    };
    let game = &subject.game;
    match subject.overall_chance(report) {
        Some(chance) => row(percentage(chance), by_face(game, report)),
        None => {
            report.lines.iter().map(|line| row(score(line), numbered(game, &line.moves))).collect()
        }
    }
}

fn by_face(game: &Game, report: &Report) -> String {
    let face = |line: &PvLine| Some(format!("{}: {}", line.roll?, first_move(game, line)));
    report.lines.iter().filter_map(face).collect::<Vec<_>>().join("  ")
}

/// All on one line, for the position on this line of a list.
pub fn summary(line: usize, id: Option<&str>, subject: &Subject, report: &Report) -> String {
    let (game, depth) = (&subject.game, report.depth);
    let found = match (game.outcome(), subject.overall_chance(report)) {
        (Some(outcome), _) => format!("{} ({outcome})", outcome.result()),
        (None, Some(chance)) => {
            format!("{} at depth {depth}: {}", percentage(chance), by_face(game, report))
        }
        (None, None) => {
            let scored = |pv: &PvLine| {
                format!("{} at depth {depth}: {}", score(pv), numbered(game, &pv.moves))
            };
            report.lines.iter().map(scored).collect::<Vec<_>>().join(" | ")
        }
    };
    let id = id.map(|id| format!(" ({})", words::printable(id))).unwrap_or_default();
    format!("line {line}{id}: {found}")
}

pub fn conclusion(subject: &Subject, report: &Report) -> String {
    let missed = subject.missed_mate(report).filter(|_| !report.lines.is_empty());
    let missed = missed.map(|moves| format!("No forced win in {moves} was found.\n"));
    best_moves(subject, report) + &missed.unwrap_or_default()
}

fn best_moves(subject: &Subject, report: &Report) -> String {
    let (game, Some(best)) = (&subject.game, report.lines.first()) else { return String::new() };
    let Some(chance) = subject.overall_chance(report) else {
        let worth = if best.win.is_some() { "winning chance" } else { "score" };
        let coordinates = game.coordinates(best.moves[0]);
        return format!(
            "\nBest move: {} ({coordinates}), {worth} {}\n",
            first_move(game, best),
            score(best)
        );
    };
    let face = |line: &PvLine| {
        let (roll, played) = (line.roll?, first_move(game, line));
        Some(format!(
            "  {roll}  {:12} {played:10}{:>7}\n",
            roll.piece_names(game.rules()),
            score(line)
        ))
    };
    let faces: String = report.lines.iter().filter_map(face).collect();
    format!(
        "\nBest move for each roll\n{faces}Winning chance before the roll: {}\n",
        percentage(chance)
    )
}

fn score(line: &PvLine) -> String {
    line.win.map_or_else(|| line.score.to_string(), percentage)
}

fn percentage(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

fn first_move(game: &Game, line: &PvLine) -> String {
    if line.moves[0].is_pass() { "pass".into() } else { game.clone().san(line.moves[0]) }
}

fn numbered(game: &Game, moves: &[Move]) -> String {
    let mut is_first = true;
    let spelled = game.spell_line(moves, |game, mv| {
        let number = match (game.side_to_move(), std::mem::take(&mut is_first)) {
            (Color::White, _) => format!("{}. ", game.move_number()),
            (Color::Black, true) => format!("{}... ", game.move_number()),
            (Color::Black, false) => String::new(),
        };
        number + &game.san(mv)
    });
    spelled.join(" ")
}
