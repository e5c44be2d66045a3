//! One game in progress. This is the only place that picks a bitboard width.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::Rng;

use super::width::{AnyPosition, Width, each_width, map_width};
use super::{Extra, Move, Outcome, Position, Roll, SetupError, SetupWarning, Tables};
use crate::board::{Bitboard, Color, Kind, Piece, Square, U256};
use crate::rules::{
    Castling, Definition, DefinitionError, Findings, Placement, Problem, Rules, Setup,
};

/// A position and the moves that led to it. Clones share the game's tables.
#[derive(Clone)]
pub struct Game(AnyPosition);

impl From<AnyPosition> for Game {
    fn from(position: AnyPosition) -> Game {
        Game(position)
    }
}

impl Game {
    /// Compiles a game and sets up its written array.
    pub fn new(rules: Rules) -> Result<Game, DefinitionError> {
        fn start<B: Bitboard>(rules: Arc<Rules>) -> Result<Box<Position<B>>, DefinitionError> {
            let refusal = |why| DefinitionError {
                source: rules.source.clone(),
                problems: vec![Problem::new(0, format!("the start position is not legal: {why}"))],
            };
            let tables = Arc::new(Tables::new(rules.clone())?);
            let position = match Position::from_setup(tables, &rules.start) {
                // A practice applet's array. No king is captured if the side in check moves first.
                Err(why @ SetupError::OppositeCheck { .. }) => {
                    let turned = Arc::new(Rules::clone(&rules).with_other_side_first(&why));
                    let tables = Arc::new(Tables::new(turned.clone())?);
                    Position::from_setup(tables, &turned.start).map_err(|_| why)
                }
                position => position,
            };
            Ok(position.map_err(refusal)?.0.into())
        }
        Ok(Game(match rules.geometry.area() {
            0..=64 => Width::Narrow(start(rules.into())?),
            65..=128 => Width::Medium(start(rules.into())?),
            _ => Width::Wide(start(rules.into())?),
        }))
    }

    /// For the layers that run generic code on it.
    pub fn position(&self) -> &AnyPosition {
        &self.0
    }

    pub fn position_mut(&mut self) -> &mut AnyPosition {
        &mut self.0
    }

    pub fn rules(&self) -> &Rules {
        each_width!(&self.0, position => position.rules())
    }

    /// What the reader of the definition passed over or assumed, for the user to see.
    pub fn warnings(&self) -> Vec<String> {
        let dropped = self.with_setup(&self.rules().start).into_iter().flat_map(|start| start.1);
        let dropped = dropped.map(|why| format!("startFen: {why}"));
        self.rules().warnings.iter().cloned().chain(dropped).collect()
    }

    /// A new game under the same rules, with a warning for each right that was dropped.
    pub fn with_setup(&self, setup: &Setup) -> Result<(Game, Vec<SetupWarning>), SetupError> {
        let warnings;
        let position = map_width!(&self.0, position => {
            let legal;
            (legal, warnings) = Position::from_setup(position.tables().clone(), setup)?;
            Box::new(legal)
        });
        Ok((Game(position), warnings))
    }

    /// The start of this game with castling from any array, if its castlings allow that.
    pub fn with_chess960(&self) -> Option<Game> {
        let mut definition = Definition::clone(self.rules());
        definition.allow_chess960();
        let rules = Rules::new(definition, Findings::default()).ok()?;
        Game::new(rules).ok().filter(|game| game.rules().is_chess960())
    }

    /// A new game under the same rules, from the written array.
    pub fn restarted(&self) -> Game {
        self.with_setup(&self.rules().start).expect("`Game::new` has set this array up before").0
    }

    /// A new game from an array drawn at random if the game shuffles, and else from the written one.
    pub fn shuffled(&self, rng: &mut impl Rng) -> Game {
        // An array that starts in check is drawn again.
        let mut draws = (0..100).map(|_| self.starting_from(self.rules().shuffled_start(rng)));
        draws.find_map(Result::ok).unwrap_or_else(|| self.restarted())
    }

    /// A new game under the same rules, from any array.
    pub fn starting_from(&self, board: Placement) -> Result<Game, SetupError> {
        Ok(self.with_setup(&Setup { board, ..self.rules().start.clone() })?.0)
    }

