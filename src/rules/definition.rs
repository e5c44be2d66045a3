//! A game as it was written, in no format's terms. Every reader produces one.

use super::shuffle::Shuffle;
use super::xbetza::{Movement, Route};
use super::{
    Blast, BlastZone, CaptureEffect, CaptureLimits, CastlingGoals, CastlingRule, Chasing,
    CheckRules, Counting, DropLimits, Drops, Extinction, Flag, Morph, Passing, Petrifying,
    PieceRegions, Placement, Problem, Promotion, PseudoRoyals, Results, Setup, SeveralRoyals, Wdl,
};
use crate::board::{Color, Geometry, Kind, KindSet, Letter, Piece};

pub const DIE_FACES: usize = 6;

#[derive(Clone, Debug)]
pub struct Definition {
    /// One word, fit for the protocols.
    pub name: String,
    /// The name as people write it.
    pub title: String,
    /// The built-in name or file that it was read from, for messages.
    pub source: String,
    /// XBoard's name for the game, if XBoard knows these very rules.
    pub xboard_name: Option<String>,
    /// Its network or weights. A reader gives the path as it is written.
    pub eval_file: Option<std::path::PathBuf>,
    pub geometry: Geometry,
    /// Indexed by [`Kind`].
    pub pieces: Vec<PieceType>,
    /// The king, which may not be left in check. A side that starts without one never has one.
    pub royal: Option<Kind>,
    /// Further kinds that were written as royal. In valid rules none of them is in play.
    pub other_royals: KindSet,
    /// In place of the king.
    pub several_royals: Option<SeveralRoyals>,
    /// A mated king may swap places with one of these, by its moves that land on a friend.
    pub successors: KindSet,
    pub pseudo_royals: Option<PseudoRoyals>,
    /// With the start array as written.
    pub start: Setup,
    pub shuffle: Option<Shuffle>,
    /// Left and right in a castling move are White's for both sides.
    pub castle_flip: bool,
    /// Castling from any array, in place of the pieces' own castling moves.
    pub castling_rule: Option<CastlingRule>,
    pub castling_goals: CastlingGoals,
    /// FEN's castling field lists the files of the unmoved pieces on each side's first rank.
    pub lists_unmoved_files: bool,
    /// Such a piece's first move may bring a piece from the hand onto the square that it leaves.
    pub gating: bool,
    pub promotion: Promotion,
    pub drops: Option<Drops>,
    pub blast: Option<Blast>,
    pub blast_zone: Option<BlastZone>,
    /// The kind that stands for a closed square, in a game with the duck or petrifying.
    pub wall: Option<Kind>,
    /// Each move ends by putting the one wall on another empty square.
    pub has_duck: bool,
    pub petrifying: Option<Petrifying>,
    pub capture_limits: CaptureLimits,
    /// These cannot capture their own type.
    pub mutually_immune: KindSet,
    /// If any capture is legal, only captures are.
    pub must_capture: bool,
    pub checks: CheckRules,
    pub extinction: Option<Extinction>,
    pub flag: Option<Flag>,
    pub results: Results,
    pub chasing: Option<Chasing>,
    pub counting: Option<Counting>,
    /// A side with none of these loses, unless it at once bares the other too.
    pub baring: KindSet,
    /// This many moves each without a reset of the halfmove clock draw.
    pub draw_moves: Option<u32>,
    /// Captures and drops reset the halfmove clock, and so does any move of a pawn. If this is set,
    /// promotions do instead of pawn moves, and by colour any move of these that cannot be retraced.
    pub clock_resetters: Option<[KindSet; 2]>,
    /// A position that occurs this often ends the game.
    pub repetitions: Option<u32>,
    /// The king may make its first-move leaps out of check.
    pub leap_in_check: bool,
    /// Such a leap needs a shortest way to its target over squares that are not attacked.
    pub leap_needs_safe_way: bool,
    /// The king loses those leaps when one of these enemies moves onto its rank or file.
    pub leap_cancellers: KindSet,
    /// There is no check, and capturing the king wins.
    pub king_capture: bool,
    /// By colour.
    pub passing: [Passing; 2],
    /// The kinds that each face of the die, from 1, lets move.
    pub dice: Option<[KindSet; DIE_FACES]>,
}

