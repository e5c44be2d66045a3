//! What the player is shown of a game.

use std::collections::HashSet;
use std::time::Duration;

use super::players::{Players, Seat};
use super::record::PlayedGame;
use crate::board::{Bitboard, Color, Square};
use crate::eval::Evaluator;
use crate::game::{Extra, Game, Move, each_width};
use crate::render::{Card, Scene, terminal, words};
use crate::search::{PvLine, Score};

pub fn board(record: &PlayedGame, viewer: Color) -> String {
    format!("\n{}", terminal::board(&Scene::position(record.game()).seen_by(viewer)))
}

/// What the player must know before typing, beyond what the prompt says.
pub fn situation(record: &PlayedGame) -> Option<String> {
    let (game, side) = (record.game(), record.game().side_to_move());
    if let Some((result, reason)) = record.ending() {
        let reason = words::printable(&reason);
        return Some(format!("{reason} ({result}). You may undo, save, start a new game or quit."));
    }
    let Some(roll) = record.roll() else {
        if each_width!(game.position(), position => position.is_bikjang()) {
            return Some(format!("The kings face each other: {side} must part them or pass."));
        }
        let count =
            game.setup().rare.count.map(|count| {
                format!("The count stands at {} of {} plies.", count.plies, count.limit)
            });
        return game.in_check().then(|| format!("{side} is in check.")).or(count);
    };
    let pieces = words::printable(&roll.piece_names(game.rules()));
    let moves = move_list(game, record.legal_moves());
    Some(terminal::paragraph("", &format!("{side} rolls {roll}, {pieces}: {moves}")))
}

/// A pass comes last, spelled as a word. The duck's squares would multiply the list by thirty.
fn move_list(game: &Game, moves: Vec<Move>) -> String {
    if let Some(&example) = moves.first().filter(|_| game.rules().has_duck) {
        let bases: HashSet<Move> = moves.iter().map(|mv| mv.base()).collect();
        let list = words::move_list(game, &Vec::from_iter(bases));
        return format!("{list}; add the duck's square, as in {}", game.clone().san(example));
    }
    let (passes, others): (Vec<Move>, Vec<Move>) = moves.iter().partition(|m| m.is_pass());
    match (passes.is_empty(), others.is_empty()) {
        (true, _) => words::move_list(game, &others),
        (false, true) => "pass".into(),
        (false, false) => words::move_list(game, &others) + " or pass",
    }
}

pub fn prompt(record: &PlayedGame) -> String {
    let game = record.game();
    match record.ending() {
        Some((result, _)) => result.to_string(),
        None => format!("{}. {}", game.move_number(), game.side_to_move()),
    }
}

/// A sentence about a move that is about to be made.
pub fn announcement(record: &PlayedGame, mv: Move) -> String {
    let game = record.game();
    let roll = record.roll().map(|roll| {
        format!(" rolls {roll} ({}) and", words::printable(&roll.piece_names(game.rules())))
    });
    let deed = match mv.is_pass() {
        true if record.turn_is_lost() => "loses the turn".into(),
        true => "passes".into(),
        false => format!("plays {}", spelled(game, mv)),
    };
    format!("{}. {}{} {deed}.", game.move_number(), game.side_to_move(), roll.unwrap_or_default())
}

/// SAN, and the same in words for those who do not know the game's letters.
fn spelled(game: &Game, mv: Move) -> String {
    let Some(kind) = words::mover(game, mv) else { return "pass".into() };
    let (rules, san) = (game.rules(), game.clone().san(mv));
    let [from, to] = [mv.from(), mv.to()].map(|square| rules.geometry.name(square));
    if mv.dropped().is_some() {
        return format!("{san} ({} dropped on {to})", words::name(rules, kind));
    }
    let mut deeds = vec![match mv.from() == mv.to() && !mv.is_castling() {
        true => format!("{} stays on {to}", words::name(rules, kind)),
        false => format!("{} {from}-{to}", words::name(rules, kind)),
    }];
    deeds.extend(captures(game, mv));
    let mut after = game.clone();
    after.play(mv);
    // SAN shows a promotion by choice plainly enough.
    let is_face = |kind| rules.piece(kind).turned_from.is_some();
    let is_chosen = |result| mv.promotion() == Some(result) && !is_face(result) && !is_face(kind);
    let result = after.placement()[mv.to()].map(|piece| piece.kind());
    let result = result.filter(|&result| result != kind && !is_chosen(result));
    deeds.extend(result.map(|result| format!("turning into the {}", words::name(rules, result))));
    let square = |square| rules.geometry.name(square);
    deeds.extend(match game.extra(mv) {
        Some(Extra::Duck(duck)) => Some(format!("duck to {}", square(duck))),
        Some(Extra::Gate { kind, square: gate }) => {
            Some(format!("bringing the {} in on {}", words::name(rules, kind), square(gate)))
        }
        Some(Extra::Side(effect)) => (effect.unloads_on)
            .map(|on| format!("putting the {} on {}", name_on(game, mv.to()), square(on))),
        None => None,
    });
    format!("{san} ({})", deeds.join(", "))
}

