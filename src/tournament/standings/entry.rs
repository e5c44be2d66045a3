//! What the standings take from one game. A match reads its own PGN back through this too, so
//! its figures are those of its file.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::board::Color;
use crate::notation::GameResult;
use crate::notation::pgn::PgnGame;
use crate::text::excerpt;
use crate::tournament::tags;

pub struct GameEntry {
    /// White's half points.
    pub whites: usize,
    /// Such as `White mates`, without details such as the illegal move.
    pub ending: String,
    pub kind: EndingKind,
    /// A hash of the start position and the moves.
    pub moves: u64,
    /// The kind of openings that its match had, in words.
    pub openings: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EndingKind {
    Time,
    IllegalMove,
    Disconnection,
    Stall,
    FalseClaim,
    OtherForfeit,
    Adjudication,
    Agreement,
    Stalemate,
    Material,
    Repetition,
    MoveRule,
    Counting,
    Other,
}

/// Words of this program, cutechess, fastchess and servers, in a `Termination` tag or a last
/// comment. The first that is found counts.
const KEYWORDS: [(&str, EndingKind); 20] = [
    ("time forfeit", EndingKind::Time),
    ("on time", EndingKind::Time),
    ("illegal move", EndingKind::IllegalMove),
    ("abandoned", EndingKind::Disconnection),
    ("disconnect", EndingKind::Disconnection),
    ("stalled", EndingKind::Stall),
    ("stalls", EndingKind::Stall),
    ("false claim", EndingKind::FalseClaim),
    ("result claim", EndingKind::FalseClaim),
    ("rules infraction", EndingKind::OtherForfeit),
    ("adjudication", EndingKind::Adjudication),
    ("agreement", EndingKind::Agreement),
    ("stalemate", EndingKind::Stalemate),
    ("material", EndingKind::Material),
    ("repetition", EndingKind::Repetition),
    ("move-count rule", EndingKind::MoveRule),
    ("moves rule", EndingKind::MoveRule),
    ("move rule", EndingKind::MoveRule),
    ("counting", EndingKind::Counting),
    (" mates", EndingKind::Other),
];

impl EndingKind {
    fn named_in(text: &str) -> Option<EndingKind> {
        let text = text.to_lowercase();
        KEYWORDS.iter().find(|keyword| text.contains(keyword.0)).map(|keyword| keyword.1)
    }

    pub fn is_forfeit(self) -> bool {
        use EndingKind::*;
        matches!(self, Time | IllegalMove | Disconnection | Stall | FalseClaim | OtherForfeit)
    }
}

impl GameEntry {
    /// None for a game that is unfinished, or whose text stops before its result.
    pub fn read(game: &PgnGame) -> Option<GameEntry> {
        let (whites, plain_ending) = match game.termination.map(|_| game.result())? {
            GameResult::Win(Color::White) => (2, "White wins"),
            GameResult::Win(Color::Black) => (0, "Black wins"),
            GameResult::Draw => (1, "Draw"),
            GameResult::Unfinished => return None,
        };
        let tagged = game.tag(tags::ENDING).and_then(|text| text.split_once(": "));
        let termination = tagged.map(|parts| parts.0).or(game.tag("Termination")).unwrap_or("");
        let ending = match tagged.map(|parts| parts.1).or_else(|| ending_in_comment(game)) {
            Some(ending) => excerpt(ending),
            None if EndingKind::named_in(termination).is_some() => {
                format!("{plain_ending} ({})", excerpt(termination))
            }
            None => plain_ending.into(),
        };
        let moves: Vec<&str> = game.moves.iter().map(|mv| &*mv.text).collect();
        Some(GameEntry {
            whites,
            kind: EndingKind::named_in(&format!("{termination} {ending}"))
                .unwrap_or(EndingKind::Other),
            ending,
            moves: hash_of((game.tag("FEN"), moves)),
            openings: game.tag(tags::OPENINGS).unwrap_or("openings of an unknown kind").into(),
        })
    }
}

/// cutechess and fastchess put it after the last move's score, and a comma.
fn ending_in_comment<'a>(game: &PgnGame<'a>) -> Option<&'a str> {
    let comment = game.closing_comment.or_else(|| game.moves.last()?.comments.last().copied())?;
    let ending = comment.split(", ").find(|part| {
        let is_known = EndingKind::named_in(part).is_some()
            || [" resigns", " wins by ", "Draw by ", " floods ", " refuses ", " stops answering"]
                .iter()
                .any(|words| part.contains(words));
        is_known && ["White", "Black", "Draw"].iter().any(|start| part.starts_with(start))
    })?;
    // A draw's detail is its cause, and a loss's is such as the illegal move.
    if ending.starts_with("Draw") { Some(ending) } else { ending.split(": ").next() }
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_are_read_as_each_program_writes_them() {
        for (text, ending, kind) in [
            ("1. e4 {0.1s} e5 {+M1/3 0.1s, Black mates} 0-1", "Black mates", EndingKind::Other),
            (
                "1. e4 {0.1s, n=5, Draw by fifty moves rule} 1/2-1/2",
                "Draw by fifty moves rule",
                EndingKind::MoveRule,
            ),
            (
                "1. e4 {book} {Black makes an illegal move: e1e8} 1-0",
                "Black makes an illegal move",
                EndingKind::IllegalMove,
            ),
            (
                "1. e4 {Black's connection stalls} 1-0",
                "Black's connection stalls",
                EndingKind::Stall,
            ),
            (
                "[Termination \"Time forfeit\"] 1. e4 1-0",
                "White wins (Time forfeit)",
                EndingKind::Time,
            ),
            ("1. e4 {White is better} 1-0", "White wins", EndingKind::Other),
            ("1. f3 e5 2. g4 Qh4# 0-1", "Black wins", EndingKind::Other),
        ] {
            let game = crate::notation::pgn::games(text).next().unwrap();
            let entry = GameEntry::read(&game).unwrap();
            assert_eq!((entry.ending.as_str(), entry.kind), (ending, kind));
        }
    }
}