#[derive(Clone, Debug, Default)]
pub struct PieceType {
    pub name: String,
    /// The id in the definition, which may be long or shared.
    pub id: String,
    /// The capital that stands for it in SAN, and in FEN unless it has turned over. Kinds with one
    /// letter are one type to the rules that count pieces.
    pub letter: Letter,
    /// Another capital that is read as the same, as xiangqi's `H` for `N`.
    pub second_letter: Option<Letter>,
    /// It is the other face of this kind, and FEN writes it as `+` and that kind's letter.
    pub turned_from: Option<Kind>,
    /// The definition's name for its picture; may be empty.
    pub image: String,
    pub betza: String,
    pub movement: Movement,
    pub regions: PieceRegions,
    /// A promotion may give its type only to a side that has fewer on the board.
    pub promotion_limit: Option<u8>,
    pub drop_limits: DropLimits,
    pub morphs: Vec<Morph>,
    /// Its row of the capture matrix, by victim. `None` stands for an empty square.
    pub capture_effects: Vec<(Option<Kind>, CaptureEffect)>,
    /// What it counts for where points break ties.
    pub points: u8,
    /// How many each side holds at the start, as a stock for promotions.
    pub hand: [u8; 2],
    /// Its line in the definition.
    pub line: usize,
}

impl PieceType {
    /// A message about this piece, at its line.
    pub fn problem(&self, what: impl std::fmt::Display) -> Problem {
        Problem::new(self.line, format!("{}: {what}", self.name))
    }

    /// Its routes, and those that it has only in some region.
    pub fn all_routes(&self) -> impl Iterator<Item = &Route> + Clone {
        let in_zones = self.regions.zone_moves.iter().flat_map(|zone| &zone.movement.routes);
        self.movement.routes.iter().chain(in_zones)
    }
}