    pub fn setup(&self) -> Setup {
        each_width!(&self.0, position => position.setup())
    }

    /// This game with all its moves taken back.
    pub fn rewound(&self) -> Game {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game
    }

    pub fn placement(&self) -> &Placement {
        each_width!(&self.0, position => position.placement())
    }

    /// Every piece on the board.
    pub fn piece_list(&self) -> Vec<(Piece, Square)> {
        each_width!(&self.0, position => {
            let mut pieces = Vec::with_capacity(position.occupied().count() as usize);
            pieces.extend(position.piece_list());
            pieces
        })
    }

    pub fn side_to_move(&self) -> Color {
        each_width!(&self.0, position => position.side_to_move())
    }

    /// The squares of a side's royals and of its pieces that are pseudo-royal now.
    pub fn royals(&self, color: Color) -> Vec<Square> {
        each_width!(&self.0, position => {
            (position.royal_pieces(color) | position.pseudo_royals(color)).squares().collect()
        })
    }

    /// The piece that a legal move moves or drops.
    pub fn moved_piece(&self, mv: Move) -> Piece {
        each_width!(&self.0, position => position.moved_piece(mv))
    }

    pub fn in_check(&self) -> bool {
        each_width!(&self.0, position => position.in_check())
    }

    /// The number of the move about to be made, from 1.
    pub fn move_number(&self) -> u64 {
        each_width!(&self.0, position => position.move_number())
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        each_width!(&self.0, position => position.halfmove_clock())
    }

    /// The moves made since the position was set up.
    pub fn moves_made(&self) -> Vec<Move> {
        each_width!(&self.0, position => position.moves_made().collect())
    }

    /// How the rules have ended the game, if they have. Legal moves may remain, as after a
    /// repetition, and they can still be made and searched: a host may not see it the same way.
    pub fn outcome(&self) -> Option<Outcome> {
        each_width!(&self.0, position => position.outcome())
    }

    /// In a dice game, those that the roll allows; without one, those that any roll does.
    pub fn legal_moves(&self, roll: Option<Roll>) -> Vec<Move> {
        each_width!(&self.0, position => position.legal_moves_for(roll))
    }

    /// Makes a move, which must be legal.
    pub fn play(&mut self, mv: Move) {
        debug_assert!(self.legal_moves(None).contains(&mv));
        each_width!(&mut self.0, position => position.make(mv));
    }

    /// Takes the last move back and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        each_width!(&mut self.0, position => position.unmake())
    }

    /// What a legal move captures.
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        each_width!(&self.0, position => position.victim(mv))
    }

    /// What a legal move does beyond its base, if it is an extended one.
    pub fn extra(&self, mv: Move) -> Option<Extra<U256>> {
        each_width!(&self.0, position => position.extra(mv).map(Extra::resized))
    }

    /// Whether a kind has moves beyond its own table: by side routes, or that end where they began.
    pub fn is_side_mover(&self, kind: Kind) -> bool {
        each_width!(&self.0, position => position.tables().side_movers.has(kind))
    }

    /// The squares of both pieces, if the move castles.
    pub fn castling(&self, mv: Move) -> Option<Castling> {
        mv.castling(self.side_to_move())
    }

    /// The number of legal move sequences of a length, from 1, that begin with a legal move.
    /// Once `stop` is set the count means nothing.
    pub fn perft_from(&self, first: Move, depth: u32, stop: &AtomicBool) -> u64 {
        let mut after = self.clone();
        after.play(first);
        each_width!(&mut after.0, position => position.perft(depth - 1, stop))
    }

    /// The count after each first move that the roll allows, made on all threads. The length is from 1.
    #[cfg(feature = "cli")]
    pub fn perft_by_move(&self, depth: u32, roll: Option<Roll>) -> Vec<(Move, u64)> {
        use rayon::prelude::*;
        let count = |first| (first, self.perft_from(first, depth, &AtomicBool::new(false)));
        self.legal_moves(roll).into_par_iter().map(count).collect()
    }

    /// Whether the game ends in a draw when the material left can never win.
    pub fn has_dead_positions(&self) -> bool {
        each_width!(&self.0, position => position.tables().dead_material().bare_kings)
    }
}
