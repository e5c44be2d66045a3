//! A position with its history, and its moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Error, ErrorKind, GameOver, Side, Variant};
use crate::game::{Game, Move, Roll};
use crate::notation::pgn::MoveForm;
use crate::notation::{GameRecord, GameResult, RecordedMove};
use crate::render::{Scene, plain_board, svg};
use crate::text::{excerpt, plain};
use crate::variant::{GameChoice, GameFile};

/// A position, and the moves that led to it. It displays as a diagram in plain text.
///
/// ```
/// # use caravan::*;
/// let mut board = Board::new(&Variant::named("camelopard")?);
/// let first = board.legal_moves().remove(0);
/// board.play(&first)?;
/// assert_eq!(board.turn(), Side::Black);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(crate) game: Game,
    pub(crate) record: GameRecord,
    pub(crate) roll: Option<Roll>,
    warnings: Vec<String>,
}

/// A move that a [`Board`] has listed or read. It displays in coordinates, as in UCI, and two are
/// equal if they are written alike.
///
/// ```
/// # use caravan::*;
/// # let chess = Variant::named("chess")?;
/// # let mut board = Board::new(&chess);
/// assert_eq!(board.parse_move("Nf3")?.to_string(), "g1f3");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct LegalMove {
    pub(crate) mv: Move,
    coordinates: String,
}