impl Definition {
    /// An empty board with no king and no rule switched on, for a reader to fill in.
    pub fn new(geometry: Geometry, pieces: Vec<PieceType>) -> Definition {
        Definition {
            name: String::new(),
            title: String::new(),
            source: String::new(),
            xboard_name: None,
            eval_file: None,
            geometry,
            pieces,
            royal: None,
            other_royals: KindSet::EMPTY,
            several_royals: None,
            successors: KindSet::EMPTY,
            pseudo_royals: None,
            start: Setup::new(Placement::EMPTY),
            shuffle: None,
            castle_flip: false,
            castling_rule: None,
            castling_goals: CastlingGoals::default(),
            lists_unmoved_files: false,
            gating: false,
            promotion: Promotion::default(),
            drops: None,
            blast: None,
            blast_zone: None,
            wall: None,
            has_duck: false,
            petrifying: None,
            capture_limits: CaptureLimits::default(),
            mutually_immune: KindSet::EMPTY,
            must_capture: false,
            checks: CheckRules::default(),
            extinction: None,
            flag: None,
            results: Results::default(),
            chasing: None,
            counting: None,
            baring: KindSet::EMPTY,
            draw_moves: None,
            clock_resetters: None,
            repetitions: None,
            leap_in_check: false,
            leap_needs_safe_way: false,
            leap_cancellers: KindSet::EMPTY,
            king_capture: false,
            passing: [Passing::Never; 2],
            dice: None,
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    pub fn piece(&self, kind: Kind) -> &PieceType {
        &self.pieces[kind.index()]
    }

    #[inline(always)]
    pub fn is_royal(&self, kind: Kind) -> bool {
        self.royal == Some(kind)
    }

    /// Whether a kind has [side routes](Movement::side_routes) or imitates.
    pub fn has_side_moves(&self, kind: Kind) -> bool {
        let movement = &self.piece(kind).movement;
        !movement.side_routes.is_empty() || !movement.imitations.is_empty()
    }

    /// Whether a side plays with a king.
    pub fn has_king(&self, color: Color) -> bool {
        self.royal.map(|royal| Piece::new(color, royal)).is_some_and(|king| {
            self.start.board.squares_of(king).next().is_some()
                || self.start.hands.iter().flatten().any(|&held| held == king)
        })
    }

    /// The kind with this letter, in either case. One that has not turned over comes first.
    pub fn kind_of(&self, letter: impl Into<Letter>) -> Option<Kind> {
        let letter = letter.into().to_ascii_uppercase();
        let named = self.kinds().filter(|&kind| {
            self.piece(kind).letter == letter || self.piece(kind).second_letter == Some(letter)
        });
        named.min_by_key(|&kind| {
            (self.piece(kind).letter != letter, self.piece(kind).turned_from.is_some())
        })
    }

    /// The kinds that count as one type with this one: a gold general and all that turn into one.
    pub fn same_type(&self, kind: Kind) -> KindSet {
        self.kinds().filter(|&other| self.piece(other).letter == self.piece(kind).letter).collect()
    }

    /// The letter of the piece's type: a capital for White.
    pub fn letter(&self, piece: Piece) -> Letter {
        self.piece(piece.kind()).letter.of_color(piece.color())
    }

    /// Whether `'` or `!` may be part of a piece's letter.
    pub fn has_marked_letters(&self) -> bool {
        self.pieces.iter().any(|piece| piece.letter.mark().is_some())
    }

    /// The piece as FEN writes it, which tells every kind apart: `P`, `g`, `+P`.
    pub fn symbol(&self, piece: Piece) -> String {
        match self.piece(piece.kind()).turned_from {
            Some(origin) => format!("+{}", self.letter(Piece::new(piece.color(), origin))),
            None => self.letter(piece).into(),
        }
    }

    /// A pawn is a piece that goes forward and never back.
    pub fn is_pawn(&self, kind: Kind) -> bool {
        let piece = self.piece(kind);
        let mut legs = piece.all_routes().chain(&piece.movement.side_routes).flat_map(|r| &r.legs);
        !self.royal_kinds().has(kind)
            && !piece.movement.involves_others()
            && legs.clone().any(|leg| leg.step.1 > 0)
            && legs.all(|leg| leg.step.1 >= 0 && !leg.wraps_ranks)
    }

    #[inline(always)]
    pub fn stalemate_loses(&self) -> bool {
        self.results.stalemate == Wdl::Loss && !self.results.stalemate_by_count
    }

    /// Whether both sides may pass at will.
    pub fn passes_at_will(&self) -> bool {
        self.passing == [Passing::AtWill; 2]
    }

    /// Whether a game can end at once, with moves still on the board.
    pub fn has_goals(&self) -> bool {
        self.extinction.is_some()
            || self.flag.is_some()
            || self.checks.to_win.is_some()
            || self.results.two_passes_end
            || self.checks.bikjang
            || self.castling_goals.can_win()
            || self.several_royals.is_some()
    }

    /// The kinds of the start position, and those that promotion can bring onto the board.
    pub fn kinds_in_play(&self) -> KindSet {
        let held = self.start.hands.iter().flatten().copied().filter(|_| self.drops.is_some());
        let placed = self.start.board.pieces().map(|(_, piece)| piece);
        let mut kinds: KindSet = placed.chain(held).map(Piece::kind).collect();
        loop {
            let captured = kinds.filter(|_| self.captures_to_hand());
            let in_hand = captured.map(|k| self.kind_in_hand(Piece::new(Color::White, k), false));
            let promoted = kinds.flat_map(|k| self.obtainable_by(k).union(self.morphs_to(k)));
            let more = kinds.chain(promoted).chain(in_hand).collect();
            if std::mem::replace(&mut kinds, more) == more {
                return kinds;
            }
        }
    }
}
