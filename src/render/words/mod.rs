//! A game in plain words.

mod captures;
mod castling;
mod changes;
mod checks;
mod design;
mod drops;
mod extinction;
mod flag;
mod goals;
mod moves;
mod promotion;
mod regional;
mod regions;
mod results;
mod royals;
mod rules;
mod side_moves;
mod squares;
mod turning;
mod verdicts;

pub use design::design_notes;
pub use moves::moves;
pub(super) use promotion::promotion_zones;
pub(super) use regions::limited;
pub use rules::{Rule, rules};
pub(super) use squares::{is_everywhere, on_board, rectangles};
pub use verdicts::{moves_count, verdict, verdict_change};

use textwrap::{Options, WordSplitter};

use crate::board::{Color, Kind, KindSet, Piece};
use crate::game::{Game, Move};
use crate::rules::Rules;
use crate::text::excerpt;

/// A user's text without the characters that would steer a terminal, reorder a line or spoil XML.
pub fn printable(text: &str) -> String {
    let is_unfit = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unfit, " ")
}

pub fn title(rules: &Rules) -> String {
    printable(&rules.title)
}

pub fn name(rules: &Rules, kind: Kind) -> String {
    let piece = rules.piece(kind);
    match printable(&excerpt(&piece.name)).trim() {
        "" => piece.letter.into(),
        name => name.into(),
    }
}

/// As FEN writes White's: `N`, `+P`.
pub fn symbol(rules: &Rules, kind: Kind) -> String {
    rules.symbol(Piece::new(Color::White, kind))
}

/// Whose move it is, or how the game has ended.
pub fn status(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => format!("{outcome} ({})", outcome.result()),
        None if game.in_check() => format!("{} to move, in check", game.side_to_move()),
        None => format!("{} to move", game.side_to_move()),
    }
}

/// Legal moves in SAN, in alphabetical order.
pub fn move_list(game: &Game, moves: &[Move]) -> String {
    let mut game = game.clone();
    let mut spellings: Vec<String> = moves.iter().map(|&mv| game.san(mv)).collect();
    spellings.sort();
    if moves.is_empty() { "none".into() } else { spellings.join(" ") }
}

/// The kind of piece that a legal move moves or drops, unless it is a pass.
pub fn mover(game: &Game, mv: Move) -> Option<Kind> {
    (!mv.is_pass()).then(|| game.moved_piece(mv).kind())
}

#[derive(Debug, thiserror::Error)]
#[error("{game} has no piece '{text}'; it has {roster}")]
pub struct UnknownPiece {
    game: String,
    text: String,
    roster: String,
}

/// The kind that a user means by a letter, a name or an id.
pub fn find_kind(rules: &Rules, text: &str) -> Result<Kind, UnknownPiece> {
    let wanted = text.trim().to_lowercase();
    let spellings: [&dyn Fn(Kind) -> String; 5] = [
        &|kind| symbol(rules, kind),
        &|kind| rules.piece(kind).name.clone(),
        &|kind| rules.piece(kind).id.clone(),
        &|kind| rules.piece(kind).letter.into(),
        &|kind| rules.piece(kind).second_letter.map_or(symbol(rules, kind), String::from),
    ];
    let kinds = || listed_kinds(rules).chain(rules.kinds());
    let found = (spellings.iter())
        .find_map(|spell| kinds().find(|&kind| spell(kind).to_lowercase() == wanted));
    found.ok_or_else(|| UnknownPiece {
        game: rules.name.clone(),
        text: printable(&excerpt(text)),
        roster: roster(rules),
    })
}

/// Every piece's letter and name: `P pawn, N knight`.
pub fn roster(rules: &Rules) -> String {
    let entry = |kind| format!("{} {}", symbol(rules, kind), name(rules, kind));
    listed_kinds(rules).map(entry).collect::<Vec<_>>().join(", ")
}

/// All kinds but the wall, and those that are only the model for another piece's second face.
pub fn listed_kinds(rules: &Rules) -> KindSet {
    let in_play = rules.kinds_in_play();
    let is_model =
        |kind| rules.piece(kind).turned_from.is_none() && rules.same_type(kind).count() > 1;
    let pieces = rules.kinds().filter(|&kind| rules.wall != Some(kind));
    pieces.filter(|&kind| in_play.has(kind) || !is_model(kind)).collect()
}

/// `pawn, knight or rook`, with `or` as the conjunction.
pub(super) fn names(rules: &Rules, kinds: impl Iterator<Item = Kind>, conjunction: &str) -> String {
    let mut kinds: Vec<Kind> = kinds.filter(|kind| kind.index() < rules.pieces.len()).collect();
    let listed = listed_kinds(rules);
    if kinds.iter().any(|&kind| listed.has(kind)) {
        kinds.retain(|&kind| listed.has(kind));
    }
    list(kinds.into_iter().map(|kind| name(rules, kind)), conjunction)
}

/// `pawn or rook`, or `piece` for all of them.
fn some_of(rules: &Rules, kinds: KindSet) -> String {
    if rules.kinds().all(|kind| kinds.has(kind) || rules.wall == Some(kind)) {
        "piece".into()
    } else {
        names(rules, kinds, "or")
    }
}

fn king_name(rules: &Rules) -> String {
    let mut royals = rules.royal_kinds();
    match royals.next() {
        Some(king) if royals.is_empty() => name(rules, king),
        Some(_) => "royal piece".into(),
        None => "king".into(),
    }
}

/// The kinds that share each value, in the order in which the values first come.
fn by_value<T: PartialEq>(values: impl Iterator<Item = (Kind, T)>) -> Vec<(KindSet, T)> {
    let mut groups: Vec<(KindSet, T)> = Vec::new();
    for (kind, value) in values {
        match groups.iter_mut().find(|group| group.1 == value) {
            Some(group) => group.0 = group.0.with(kind),
            None => groups.push((KindSet::EMPTY.with(kind), value)),
        }
    }
    groups
}

/// The sentences that there are as one paragraph, if there are any.
fn sentences(all: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let said: Vec<String> = all.into_iter().flatten().collect();
    (!said.is_empty()).then(|| said.join(" "))
}

fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// Breaks a text into lines of at most `columns`, at blanks where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
