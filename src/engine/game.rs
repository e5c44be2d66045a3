//! One game in progress. This is the only place that picks a bitboard width.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::Rng;
use rayon::prelude::*;

use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::eval::Evaluator;
use crate::game::{FenError, Move, MoveError, Outcome, Position, Roll, Tables};
use crate::variant::{Castling, DefinitionError, LoadError, Placement, Problem, Variant};

/// A position and the moves that led to it. Clones share the game's tables.
#[derive(Clone)]
pub struct Game(pub(super) Width);

#[derive(Clone)]
pub(super) enum Width {
    Narrow(Box<Position<u64>>, Arc<Evaluator<u64>>),
    Medium(Box<Position<u128>>, Arc<Evaluator<u128>>),
    Wide(Box<Position<U256>>, Arc<Evaluator<U256>>),
}

/// Evaluates an expression with the position, and the evaluator if it is named, whatever their width.
macro_rules! with_position {
    ($width:expr, $position:pat => $body:expr) => {
        with_position!($width, $position, _ => $body)
    };
    ($width:expr, $position:pat, $evaluator:pat => $body:expr) => {
        match $width {
            $crate::engine::game::Width::Narrow($position, $evaluator) => $body,
            $crate::engine::game::Width::Medium($position, $evaluator) => $body,
            $crate::engine::game::Width::Wide($position, $evaluator) => $body,
        }
    };
}
pub(super) use with_position;

macro_rules! from_parts {
    ($($width:ident $bits:ty),*) => {$(
        impl From<(Position<$bits>, Arc<Evaluator<$bits>>)> for Game {
            fn from((position, evaluator): (Position<$bits>, Arc<Evaluator<$bits>>)) -> Game {
                Game(Width::$width(Box::new(position), evaluator))
            }
        }
    )*};
}
from_parts!(Narrow u64, Medium u128, Wide U256);

impl Game {
    /// The start of a built-in game, or of the game in a definition file.
    pub fn load(name_or_path: &str) -> Result<Game, LoadError> {
        Ok(Game::new(Variant::load(name_or_path)?)?)
    }

    /// Compiles a game and sets up its written array.
    pub fn new(variant: Variant) -> Result<Game, DefinitionError> {
        fn start<B: Bitboard>(
            variant: Arc<Variant>,
        ) -> Result<(Position<B>, Arc<Evaluator<B>>), DefinitionError> {
            let tables = Arc::new(Tables::new(variant.clone())?);
            let evaluator = Arc::new(Evaluator::new(tables.clone()));
            Position::start(tables, &variant.start).map(|(start, _)| (start, evaluator)).map_err(
                |FenError(why)| DefinitionError {
                    source: variant.source.clone(),
                    problems: vec![Problem::new(
                        0,
                        format!("the start position is not legal: {why}"),
                    )],
                },
            )
        }
        Ok(match variant.geometry.area() {
            0..=64 => start::<u64>(variant.into())?.into(),
            65..=128 => start::<u128>(variant.into())?.into(),
            _ => start::<U256>(variant.into())?.into(),
        })
    }

    pub fn variant(&self) -> &Variant {
        with_position!(&self.0, position => position.variant())
    }

    /// What the reader of the definition passed over or assumed, for the user to see.
    pub fn warnings(&self) -> Vec<String> {
        let variant = self.variant();
        let dropped = with_position!(&self.0, position => {
            Position::start(position.tables().clone(), &variant.start).map(|(_, dropped)| dropped)
        });
        let dropped = dropped.into_iter().flatten().map(|why| format!("startFen: {why}"));
        variant.warnings.iter().cloned().chain(dropped).collect()
    }

    /// A new game under the same rules, from the written array.
    pub fn restarted(&self) -> Game {
        self.starting_from(&self.variant().start).expect("`Game::new` has set this array up before")
    }

    /// A new game from an array drawn at random if the game shuffles, and else from the written one.
    pub fn shuffled(&self, rng: &mut impl Rng) -> Game {
        // An array that starts in check is drawn again.
        let mut draws = (0..100).map(|_| self.starting_from(&self.variant().shuffled_start(rng)));
        draws.find_map(Result::ok).unwrap_or_else(|| self.restarted())
    }

    /// A new game under the same rules, from any array.
    pub fn starting_from(&self, array: &Placement) -> Result<Game, FenError> {
        with_position!(&self.0, position, evaluator => {
            Ok((Position::start(position.tables().clone(), array)?.0, evaluator.clone()).into())
        })
    }

