//! Describes a game to XBoard, and knows where that description falls short.

mod betza;
mod pictures;

use crate::board::{Color, Kind, Piece, Square};
use crate::engine::Game;
use crate::game::Move;
use crate::variant::xbetza::{self, Ends, Range, Route};
use crate::variant::{Castling, Variant};

/// The XBoard flags that switch off each of its own checks.
const NO_LEGALITY_TEST: &str = "-testLegality false";
const NO_CLAIM_TEST: &str = "-testClaims false";
const NO_MOVE_COUNT: &str = "-ruleMoves 0";
const NO_REPETITION_COUNT: &str = "-repeatsToDraw 0";
pub const ALL_CHECKS_OFF: [&str; 4] =
    [NO_LEGALITY_TEST, NO_CLAIM_TEST, NO_MOVE_COUNT, NO_REPETITION_COUNT];

/// The game of XBoard's own whose rules fill in what `piece` lines cannot say.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parent {
    Fairy,
    /// Stalemate and baring win.
    Shatranj,
    /// Passing is allowed.
    Lion,
    /// Passing is allowed, and its own pawn promotes on the last three ranks.
    Elven,
}

pub struct Setup {
    parent: Parent,
    /// The kind that XBoard takes for a pawn, which it promotes and lets capture en passant.
    pawn: Option<Kind>,
    /// XBoard is not told which piece is royal, as it would see checks that do not count,
    /// or castle on every long sideways move.
    hides_king: bool,
    /// Each kind's moves in XBoard's dialect.
    moves: Vec<betza::Translation>,
    /// XBoard's FENs have no castling rights in this game.
    pub loses_rights: bool,
    /// XBoard reads a move from a rank called 16 as a pass.
    pub needs_rank_offset: bool,
    /// The flags for those of XBoard's checks that would go wrong.
    pub unfit_checks: Vec<&'static str>,
}

impl Setup {
    pub fn new(variant: &Variant) -> Setup {
        let rules = &variant.rules;
        let pawn = variant.kinds().find(|&kind| suits_xboards_pawn(variant, kind));
        let hides_king = rules.king_capture || leaps_sideways(variant, variant.royal);
        let bares_like_shatranj =
            variant.kinds().all(|kind| kind == variant.royal || rules.baring.has(kind));
        let parent = if pawn.is_some_and(|pawn| is_elven_pawn(variant, pawn)) {
            Parent::Elven
        } else if rules.passing || rules.dice.is_some() {
            Parent::Lion
        } else if rules.stalemate_loses && bares_like_shatranj {
            Parent::Shatranj
        } else {
            Parent::Fairy
        };
        let translations: Vec<_> =
            variant.kinds().map(|kind| betza::translate(variant, kind)).collect();
        let knows_every_move = translations.iter().all(|translation| translation.is_exact);
        let mut setup = Setup {
            parent,
            pawn,
            hides_king,
            moves: translations,
            loses_rights: hides_king || parent == Parent::Shatranj,
            needs_rank_offset: variant.geometry.ranks == 16,
            unfit_checks: Vec::new(),
        };
        setup.unfit_checks = setup.find_unfit_checks(variant, knows_every_move);
        setup
    }

