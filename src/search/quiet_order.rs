//! Scores quiet moves by history, threats and checks. That is done as they are generated, so that
//! each piece's look-ups are prepared once.

use super::history::{ContinuationRows, History};
use super::move_lists::rank;
use super::tunables::Tunables;
use super::worker::SearchWorker;
use crate::board::{Bitboard, Kind, KindSet, Piece, Square, cpu};
use crate::eval::{Dangers, KindDangers, Model};
use crate::game::{Move, MoveSink, Position, Stage};

struct QuietScorer<'a, B> {
    position: &'a Position<B>,
    model: &'a Model<B>,
    history: &'a History,
    tunables: &'a Tunables,
    rows: ContinuationRows,
    dangers: Dangers<B>,
    /// Moves come kind by kind, so the last kind's are kept.
    last: (Option<Kind>, KindDangers<B>),
    ranked: &'a mut Vec<i64>,
}

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Appends each quiet move with its score.
    pub fn list_quiets(&mut self, lists: usize, rows: ContinuationRows) {
        let (position, model) = (&self.position, self.model);
        let (history, tunables) = (&*self.history, &self.tunables);
        let ranked = &mut self.lists[lists].ranked;
        let heeds_attacks = self.style.fears_attacks || self.style.has_offers;
        cpu::fastest(
            #[inline(always)]
            || {
                let dangers =
                    if heeds_attacks { model.dangers(position) } else { Dangers::default() };
                let last = Default::default();
                let mut scorer =
                    QuietScorer { position, model, history, tunables, rows, dangers, last, ranked };
                position.generate(Stage::Quiet, KindSet::ALL, B::EMPTY, &mut scorer)
            },
        );
    }
}

impl<B: Bitboard> MoveSink<B> for QuietScorer<'_, B> {
    /// In most games these are rare.
    #[inline(never)]
    fn add(&mut self, quiet: Move) {
        if quiet.is_plain() {
            return self.add_from(quiet.from(), B::single(quiet.to()));
        }
        let score = self.history.quiet(self.position.moved_piece(quiet), quiet, &self.rows);
        self.ranked.push(rank(quiet, score));
    }

    #[inline(always)]
    fn add_steps(&mut self, step: i32, targets: B) {
        let origin = targets.squares().next().map(|to| to.offset(-step));
        let Some(pawn) = origin.and_then(|from| self.position.piece_at(from)) else { return };
        let (dangers, tunables) = (self.dangers_for(pawn.kind()), self.tunables);
        for to in targets.squares() {
            let quiet = Move::new(to.offset(-step), to);
            let score = self.history.quiet(pawn, quiet, &self.rows)
                + tunables.order_pawn_threat * i32::from(dangers.threatening.has(to))
                + tunables.order_from_attack * i32::from(dangers.attacked.has(quiet.from()))
                - tunables.order_into_attack * i32::from(dangers.attacked.has(to));
            self.ranked.push(rank(quiet, score));
        }
    }

    #[inline(always)]
    fn add_from(&mut self, from: Square, targets: B) {
        let Some(piece) = self.position.piece_at(from).filter(|_| !targets.none()) else { return };
        let dangers = self.dangers_for(piece.kind());
        let escape = self.tunables.order_from_attack * i32::from(dangers.attacked.has(from))
            + self.tunables.order_from_cheaper * i32::from(dangers.by_cheaper.has(from));
        self.add_all(piece, targets, dangers, escape, |to| Move::new(from, to));
    }

    #[inline(always)]
    fn add_drops(&mut self, kind: Kind, targets: B) {
        let (piece, dangers) =
            (Piece::new(self.position.side_to_move(), kind), self.dangers_for(kind));
        self.add_all(piece, targets, dangers, 0, |to| Move::drop(kind, to));
    }
}

impl<B: Bitboard> QuietScorer<'_, B> {
    #[inline(always)]
    fn dangers_for(&mut self, kind: Kind) -> KindDangers<B> {
        if self.last.0 != Some(kind) {
            self.last = (Some(kind), self.model.dangers_for(self.position, &self.dangers, kind));
        }
        self.last.1
    }

    #[inline(always)]
    fn add_all(
        &mut self,
        piece: Piece,
        targets: B,
        KindDangers { attacked, by_cheaper, threatening }: KindDangers<B>,
        escape: i32,
        move_to: impl Fn(Square) -> Move,
    ) {
        let (position, tunables) = (self.position, self.tunables);
        let learned = self.history.quiets_like(piece, move_to(Square(0)), &self.rows);
        let origins =
            position.tables().origins[piece.color().index()].by_kind(position.king(!piece.color()));
        let (aiming, threatening) = (origins[piece.kind().index()], threatening & !attacked);
        for to in targets.squares() {
            let (quiet, is_attacked) = (move_to(to), attacked.has(to));
            let mut score =
                learned(to) + escape + tunables.order_threat * i32::from(threatening.has(to))
                    - tunables.order_into_attack * i32::from(is_attacked)
                    - tunables.order_into_cheaper * i32::from(by_cheaper.has(to));
            if aiming.has(to) && position.gives_direct_check(piece, quiet) {
                score += if is_attacked { tunables.order_check } else { tunables.order_safe_check };
            }
            self.ranked.push(rank(quiet, score));
        }
    }
}
