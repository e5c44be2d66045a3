//! What UCI, USI for shogi and UCCI for xiangqi each spell in a way of their own.

use crate::game::{Game, Move, Roll};
use crate::notation::usi;
use crate::notation::xboard::XBoardSpelling;
use crate::search::Score;
use crate::text::excerpt;
use crate::variant::builtin;

/// UCCI's scores are plain numbers. A mate is this, less the plies to it.
const UCCI_MATE: i32 = 30_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UciDialect {
    #[default]
    Uci,
    Usi,
    Ucci,
}

impl UciDialect {
    pub fn greeted_by(word: &str) -> Option<UciDialect> {
        [Self::Uci, Self::Usi, Self::Ucci].into_iter().find(|dialect| dialect.greeting() == word)
    }

    pub fn greeting(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Usi => "usi",
            Self::Ucci => "ucci",
        }
    }

    pub fn default_game(self) -> &'static str {
        match self {
            Self::Uci => builtin::DEFAULT,
            Self::Usi => "shogi",
            Self::Ucci => "xiangqi",
        }
    }

    /// Only UCI allows a blank in an option's name.
    pub fn option_name(self, name: &str) -> String {
        match (self, name) {
            (Self::Uci, _) => name.into(),
            (Self::Usi, "Hash" | "Ponder" | "MultiPV") => format!("USI_{name}"),
            (Self::Usi, _) => name.replace("UCI_", "USI_").replace(' ', "_"),
            (Self::Ucci, "Hash") => "hashsize".into(),
            (Self::Ucci, "Threads" | "Ponder") => name.to_ascii_lowercase(),
            (Self::Ucci, _) => name.replace(' ', "_"),
        }
    }

    /// A move in coordinates, or a message, with its squares as the host names them.
    fn respell(self, game: &Game, text: &str) -> String {
        match self {
            Self::Uci => text.into(),
            Self::Usi => usi::from_coordinates(&game.rules().geometry, text),
            Self::Ucci => XBoardSpelling::of(game.rules()).in_their_ranks(text),
        }
    }

    pub fn write_move(self, game: &Game, mv: Move) -> String {
        self.respell(game, &game.coordinates(mv))
    }

    pub fn write_line(self, game: &Game, line: &[Move]) -> Vec<String> {
        game.spell_line(line, |game, mv| self.write_move(game, mv))
    }

    pub fn read_move(self, game: &Game, text: &str, roll: Option<Roll>) -> Result<Move, String> {
        let ours = match self {
            Self::Uci => return game.parse_move(text, roll).map_err(|error| error.to_string()),
            Self::Usi => usi::to_coordinates(&game.rules().geometry, text),
            Self::Ucci => XBoardSpelling::of(game.rules()).in_our_ranks(text),
        };
        let why = match game.parse_move(&ours, roll) {
            // Our own reader would take the sign for a check.
            Ok(mv) if self == Self::Usi && text.ends_with('+') && mv.promotion().is_none() => {
                "it cannot promote".into()
            }
            Ok(mv) => return Ok(mv),
            Err(error) => self.respell(game, &error.reason.to_string()),
        };
        Err(format!("illegal move '{}': {why}", excerpt(text)))
    }

    pub fn score(self, score: Score) -> String {
        let plies = |moves: i32| 2 * moves - i32::from(moves > 0);
        match (self, score) {
            (Self::Uci | Self::Usi, Score::Centipawns(value)) => format!("cp {value}"),
            (Self::Uci, Score::Mate(moves)) => format!("mate {moves}"),
            (Self::Usi, Score::Mate(moves)) => format!("mate {}", plies(moves)),
            (Self::Ucci, Score::Centipawns(value)) => value.to_string(),
            (Self::Ucci, Score::Mate(moves)) => {
                (if moves > 0 { UCCI_MATE } else { -UCCI_MATE } - plies(moves)).to_string()
            }
        }
    }

    /// The answer to `go` where there is no move to play.
    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci => "bestmove (none)",
            Self::Usi => "bestmove resign",
            Self::Ucci => "nobestmove",
        }
    }
}
