//! Legal move generation. Pieces that no special rule touches take the short way here.

use super::{Move, Position, Roll};
use crate::board::{Bitboard, KindSet, Piece, Square, cpu};

/// Which of the moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    All,
    /// Captures and promotions.
    Noisy,
    Quiet,
}

/// Takes the moves, in sets where possible, so that counting them needs no loop.
pub trait Sink<B: Bitboard> {
    fn add(&mut self, found: Move);

    #[inline(always)]
    fn add_from(&mut self, from: Square, targets: B) {
        for to in targets.squares() {
            self.add(Move::new(from, to));
        }
    }

    /// Each move goes `step` squares up the numbering.
    #[inline(always)]
    fn add_steps(&mut self, step: i32, targets: B) {
        for to in targets.squares() {
            self.add(Move::new(to.offset(-step), to));
        }
    }
}

impl<B: Bitboard> Sink<B> for Vec<Move> {
    #[inline(always)]
    fn add(&mut self, found: Move) {
        self.push(found);
    }
}

struct Counter(u64);

impl<B: Bitboard> Sink<B> for Counter {
    #[inline(always)]
    fn add(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_from(&mut self, _: Square, targets: B) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_steps(&mut self, _: i32, targets: B) {
        self.0 += u64::from(targets.count());
    }
}

struct Finder {
    sought: Move,
    found: bool,
}

impl<B: Bitboard> Sink<B> for Finder {
    #[inline(always)]
    fn add(&mut self, found: Move) {
        self.found |= found == self.sought;
    }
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
        self.list(Stage::All, roll.kinds(self.variant()), &mut moves);
        if moves.is_empty() && self.variant().rules.dice.is_some() && self.has_king(self.side) {
            moves.push(Move::PASS);
        }
        moves
    }

    /// Appends the legal moves of some kinds. A pass is among them if the game allows it at will.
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

    pub(super) fn list_all(&self, moves: &mut Vec<Move>) {
        self.list(Stage::All, self.movable_kinds(), moves);
        if self.a_roll_forces_a_pass() {
            moves.push(Move::PASS);
        }
    }

    /// The number of moves that [`Position::legal_moves`] gives.
    #[inline(always)]
    pub(super) fn count_all(&self) -> u64 {
        let mut counter = Counter(u64::from(self.a_roll_forces_a_pass()));
        self.generate(Stage::All, self.movable_kinds(), B::EMPTY, &mut counter);
        counter.0
    }

    pub fn has_legal_move(&self) -> bool {
        cpu::fastest(
            #[inline(always)]
            || {
                // The king alone settles it in most positions.
                let mut counter = Counter(0);
                if !self.variant().rules.king_capture {
                    self.add_king_moves(self.tables.board, &mut counter);
                }
                counter.0 > 0 || self.count_all() > 0
            },
        )
    }

    /// Whether a move from elsewhere, such as the hash table, is legal here with some roll.
    #[inline(always)]
    pub fn is_legal(&self, sought: Move) -> bool {
        let (from, to) = (sought.from(), sought.to());
        if sought.is_pass() {
            return self.may_pass();
        }
        let Some(piece) = self.board[from].filter(|piece| piece.color() == self.side) else {
            return false;
        };
        let mut finder = Finder { sought, found: false };
        let only = if to.index() < B::SQUARES { B::single(to) } else { B::EMPTY };
        if sought.castling_index().is_some() {
            self.add_castlings(KindSet::ALL, &mut finder);
        } else if sought.is_en_passant() {
            self.add_en_passant(KindSet::ALL, &mut finder);
        } else if from == self.king(self.side) {
            self.add_king_moves(only, &mut finder);
        } else {
            self.add_special_moves(piece, from, only, only, &mut finder);
        }
        finder.found
    }

    #[inline(always)]
    fn may_pass(&self) -> bool {
        self.variant().rules.passing && !self.in_check()
    }

    #[inline(always)]
    fn movable_kinds(&self) -> KindSet {
        match &self.variant().rules.dice {
            Some(faces) => faces.iter().copied().flatten().collect(),
            None => KindSet::ALL,
        }
    }

    #[inline(always)]
    fn a_roll_forces_a_pass(&self) -> bool {
        let rules = &self.variant().rules;
        rules.dice.is_some()
            && !rules.passing
            && Roll::all().any(|roll| self.legal_moves_for(Some(roll)) == [Move::PASS])
    }

    /// Hands the moves of [`Position::list_without`] to a sink.
    #[inline(always)]
    pub fn generate(&self, stage: Stage, kinds: KindSet, idle: B, sink: &mut impl Sink<B>) {
        let (tables, us) = (&*self.tables, self.side);
        if !self.has_king(us) {
            return;
        }
        let (occupied, safety) = (self.occupied(), &self.state.safety);
        let captures = if stage == Stage::Quiet { B::EMPTY } else { self.of_color(!us) };
        let quiets = if stage == Stage::Noisy { B::EMPTY } else { tables.board & !occupied };
        let promotions = if stage == Stage::Quiet { B::EMPTY } else { tables.board };
        let royal = tables.variant.royal;
        let mut special = safety.restricted | self.state.unmoved & tables.first_movers;
        let (safe_captures, safe_quiets) = (captures & safety.answers, quiets & safety.answers);

        let mut waiting = self.of_color(us) & !idle;
        if kinds.has(tables.pawns.kind) {
            let orthodox =
                self.pieces(us, tables.pawns.kind) & tables.pawns.orthodox[us.index()] & !special;
            self.add_pawn_moves(orthodox, safe_captures, safe_quiets, sink);
            waiting ^= orthodox;
        }
        let officers = waiting & !self.of_kind(royal);
        for kind in
            kinds.common(if officers.any() { tables.kinds } else { KindSet::EMPTY }).without(royal)
        {
            let pieces = waiting & self.of_kind(kind);
            if pieces.none() {
                continue;
            }
            let piece = tables.piece(Piece::new(us, kind));
            special |=
                pieces & if piece.mover.is_intricate() { pieces } else { piece.promotes_from };
            for from in (pieces & !special).squares() {
                let (attacks, moves) = piece.mover.attacks_and_quiets(from, occupied);
                sink.add_from(from, attacks & safe_captures | moves & safe_quiets);
            }
        }
        for from in (special & officers).squares() {
            if let Some(piece) = self.board[from].filter(|piece| kinds.has(piece.kind())) {
                self.add_special_moves(piece, from, captures | quiets, promotions, sink);
            }
        }
        if kinds.has(royal) {
            self.add_king_moves(captures | quiets, sink);
        }
        if stage != Stage::Quiet && self.state.trail.any() {
            self.add_en_passant(kinds, sink);
        }
        if stage != Stage::Noisy {
            self.add_castlings(kinds, sink);
            if self.may_pass() {
                sink.add(Move::PASS);
            }
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&self, movers: B, captures: B, quiets: B, sink: &mut impl Sink<B>) {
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
