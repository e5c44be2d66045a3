//! A slow generator that follows each route leg by leg on a plain board and
//! tries every move out. It shares no table or shortcut with the fast one.

mod candidates;
mod captures;
mod goals;
mod making;
mod moves;
mod paths;
mod pieces;
mod safety;

use std::collections::{BTreeMap, BTreeSet, HashSet};

pub use moves::PlainMove;

use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::game::Move;
use crate::rules::{Castling, Passing, Placement, Rules};

#[derive(Clone)]
pub struct Plain<'a> {
    rules: &'a Rules,
    royal_kinds: KindSet,
    board: Placement,
    side: Color,
    unmoved: BTreeSet<Square>,
    castlings: Vec<Castling>,
    /// The en passant squares, and the piece that left them.
    ep_squares: (Vec<Square>, Square),
    hands: BTreeMap<(usize, Kind), u32>,
    promoted: BTreeSet<Square>,
    checks_left: Option<[u8; 2]>,
    /// How many of the last moves were passes.
    passes: u32,
    /// The last move, if it was a castling.
    castled: Option<Castling>,
    /// The kings faced each other before the last move.
    was_bikjang: bool,
    imitated: Option<Kind>,
    /// The kinds that may not be taken as a counterstrike.
    shielded: KindSet,
}

impl<'a> Plain<'a> {
    pub fn start(rules: &'a Rules, array: &Placement) -> Self {
        let start = &rules.start;
        let held = |piece: Piece| match &start.hands {
            Some(pieces) => pieces.iter().filter(|&&other| other == piece).count() as u32,
            None if rules.drops.is_some() => 0,
            None => rules.piece(piece.kind()).hand[piece.color().index()].into(),
        };
        let hand = |kind| Color::BOTH.map(|c| ((c.index(), kind), held(Piece::new(c, kind))));
        let castlings = match &rules.castling_rule {
            Some(rule) => rule.castlings(&rules.geometry, array, start.rights.as_deref()).0,
            None => rules.castlings.clone(),
        };
        Plain {
            rules,
            royal_kinds: rules.royal_kinds(),
            board: array.clone(),
            side: start.side,
            unmoved: array.pieces().map(|(square, _)| square).collect(),
            castlings,
            ep_squares: (Vec::new(), Square(0)),
            hands: rules.kinds().flat_map(hand).collect(),
            promoted: start.promoted.squares().collect(),
            checks_left: rules.checks.to_win.map(|all| start.checks_left.unwrap_or(all)),
            passes: 0,
            castled: None,
            was_bikjang: false,
            imitated: None,
            shielded: KindSet::EMPTY,
        }
    }

    pub fn placement(&self) -> &Placement {
        &self.board
    }

    pub fn count_in_hand(&self, piece: Piece) -> u32 {
        self.hands[&(piece.color().index(), piece.kind())]
    }

    fn in_hand(&self) -> KindSet {
        let is_held = |&kind: &Kind| self.count_in_hand(Piece::new(self.side, kind)) > 0;
        self.rules.kinds().filter(is_held).collect()
    }

    fn kind_on(&self, square: Square) -> Kind {
        self.board[square].unwrap().kind()
    }

    /// Walls belong to neither side.
    fn squares_of(&self, color: Color, kinds: KindSet) -> Vec<Square> {
        let kinds = self.rules.wall.map_or(kinds, |wall| kinds.without(wall));
        let is_wanted = |(_, piece): &(_, Piece)| piece.color() == color && kinds.has(piece.kind());
        self.board.pieces().filter(is_wanted).map(|(square, _)| square).collect()
    }

    fn walls(&self) -> Vec<Square> {
        self.rules.wall_piece().into_iter().flat_map(|wall| self.board.squares_of(wall)).collect()
    }

    fn castling_rights(&self, color: Color) -> Vec<Castling> {
        let is_intact =
            |c: &Castling| [c.king_from, c.partner_from].iter().all(|s| self.unmoved.contains(s));
        self.castlings.iter().copied().filter(|c| c.color == color && is_intact(c)).collect()
    }

    pub fn legal_moves(&self) -> HashSet<PlainMove> {
        let rules = self.rules;
        let has_lost_king = rules.king_capture && self.king(self.side).is_none();
        if has_lost_king || self.goal().is_some() {
            return HashSet::new();
        }
        let mut moves: HashSet<PlainMove> =
            self.candidates().into_iter().flat_map(|mv| self.allowed_forms(mv)).collect();
        let is_mated = moves.iter().all(|mv| self.is_succession(mv)) && self.is_in_any_check();
        moves.retain(|mv| {
            !self.is_succession(mv) || is_mated && rules.successors.has(self.kind_on(mv.base.to()))
        });
        if rules.must_capture && moves.iter().any(|mv| self.victim(mv).is_some()) {
            moves.retain(|mv| self.victim(mv).is_some());
            return moves;
        }
        let compulsory = rules.drops.as_ref().map_or(KindSet::EMPTY, |drops| drops.compulsory);
        if !self.in_hand().common(compulsory).is_empty() {
            let held = |mv: &PlainMove| mv.base.dropped().map(|kind| rules.dropped_from(kind));
            moves.retain(|mv| held(mv).is_none_or(|kind| compulsory.has(kind)));
            if moves.iter().any(|mv| held(mv).is_some()) {
                moves.retain(|mv| held(mv).is_some());
                return moves;
            }
        }
        let may_pass = match rules.passing[self.side.index()] {
            Passing::Never => false,
            Passing::AtWill => true,
            Passing::WhenStuck => moves.is_empty(),
        };
        let has_pieces = !self.squares_of(self.side, KindSet::ALL).is_empty();
        if may_pass && has_pieces && (self.is_bikjang() || !self.is_in_any_check()) {
            moves.insert(Move::PASS.into());
        }
        moves
    }

    /// A move with the duck on each square, or alone and with each piece that it can gate in.
    fn allowed_forms(&self, mv: PlainMove) -> Vec<PlainMove> {
        let mut forms = Vec::new();
        if self.rules.has_duck {
            let with_duck = |square| PlainMove { duck: Some(square), ..mv.clone() };
            forms.extend(self.duck_squares(&mv).into_iter().map(with_duck));
            if self.rules.pseudo_royals.is_none() {
                return if self.is_allowed(&mv) { forms } else { Vec::new() };
            }
        } else if self.is_allowed(&mv) {
            let with_gate = |gate| PlainMove { gate: Some(gate), ..mv.clone() };
            let gatings = self.gates(mv.base).into_iter().map(with_gate);
            forms.extend(gatings.filter(|gating| self.is_allowed(gating)));
            forms.push(mv);
            return forms;
        }
        forms.retain(|form| self.is_allowed(form));
        forms
    }
}