    fn find_unfit_checks(&self, variant: &Variant, knows_every_move: bool) -> Vec<&'static str> {
        let (rules, promotion) = (&variant.rules, &variant.promotion);
        let mut others = variant.kinds().filter(|&kind| Some(kind) != self.pawn);
        let acts_as_pawn = |kind| {
            let uses_trails = |route: &Route| {
                route.ends.has(Ends::EN_PASSANT) || route.legs.iter().any(|leg| leg.leaves_trail)
            };
            !variant.promotes_to(kind).is_empty() || routes(variant, kind).iter().any(uses_trails)
        };
        let knows_pawns = !others.clone().any(acts_as_pawn)
            && (self.pawn.is_none() || promotion.zone == 1 || self.parent == Parent::Elven);
        let has_other_wins =
            (rules.stalemate_loses || !rules.baring.is_empty()) && self.parent != Parent::Shatranj;
        let may_pass = rules.passing || rules.dice.is_some();
        let knows_endings = self.hides_king || !has_other_wins && !may_pass;
        let counts_moves = rules.draw_moves.is_some_and(|moves| moves <= 50)
            && !others.any(|kind| variant.is_pawn(kind));
        let checks = [
            (NO_LEGALITY_TEST, knows_every_move && knows_pawns && knows_endings),
            // XBoard turns a win by a lone king into a draw.
            (NO_CLAIM_TEST, self.hides_king || !rules.stalemate_loses || !rules.baring.is_empty()),
            (NO_MOVE_COUNT, counts_moves),
            (NO_REPETITION_COUNT, rules.repetitions.is_some_and(|times| times <= 6)),
        ];
        checks.into_iter().filter(|(_, fits)| !fits).map(|(flag, _)| flag).collect()
    }

    /// The `setup` line and the `piece` lines. With its checks off, XBoard need not know every move.
    pub fn lines(&self, start: &Game, checks_are_off: bool) -> Vec<String> {
        let (variant, fen) = (start.variant(), start.fen());
        let table = pictures::table(variant, self.pawn, self.hides_king);
        let (files, ranks) = (variant.geometry.files, variant.geometry.ranks);
        let parent = match self.parent {
            Parent::Fairy => "fairy",
            Parent::Shatranj => "shatranj",
            Parent::Lion => "lion",
            Parent::Elven => "elven",
        };
        // XBoard knows neither a stock for promotions nor our letters for other rights.
        let board = start.placement().to_fen(&variant.geometry, |piece| variant.letter(piece));
        let rights = fen.split(' ').nth(2).unwrap_or_default();
        let rights: String = rights.chars().take_while(|&c| "KQkq".contains(c)).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let setup = format!("setup ({table}) {files}x{ranks}+0_{parent} {board} w {rights} - 0 1");
        let pieces = self.described_pieces(variant, checks_are_off);
        let pieces = pieces.map(|(letter, moves)| format!("piece {letter}& {moves}"));
        std::iter::once(setup).chain(pieces).collect()
    }

    /// The letter and moves of each piece that XBoard is told about.
    pub fn described_pieces(
        &self,
        variant: &Variant,
        is_abridged: bool,
    ) -> impl Iterator<Item = (char, String)> {
        // A pawn with a `piece` line promotes only on the last rank.
        let undescribed = self.pawn.filter(|_| self.parent == Parent::Elven);
        let mut moves = self.moves.clone();
        if is_abridged {
            betza::shorten_for_saving(&mut moves);
        }
        let described =
            variant.kinds().zip(moves).filter(move |(kind, _)| Some(*kind) != undescribed);
        described.map(|(kind, moves)| (variant.piece(kind).letter, moves.text()))
    }

    /// The square of the castling partner or en passant victim, if XBoard would not find it.
    pub fn detour(&self, game: &Game, chosen: Move) -> Option<Square> {
        let (variant, geometry) = (game.variant(), &game.variant().geometry);
        let kind_on = |square| game.placement()[square].map(Piece::kind);
        if let Some(Castling { king_from, king_to, partner_from, partner_to, .. }) =
            game.castling(chosen)
        {
            let is_ordinary = !self.hides_king
                && kind_on(king_from) == Some(variant.royal)
                && geometry.distance(king_from, king_to) > 1
                && partner_from != partner_to
                && (1..i32::from(geometry.files) - 1).contains(&geometry.file(king_from));
            return (!is_ordinary).then_some(partner_from);
        }
        if !chosen.is_en_passant() {
            return None;
        }
        let (side, mut after) = (game.side_to_move(), game.clone());
        after.play(chosen);
        let is_gone =
            |&square: &Square| square != chosen.from() && after.placement()[square].is_none();
        let victim = game.placement().pieces().map(|(square, _)| square).find(is_gone)?;
        let is_ordinary = [chosen.from(), victim].map(kind_on) == [self.pawn; 2]
            && geometry.rank(victim) == geometry.rank(chosen.from())
            && (geometry.rank(victim) >= i32::from(geometry.ranks / 2)) == (side == Color::White);
        (!is_ordinary).then_some(victim)
    }
}

fn routes(variant: &Variant, kind: Kind) -> &[Route] {
    &variant.piece(kind).movement.routes
}

/// Whether a kind has just these moves, castling aside.
fn moves_as(variant: &Variant, kind: Kind, betza: &str) -> bool {
    let model = xbetza::parse(betza, variant.geometry.files, variant.geometry.ranks);
    model.is_ok_and(|model| model.routes == routes(variant, kind))
}

/// XBoard promotes its pawn on the last rank unasked, and takes any diagonal move of it
/// to an empty square for en passant.
fn suits_xboards_pawn(variant: &Variant, kind: Kind) -> bool {
    let is_pawn_move = |route: &Route| match route.legs[..] {
        [leg] if route.ends == Ends::MOVE => leg.step.0 == 0 && leg.step.1 > 0,
        [leg] => !route.ends.has(Ends::MOVE) && leg.step.1 == 1 && leg.range == Range::ONCE,
        _ => false,
    };
    let must_promote_at_last = variant.promotion.upgrades.is_empty()
        && variant
            .promotion
            .choices
            .iter()
            .all(|choice| choice.kind != kind || choice.not_on_last_rank);
    !variant.promotes_to(kind).is_empty()
        && must_promote_at_last
        && routes(variant, kind).iter().all(is_pawn_move)
}

fn is_elven_pawn(variant: &Variant, kind: Kind) -> bool {
    let (geometry, promotion) = (&variant.geometry, &variant.promotion);
    // It steps twice from these ranks only.
    let home = 1..i32::from(geometry.ranks / 2) - 2;
    let mut starts = variant.start.pieces().filter(|(_, piece)| piece.kind() == kind);
    promotion.zone == 3
        && promotion.choices.iter().all(|choice| choice.kind != kind)
        && moves_as(variant, kind, "ifmnDfmWfceF")
        && starts
            .all(|(square, piece)| home.contains(&geometry.relative_rank(piece.color(), square)))
}

fn leaps_sideways(variant: &Variant, kind: Kind) -> bool {
    routes(variant, kind).iter().any(|route| match route.legs[..] {
        [leg] => {
            leg.step.1 == 0 && (leg.step.0.abs() > 1 || leg.range != Range::ONCE || leg.wraps_files)
        }
        _ => true,
    })
}