    /// A new game under the same rules, with a warning for each right that was dropped.
    pub fn with_fen(&self, fen: &str) -> Result<(Game, Vec<String>), FenError> {
        with_position!(&self.0, position, evaluator => {
            let (read, warnings) = Position::from_fen(position.tables().clone(), fen)?;
            Ok(((read, evaluator.clone()).into(), warnings))
        })
    }

    /// This game with all its moves taken back.
    pub fn rewound(&self) -> Game {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game
    }

    pub fn fen(&self) -> String {
        with_position!(&self.0, position => position.fen())
    }

    pub fn placement(&self) -> &Placement {
        with_position!(&self.0, position => position.placement())
    }

    /// Every piece on the board.
    pub fn men(&self) -> Vec<(Piece, Square)> {
        with_position!(&self.0, position => {
            let mut men = Vec::with_capacity(position.occupied().count() as usize);
            men.extend(position.men());
            men
        })
    }

    pub fn side_to_move(&self) -> Color {
        with_position!(&self.0, position => position.side_to_move())
    }

    pub fn king(&self, color: Color) -> Square {
        with_position!(&self.0, position => position.king(color))
    }

    pub fn in_check(&self) -> bool {
        with_position!(&self.0, position => position.in_check())
    }

    /// The number of the move about to be made, from 1.
    pub fn move_number(&self) -> u64 {
        with_position!(&self.0, position => position.move_number())
    }

    /// Plies since the last capture or pawn move.
    pub fn quiet_plies(&self) -> u32 {
        with_position!(&self.0, position => position.quiet_plies())
    }

    /// The moves made since the position was set up.
    pub fn moves_made(&self) -> Vec<Move> {
        with_position!(&self.0, position => position.moves_made().collect())
    }

    /// How the rules have ended the game, if they have. Legal moves may remain, as after a
    /// repetition, and they can still be made and searched: a host may not see it the same way.
    pub fn outcome(&self) -> Option<Outcome> {
        with_position!(&self.0, position => position.outcome())
    }

    /// In a dice game, those that the roll allows; without one, those that any roll does.
    pub fn legal_moves(&self, roll: Option<Roll>) -> Vec<Move> {
        with_position!(&self.0, position => position.legal_moves_for(roll))
    }

    /// Reads coordinates or SAN.
    pub fn parse_move(&self, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        with_position!(&self.0, position => position.parse_move(text, roll))
    }

    /// Makes a move, which must be legal.
    pub fn play(&mut self, chosen: Move) {
        debug_assert!(self.legal_moves(None).contains(&chosen));
        with_position!(&mut self.0, position => position.make(chosen));
    }

    /// Takes the last move back and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        with_position!(&mut self.0, position => position.unmake())
    }

    /// What a legal move captures.
    pub fn victim(&self, chosen: Move) -> Option<Piece> {
        with_position!(&self.0, position => position.victim(chosen))
    }

    /// The squares of both pieces, if the move castles.
    pub fn castling(&self, chosen: Move) -> Option<Castling> {
        chosen.castling_index().map(|index| self.variant().castlings[index])
    }

    pub fn coordinates(&self, chosen: Move) -> String {
        with_position!(&self.0, position => position.coordinates(chosen))
    }

    /// Leaves the game as it was.
    pub fn san(&mut self, chosen: Move) -> String {
        with_position!(&mut self.0, position => position.san(chosen))
    }

    /// Spells each move of a line from here with `spell`, such as [`Game::san`].
    pub fn spell_line(
        &self,
        line: &[Move],
        mut spell: impl FnMut(&mut Game, Move) -> String,
    ) -> Vec<String> {
        let mut game = self.clone();
        let spell_and_play = |&chosen: &Move| {
            let text = spell(&mut game, chosen);
            game.play(chosen);
            text
        };
        line.iter().map(spell_and_play).collect()
    }

    /// The number of legal move sequences of a length, from 1, that begin with a legal move.
    /// Once `stop` is set the count means nothing.
    pub fn perft_from(&self, first: Move, depth: u32, stop: &AtomicBool) -> u64 {
        let mut after = self.clone();
        after.play(first);
        with_position!(&mut after.0, position => position.perft(depth - 1, stop))
    }

    /// The count after each first move that the roll allows, made on all threads. The length is from 1.
    pub fn perft_by_move(&self, depth: u32, roll: Option<Roll>) -> Vec<(Move, u64)> {
        let count = |first| (first, self.perft_from(first, depth, &AtomicBool::new(false)));
        self.legal_moves(roll).into_par_iter().map(count).collect()
    }

    /// Whether the game ends in a draw when the material left can never win.
    pub fn has_dead_positions(&self) -> bool {
        with_position!(&self.0, position => position.tables().dead_material().bare_kings)
    }
}
