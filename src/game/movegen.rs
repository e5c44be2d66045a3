//! Legal move generation. Pieces that no special rule touches take the short way here.

use super::sink::{MoveCounter, MoveFinder, MoveSink};
use super::tables::Shape;
use super::turn::Turn;
use super::{Move, MoveKind, Position, Roll};
use crate::board::{Bitboard, KindSet, Piece, cpu};

/// Which of the moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    All,
    /// Captures and promotions.
    Noisy,
    Quiet,
}

impl<B: Bitboard> Position<B> {
    /// Every legal move. With dice, that is every move that some roll allows.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list_all(&mut moves);
        moves
    }

    /// The legal moves once the die has been rolled, if there is one.
    pub fn legal_moves_for(&self, roll: Option<Roll>) -> Vec<Move> {
        let Some(roll) = roll else { return self.legal_moves() };
        let mut moves = Vec::new();
        self.list(Stage::All, roll.kinds(self.rules()), &mut moves);
        if moves.is_empty() && self.rules().dice.is_some() && self.has_king(self.side) {
            moves.push(Move::PASS);
        }
        moves
    }

    /// Appends the legal moves of some kinds. A pass is among them unless only a roll forces it.
    pub fn list(&self, stage: Stage, kinds: KindSet, moves: &mut Vec<Move>) {
        self.list_without(stage, kinds, B::EMPTY, moves);
    }

    /// The same, sooner, given some pieces that are known to have no such move.
    pub fn list_without(&self, stage: Stage, kinds: KindSet, idle: B, moves: &mut Vec<Move>) {
        cpu::fastest(
            #[inline(always)]
            || self.generate(stage, kinds, idle, moves),
        );
    }

    pub fn list_all(&self, moves: &mut Vec<Move>) {
        self.list(Stage::All, self.movable_kinds(), moves);
        if self.a_roll_forces_a_pass() {
            moves.push(Move::PASS);
        }
    }

    /// The number of moves that [`Position::legal_moves`] gives.
    #[inline(always)]
    pub(super) fn count_all(&self) -> u64 {
        let mut counter = MoveCounter(u64::from(self.a_roll_forces_a_pass()));
        self.generate(Stage::All, self.movable_kinds(), B::EMPTY, &mut counter);
        counter.0
    }

    pub fn has_legal_move(&self) -> bool {
        cpu::fastest(
            #[inline(always)]
            || {
                // The king alone settles it in most positions.
                let mut counter = MoveCounter(0);
                if self.can_be_checked[self.side.index()] && self.turn() == Turn::Direct {
                    self.add_king_moves(self.tables.board, &mut counter);
                }
                counter.0 > 0 || self.count_all() > 0
            },
        )
    }

    /// Whether a move from elsewhere, such as the transposition table, is legal here with some roll.
    #[inline(always)]
    pub fn is_legal(&self, sought: Move) -> bool {
        if self.turn() == Turn::ByTrial && self.tables.has_extra_moves {
            return self.is_among_moves(sought);
        }
        let (from, to) = (sought.from(), sought.to());
        let Some(piece) = self.board[from].filter(|p| p.color() == self.side && !sought.is_pass())
        else {
            return !sought.is_plain() && self.is_legal_without_a_piece(sought);
        };
        let mut finder = MoveFinder::new(|found| found == sought);
        let only = if to.index() < B::SQUARES { B::single(to) } else { B::EMPTY };
        if sought.is_castling() {
            self.add_castlings(KindSet::ALL, &mut finder);
        } else if sought.is_en_passant() {
            self.add_en_passant(KindSet::ALL, &mut finder);
        } else if piece.kind() == self.tables.royal {
            self.add_king_moves(only, &mut finder);
        } else {
            self.add_special_moves(piece, from, only, only, &mut finder);
        }
        finder.found && (self.turn() == Turn::Direct || self.survives_trial(sought))
    }

    /// For the positions that have moves which the direct generator does not know.
    #[inline(never)]
    fn is_among_moves(&self, sought: Move) -> bool {
        let squares = [sought.from(), sought.to()];
        if squares.iter().any(|square| square.index() >= B::SQUARES) {
            return false;
        }
        let mut finder = MoveFinder::new(|found| found == sought);
        let kinds = KindSet::EMPTY.with(self.moved_piece(sought).kind());
        self.generate(Stage::All, kinds, B::EMPTY, &mut finder);
        finder.found
    }

    fn is_legal_without_a_piece(&self, sought: Move) -> bool {
        match sought.kind() {
            MoveKind::Pass => self.may_pass(),
            MoveKind::Drop(kind) => {
                self.may_drop(kind, sought.to())
                    && sought == Move::drop(kind, sought.to())
                    && (self.turn() == Turn::Direct || self.survives_trial(sought))
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn movable_kinds(&self) -> KindSet {
        match &self.rules().dice {
            Some(faces) => faces.iter().copied().flatten().collect(),
            None => KindSet::ALL,
        }
    }

    #[inline(always)]
    fn a_roll_forces_a_pass(&self) -> bool {
        let rules = self.rules();
        rules.dice.is_some()
            && !rules.passes_at_will()
            && Roll::all().any(|roll| self.legal_moves_for(Some(roll)) == [Move::PASS])
    }

    /// Hands the moves of [`Position::list_without`] to a sink.
    #[inline(always)]
    pub fn generate(&self, stage: Stage, kinds: KindSet, idle: B, sink: &mut impl MoveSink<B>) {
        match self.turn() {
            Turn::Direct => self.generate_directly(stage, kinds, idle, sink),
            Turn::ByTrial => self.generate_by_trial(stage, kinds, sink),
            Turn::Over => return,
        }
        if stage != Stage::Noisy && self.may_pass() {
            sink.add(Move::PASS);
        }
    }

    /// The moves other than a pass that the board, the king's safety and forced capture allow.
    #[inline(always)]
    pub(super) fn generate_directly(
        &self,
        stage: Stage,
        kinds: KindSet,
        idle: B,
        sink: &mut impl MoveSink<B>,
    ) {
        let (tables, us) = (&*self.tables, self.side);
        let (occupied, check_info) = (self.occupied(), &self.state.check_info);
        let captures = if stage == Stage::Quiet { B::EMPTY } else { self.of_color(!us) };
        let quiets = if stage == Stage::Noisy { B::EMPTY } else { tables.board & !occupied };
        let promotions = if stage == Stage::Quiet { B::EMPTY } else { tables.board };
        let royal = tables.royal;
        let mut special = check_info.restricted | self.state.unmoved & tables.first_movers;
        let (safe_captures, safe_quiets) =
            (captures & check_info.check_mask, quiets & check_info.check_mask);
        let safe = safe_captures | safe_quiets;

        let mut waiting = self.of_color(us) & !idle;
        if kinds.has(tables.pawns.kind) {
            let orthodox =
                self.pieces(us, tables.pawns.kind) & tables.pawns.orthodox[us.index()] & !special;
            self.add_pawn_moves(orthodox, safe_captures, safe_quiets, sink);
            waiting ^= orthodox;
        }
        let non_pawns = waiting & !self.of_kind(royal);
        for kind in
            kinds.common(if non_pawns.any() { tables.kinds } else { KindSet::EMPTY }).without(royal)
        {
            let pieces = waiting & self.of_kind(kind);
            if pieces.none() {
                continue;
            }
            let piece = tables.piece(Piece::new(us, kind));
            special |=
                pieces & if piece.move_table.is_walked { pieces } else { piece.promotes_from };
            let plain = (pieces & !special).squares();
            // A loop for each shape, so that the choice is made once a kind and not once a piece.
            match piece.move_table.shape() {
                Some(Shape::Leaper(leaps)) => {
                    for from in plain {
                        sink.add_from(from, leaps[from] & safe);
                    }
                }
                Some(Shape::Slider(lines)) => {
                    for from in plain {
                        sink.add_from(from, lines.slide(from, occupied) & safe);
                    }
                }
                Some(Shape::Queen(straight, diagonal)) => {
                    for from in plain {
                        let slides =
                            straight.slide(from, occupied) | diagonal.slide(from, occupied);
                        sink.add_from(from, slides & safe);
                    }
                }
                None => {
                    for from in plain {
                        let (attacks, moves) = piece.move_table.attacks_and_quiets(from, occupied);
                        sink.add_from(from, attacks & safe_captures | moves & safe_quiets);
                    }
                }
            }
        }
        for from in (special & non_pawns).squares() {
            if let Some(piece) = self.board[from].filter(|piece| kinds.has(piece.kind())) {
                self.add_special_moves(piece, from, captures | quiets, promotions, sink);
            }
        }
        if kinds.has(royal) {
            self.add_king_moves(captures | quiets, sink);
        }
        if stage != Stage::Quiet && self.state.ep_squares.any() {
            self.add_en_passant(kinds, sink);
        }
        if stage != Stage::Noisy {
            self.add_castlings(kinds, sink);
            if tables.drops_by_turn {
                self.add_drops(kinds, sink);
            }
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&self, movers: B, captures: B, quiets: B, sink: &mut impl MoveSink<B>) {
        let (pawns, us) = (&self.tables.pawns, self.side);
        let forward = pawns.forward(us);
        let (left, right) = pawns.diagonals(movers, us);
        sink.add_steps(forward - 1, left & captures);
        sink.add_steps(forward + 1, right & captures);
        sink.add_steps(forward, pawns.advance(movers, us) & quiets);
        let halfway = pawns.advance(movers & pawns.double_step[us.index()], us) & !self.occupied();
        sink.add_steps(2 * forward, pawns.advance(halfway, us) & quiets);
    }
}