/// `taking the pawn`, with the squares if the move takes any on its way.
fn captures(game: &Game, mv: Move) -> Option<String> {
    let victims: Vec<Square> =
        each_width!(game.position(), position => position.victims(mv).squares().collect());
    let is_plain = victims == [mv.to()] || mv.is_en_passant();
    let named = victims.iter().map(|&square| match is_plain {
        true => name_on(game, square),
        false => format!("{} on {}", name_on(game, square), game.rules().geometry.name(square)),
    });
    let named = named.collect::<Vec<_>>().join(" and the ");
    (!victims.is_empty()).then(|| format!("taking the {named}"))
}

fn name_on(game: &Game, square: Square) -> String {
    game.placement()[square].map_or("piece".into(), |piece| words::name(game.rules(), piece.kind()))
}

pub fn hint(game: &Game, line: &PvLine) -> String {
    let outlook = match (line.win, line.score) {
        (Some(win), _) => format!("an expected result of {:.0}%", 100.0 * win),
        (None, Score::Mate(moves)) if moves > 0 => format!("a win in {moves}"),
        (None, Score::Mate(moves)) => format!("a loss in {}", -moves),
        (None, score) => format!("a score of {score}"),
    };
    format!("Hint: {}, with {outlook}.", spelled(game, line.moves[0]))
}

/// The legal moves from a square or of a kind of piece, on the board and as a list.
pub fn moves(record: &PlayedGame, which: &str, viewer: Color) -> Result<String, String> {
    let (game, mut moves) = (record.game(), record.legal_moves());
    let rules = game.rules();
    if which.is_empty() {
        return Ok(terminal::paragraph("Legal moves: ", &move_list(game, moves)));
    }
    let square = rules.geometry.parse_square(&which.to_lowercase());
    let drops: Vec<Move> = moves
        .iter()
        .copied()
        .filter(|mv| mv.dropped().is_some() && Some(mv.to()) == square)
        .collect();
    if !drops.is_empty() {
        let list = format!("Drops on {}: {}", which.to_lowercase(), words::move_list(game, &drops));
        return Ok(terminal::paragraph("", &list));
    }
    let subject = if let Some(square) = square {
        let name = rules.geometry.name(square);
        let piece = game.placement()[square].ok_or(format!("there is no piece on {name}"))?;
        let subject = format!("{} on {name}", words::name(rules, piece.kind()));
        if rules.wall == Some(piece.kind()) {
            return Err(format!("the {subject} has no moves of its own"));
        } else if piece.color() != game.side_to_move() {
            let (owner, letter) = (piece.color(), words::symbol(rules, piece.kind()));
            return Err(format!("the {subject} is {owner}'s; piece {letter} shows how it moves"));
        }
        moves.retain(|mv| !mv.is_pass() && mv.from() == square);
        subject
    } else {
        let kind = words::find_kind(rules, which).map_err(|why| why.to_string())?;
        moves.retain(|&mv| words::mover(game, mv) == Some(kind));
        words::name(rules, kind)
    };
    let board = terminal::board(&Scene::choices(game, &moves).seen_by(viewer));
    let list = format!("Moves of the {subject}: {}", move_list(game, moves));
    Ok(format!("\n{board}{}", terminal::paragraph("", &list)))
}

/// The game's name, `terms`, and its pieces.
pub fn greeting(game: &Game, terms: &str) -> String {
    let text = format!("{}. {terms} Type a move, or help.", words::title(game.rules()));
    format!("{}\n{}", terminal::paragraph("", &text).trim_end(), roster(game))
}

pub fn terms(Players { seat, level }: Players, time: Duration) -> String {
    let side = if let Seat::One(color) = seat { color.to_string() } else { "both sides".into() };
    format!(
        "You play {side}; the engine is at level {level}, with {} s a move.",
        time.as_secs_f64()
    )
}

fn roster(game: &Game) -> String {
    terminal::paragraph("Pieces: ", &words::roster(game.rules()))
}

/// One piece's moves, or a list of the pieces if `which` is empty.
pub fn piece(game: &Game, evaluator: &Evaluator, which: &str) -> Result<String, String> {
    if which.is_empty() {
        return Ok(roster(game));
    }
    Ok(terminal::card(&Card::new(
        game,
        evaluator,
        words::find_kind(game.rules(), which).map_err(|why| why.to_string())?,
    )))
}