impl Board {
    /// The start position. A game that shuffles its array begins with the written one.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// assert!(Board::new(&chess).fen().starts_with("rnbqkbnr/"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(variant: &Variant) -> Board {
        Board::of(GameRecord::of(&variant.0), Vec::new())
    }

    /// Any legal position.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// let board = Board::from_fen(&chess, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")?;
    /// assert!(board.parse_move("O-O").is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_fen(variant: &Variant, fen: &str) -> Result<Board, Error> {
        let read = variant.0.with_fen(plain(fen).trim());
        let (game, warnings) = read.map_err(|why| ErrorKind::Fen.because(why))?;
        Ok(Board::of(GameRecord::of(&game), warnings.iter().map(ToString::to_string).collect()))
    }

    /// The end of a PGN's first game, with its main line as the history. Without a `variant`, its
    /// `Variant` tag must name a built-in game; with no tag it is chess.
    ///
    /// ```
    /// # use caravan::*;
    /// let board = Board::from_pgn("[Variant \"Atomic\"] 1. Nf3 d5", None)?;
    /// assert_eq!((board.variant().name(), board.history().len()), ("atomic", 2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_pgn(pgn: &str, variant: Option<&Variant>) -> Result<Board, Error> {
        let (number, variant) = (Some(std::num::NonZeroUsize::MIN), variant.map(|game| &game.0));
        let loaded = GameFile::pasted(pgn)
            .and_then(|file| file.load(GameChoice { number, plies: None, variant }));
        let loaded = loaded.map_err(|why| ErrorKind::Pgn.because(why))?;
        Ok(Board::of(loaded.record, loaded.warnings))
    }

    fn of(record: GameRecord, warnings: Vec<String>) -> Board {
        Board { game: record.game(), record, roll: None, warnings }
    }

    /// What the reader of its FEN or PGN dropped or assumed.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// let board = Board::from_fen(&chess, "4k3/8/8/8/8/8/8/4K3 w K - 0 1")?;
    /// assert_eq!(board.warnings().len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its rules.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.variant().name(), "chess");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn variant(&self) -> Variant {
        Variant(self.game.restarted())
    }

    /// The position as text.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// let fen = "4k3/8/8/8/8/8/8/4K2R w K - 3 20";
    /// assert_eq!(Board::from_fen(&chess, fen)?.fen(), fen);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fen(&self) -> String {
        self.game.fen()
    }

    /// The side to move.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.turn(), Side::White);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn turn(&self) -> Side {
        Side::of(self.game.side_to_move())
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use caravan::*;
    /// assert!(Board::from_pgn("1. e4 f5 2. Qh5", None)?.is_check());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_check(&self) -> bool {
        self.game.in_check()
    }

    /// The piece on a square, as FEN writes it.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.piece_at("g8")?.as_deref(), Some("n"));
    /// assert!(board.piece_at("e4")?.is_none() && board.piece_at("j1").is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn piece_at(&self, square: &str) -> Result<Option<String>, Error> {
        let rules = self.game.rules();
        let refusal = || {
            ErrorKind::Argument.because(format!("the board has no square '{}'", excerpt(square)))
        };
        let square = rules.geometry.parse_square(square).ok_or_else(refusal)?;
        Ok(self.game.placement()[square].map(|piece| rules.symbol(piece)))
    }

    /// With dice, those that the roll allows, or before the roll those that any would. Moves can
    /// remain after a draw or a bare king: [`Board::outcome`] says whether the game is over.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.legal_moves().len(), 20);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<LegalMove> {
        let moves = self.game.legal_moves(self.roll).into_iter();
        moves.map(|mv| LegalMove::new(&self.game, mv)).collect()
    }

    /// Reads coordinates or SAN. The error says why the move is not legal.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.parse_move("e4")?, board.parse_move("e2e4")?);
    /// assert_eq!(board.parse_move("e5").unwrap_err().kind(), ErrorKind::Move);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<LegalMove, Error> {
        let read = self.game.parse_move(text.trim(), self.roll);
        Ok(LegalMove::new(&self.game, read.map_err(|why| ErrorKind::Move.because(why))?))
    }

    /// A move of any position or game, as it is meant in this one.
    pub(crate) fn checked(&self, wanted: &LegalMove) -> Result<Move, Error> {
        let is_ours = self.game.legal_moves(self.roll).contains(&wanted.mv)
            && self.game.coordinates(wanted.mv) == wanted.coordinates;
        if is_ours { Ok(wanted.mv) } else { Ok(self.parse_move(&wanted.coordinates)?.mv) }
    }

    /// A move in SAN, if it is legal here.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.san(&board.parse_move("g1f3")?)?, "Nf3");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn san(&self, mv: &LegalMove) -> Result<String, Error> {
        Ok(self.game.clone().san(self.checked(mv)?))
    }

    /// Makes a move, if it is legal here. That uses up any roll.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// let e4 = board.parse_move("e4")?;
    /// board.play(&e4)?;
    /// assert!(board.play(&e4).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(&mut self, mv: &LegalMove) -> Result<(), Error> {
        let mv = self.checked(mv)?;
        self.game.play(mv);
        self.record.moves.push(RecordedMove { mv, roll: self.roll.take(), comment: String::new() });
        self.forget_result();
        Ok(())
    }

    /// Takes the last move back, if there is one, and restores its roll.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// board.play(&board.parse_move("e4")?)?;
    /// assert_eq!(board.undo().unwrap().to_string(), "e2e4");
    /// assert!(board.undo().is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn undo(&mut self) -> Option<LegalMove> {
        self.roll = self.record.moves.pop()?.roll;
        self.forget_result();
        self.game.undo().map(|mv| LegalMove::new(&self.game, mv))
    }

    /// A PGN's result holds only where its moves end.
    fn forget_result(&mut self) {
        self.record.result = GameResult::Unfinished;
        self.record.closing_comment.clear();
    }

    /// The moves made since the position was set up.
    ///
    /// ```
    /// # use caravan::*;
    /// assert_eq!(Board::from_pgn("1. e4 c5", None)?.history()[1].to_string(), "c7c5");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn history(&self) -> Vec<LegalMove> {
        LegalMove::line(&self.record.start, &self.game.moves_made())
    }

    /// What the die shows for the next move.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert_eq!(board.roll(), None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn roll(&self) -> Option<u8> {
        self.roll.map(Roll::face)
    }

    /// Gives the die's face for the next move, from 1 to 6, or takes it away.
    ///
    /// ```
    /// # use caravan::*;
    /// let mut board = Board::new(&Variant::named("oblong-dice")?);
    /// let all = board.legal_moves().len();
    /// board.set_roll(Some(1))?;
    /// assert!(board.legal_moves().len() < all && board.set_roll(Some(7)).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_roll(&mut self, face: Option<u8>) -> Result<(), Error> {
        let roll = face.map(|face| Roll::parse(&face.to_string(), self.game.rules())).transpose();
        self.roll = roll.map_err(|why| ErrorKind::Argument.because(why))?;
        Ok(())
    }

    /// How the rules have ended the game, if they have. Draws need no claim.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert!(board.outcome().is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn outcome(&self) -> Option<GameOver> {
        self.game.outcome().map(GameOver)
    }

    /// The game so far, with the tags and comments that it was read with.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// board.play(&board.parse_move("e4")?)?;
    /// assert!(board.pgn().contains("1. e4 *"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pgn(&self) -> String {
        let mut record = self.record.clone();
        if !record.tags.iter().any(|tag| tag.0 == "Date") {
            record.set_tag("Date", "????.??.??");
        }
        if let Some(outcome) = self.game.outcome() {
            record.result = GameResult::won_by(outcome.winner);
        }
        record.to_pgn(MoveForm::San, jiff::civil::Date::ZERO)
    }

    /// A picture of the position with the last move marked, as a whole SVG file.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert!(board.svg(Side::White).starts_with("<svg"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn svg(&self, at_bottom: Side) -> String {
        svg::bare_board(&Scene::position(&self.game).seen_by(at_bottom.color()))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain_board(&self.game))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.game.rules().name).field(&self.fen()).finish()
    }
}

impl LegalMove {
    pub(super) fn new(game: &Game, mv: Move) -> LegalMove {
        LegalMove { mv, coordinates: game.coordinates(mv) }
    }

    pub(super) fn line(from: &Game, moves: &[Move]) -> Vec<LegalMove> {
        let spellings = from.spell_line(moves, |game, mv| game.coordinates(mv));
        moves
            .iter()
            .zip(spellings)
            .map(|(&mv, coordinates)| LegalMove { mv, coordinates })
            .collect()
    }
}

impl PartialEq for LegalMove {
    fn eq(&self, other: &LegalMove) -> bool {
        self.coordinates == other.coordinates
    }
}

impl Eq for LegalMove {}

impl Hash for LegalMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.coordinates.hash(state);
    }
}

impl fmt::Display for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.coordinates)
    }
}

impl fmt::Debug for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LegalMove").field(&self.coordinates).finish()
    }
}
