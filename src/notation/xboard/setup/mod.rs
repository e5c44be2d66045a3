//! Describes a game to XBoard, and knows where that description falls short.

mod betza;
mod checks;
mod parent;
mod pictures;

pub use checks::ALL_CHECKS_OFF;

use super::moves::second_square;
use super::{legs, native};
use crate::board::{Color, Kind, Piece, Square};
use crate::game::{Extra, Game, Move};
use crate::rules::xbetza::{self, Ends, Range, Route};
use crate::rules::{Castling, Rules};
use parent::Parent;
use pictures::PictureTable;

/// The letter that makes a piece look like the king, in a game that has none.
const KINGS_LETTER: char = 'K';

/// XBoard takes moves of up to three legs.
const MOST_STOPS: usize = 2;

pub struct XBoardSetup {
    /// The game is one of XBoard's own, and is not described.
    is_native: bool,
    parent: Parent,
    pictures: PictureTable,
    /// The kind in each place of a hand.
    holdings: Vec<Kind>,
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

impl XBoardSetup {
    pub fn new(rules: &Rules) -> XBoardSetup {
        let is_native = rules.xboard_name.is_some();
        let pawn = rules.kinds().find(|&kind| suits_xboards_pawn(rules, kind));
        let king = rules.royal.or_else(|| rules.kind_of(KINGS_LETTER));
        // XBoard's hands have no place for its king.
        let may_be_held = rules.drops.is_some()
            && (rules.royal.is_none()
                || rules.start.hands.iter().flatten().any(|held| Some(held.kind()) == king));
        let hides_king = !is_native
            && (rules.king_capture
                || may_be_held
                || king.is_some_and(|k| leaps_sideways(rules, k)));
        let parent = Parent::of(rules, pawn);
        let pictures = PictureTable::new(rules, parent, pawn, king, hides_king);
        let own_holdings = native::holdings(rules).chars().filter_map(|c| rules.kind_of(c));
        let mut setup = XBoardSetup {
            is_native,
            parent,
            holdings: if is_native { own_holdings.collect() } else { pictures.holdings(rules) },
            pictures,
            pawn,
            hides_king,
            moves: rules.kinds().map(|kind| betza::translate(rules, kind)).collect(),
            loses_rights: hides_king || [Parent::Shatranj, Parent::Chu].contains(&parent),
            needs_rank_offset: needs_rank_offset(rules),
            unfit_checks: Vec::new(),
        };
        setup.unfit_checks = setup.find_unfit_checks(rules);
        setup
    }

    /// The number of places in a hand. XBoard adds dead ranks to make room for them, and with ten
    /// in all it would count them from 0.
    fn hand_size(&self, rules: &Rules) -> usize {
        let count = self.holdings.len();
        count + usize::from(count == 10 && rules.geometry.ranks < 10)
    }

    /// The piece in hand on a square beside the board, whose file and rank count from the board's 0.
    pub fn held_at(&self, rules: &Rules, file: i32, rank: i32) -> Option<Piece> {
        let height = i32::from(rules.geometry.ranks).max(self.hand_size(rules) as i32);
        let (color, place) = match file {
            -2 => (Color::Black, height - 1 - rank),
            _ if file == i32::from(rules.geometry.files) + 1 => (Color::White, rank),
            _ => return None,
        };
        Some(Piece::new(color, *self.holdings.get(usize::try_from(place).ok()?)?))
    }

    /// How XBoard must be told that a piece turns over, or back. Outside shogi `+` is a check.
    pub fn turning_suffix(&self) -> &'static str {
        if self.parent == Parent::Chu { "+" } else { "=+" }
    }

    /// The `setup` line and the `piece` lines. With its checks off, XBoard need not know every move.
    pub fn lines(&self, start: &Game, checks_are_off: bool) -> Vec<String> {
        let (rules, fen) = (start.rules(), start.fen());
        let (table, parent) = (self.pictures.text(rules), self.parent.name());
        let (files, ranks, hand) =
            (rules.geometry.files, rules.geometry.ranks, self.hand_size(rules));
        // XBoard knows neither a stock for promotions nor our letters for other rights.
        let board = match rules.drops {
            Some(_) => fen.split(' ').next().unwrap_or_default().replace("[]", "[-]"),
            None => crate::notation::fen::write_board(start.placement(), rules),
        };
        let rights = fen.split(' ').nth(2).unwrap_or_default();
        let rights: String = rights
            .chars()
            .take_while(|&c| {
                "KQkq".contains(c)
                    || (rules.is_chess960() || self.parent == Parent::Seirawan)
                        && c.is_ascii_alphabetic()
            })
            .collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let setup =
            format!("setup ({table}) {files}x{ranks}+{hand}_{parent} {board} w {rights} - 0 1");
        let pieces = self.described_pieces(rules, checks_are_off);
        let pieces = pieces.map(|(letter, moves)| format!("piece {letter}& {moves}"));
        std::iter::once(setup).chain(pieces).collect()
    }

    /// The letter and moves of each piece that XBoard is told about.
    pub fn described_pieces(
        &self,
        rules: &Rules,
        is_abridged: bool,
    ) -> impl Iterator<Item = (String, String)> {
        // A pawn with a `piece` line promotes only on the last rank.
        let undescribed = self.pawn.filter(|_| self.parent == Parent::Elven);
        let mut moves = self.moves.clone();
        if is_abridged {
            betza::shorten_for_saving(&mut moves);
        }
        let shown = self.pictures.kinds();
        let is_described = move |kind| Some(kind) != undescribed && shown.has(kind);
        let described = rules.kinds().zip(moves).filter(move |&(kind, _)| is_described(kind));
        described.map(|(kind, moves)| (rules.symbol(Piece::new(Color::White, kind)), moves.text()))
    }

    /// Whether XBoard, told this name, plays the game itself as one board of two on a chess server.
    pub fn is_servers_game(&self, rules: &Rules, name: &str) -> bool {
        name == self.parent.name() && rules.drops.as_ref().is_some_and(|drops| drops.two_boards)
    }

    /// Whether XBoard's board can follow a move.
    pub fn can_show(&self, game: &Game, mv: Move) -> bool {
        let own = game.placement()[mv.to()].map(Piece::color) == Some(game.side_to_move());
        match game.extra(mv) {
            Some(Extra::Gate { .. }) => self.parent == Parent::Seirawan,
            Some(Extra::Side(effect)) => {
                effect.unloads_on.is_none()
                    && (!own || mv.from() == mv.to())
                    && legs::captures_on_the_way(game, mv).len() <= MOST_STOPS
            }
            _ => mv.dropped().is_none_or(|kind| game.rules().piece(kind).turned_from.is_none()),
        }
    }

    /// The square that a player clicks first. To gate on the partner's square, that takes the king.
    pub fn origin(&self, game: &Game, mv: Move) -> Square {
        match game.extra(mv) {
            Some(Extra::Gate { square, .. }) => square,
            _ => mv.from(),
        }
    }

    /// The squares that a player clicks on the way, and that a move must name for XBoard to follow it.
    pub fn stops(&self, game: &Game, mv: Move) -> Vec<Square> {
        let mut stops = legs::captures_on_the_way(game, mv);
        stops.extend(self.detour(game, mv));
        if stops.is_empty() && mv.promotion().is_some() && mv.from() == mv.to() {
            stops.extend(turning_point(game, mv.from()));
        }
        stops
    }

    /// The square that a player clicks last to make a move.
    pub fn target(&self, game: &Game, mv: Move) -> Square {
        if self.origin(game, mv) != mv.from() {
            return mv.from();
        }
        let castling = game.castling(mv).filter(|castling| self.king_takes_rook(game, castling));
        castling.map_or(mv.to(), |castling| castling.partner_from)
    }

    /// In any game XBoard castles as in Chess960 when its king takes its own rook.
    fn king_takes_rook(&self, game: &Game, castling: &Castling) -> bool {
        let (rules, geometry) = (game.rules(), &game.rules().geometry);
        let kind_on = |square| game.placement()[square].map(Piece::kind);
        let file = if castling.is_kingside() { i32::from(geometry.files) - 2 } else { 2 };
        let is_understood = geometry.file(castling.king_to) == file
            && geometry.relative_rank(castling.color, castling.king_to) == 0
            && kind_on(castling.king_from) == self.pictures.king
            && kind_on(castling.partner_from) == self.pictures.rook();
        rules.is_chess960() && (self.is_native || is_understood)
    }

    /// The square of the castling partner or en passant victim, if XBoard would not find it.
    fn detour(&self, game: &Game, mv: Move) -> Option<Square> {
        let (rules, geometry) = (game.rules(), &game.rules().geometry);
        let kind_on = |square| game.placement()[square].map(Piece::kind);
        if self.is_native {
            return None;
        }
        if let Some(castling) = game.castling(mv) {
            let Castling { king_from, king_to, partner_from, partner_to, .. } = castling;
            if rules.is_chess960() {
                return (!self.king_takes_rook(game, &castling)).then_some(partner_from);
            }
            let is_ordinary = kind_on(king_from) == self.pictures.king
                && geometry.distance(king_from, king_to) > 1
                && castling.is_kingside() == (king_to > king_from)
                && partner_from != partner_to
                && (1..i32::from(geometry.files) - 1).contains(&geometry.file(king_from));
            return (!is_ordinary).then_some(partner_from);
        }
        let (side, victim) = (game.side_to_move(), second_square(game, mv)?);
        let is_ordinary = [mv.from(), victim].map(kind_on) == [self.pawn; 2]
            && geometry.rank(victim) == geometry.rank(mv.from())
            && (geometry.rank(victim) >= i32::from(geometry.ranks / 2)) == (side == Color::White);
        (!is_ordinary).then_some(victim)
    }
}

/// To XBoard a piece stays put only by going out and back. This is the nearest empty square that
/// is no target of the piece's own.
fn turning_point(game: &Game, square: Square) -> Option<Square> {
    let (geometry, moves) = (&game.rules().geometry, game.legal_moves(None));
    let is_target = |to| moves.iter().any(|mv| (mv.from(), mv.to()) == (square, to));
    let is_free =
        |&to: &Square| game.placement()[to].is_none() && !geometry.is_hole(to) && !is_target(to);
    geometry.squares().filter(is_free).min_by_key(|&to| geometry.distance(square, to))
}

pub(super) fn needs_rank_offset(rules: &Rules) -> bool {
    rules.geometry.ranks == 16
}

fn routes(rules: &Rules, kind: Kind) -> &[Route] {
    &rules.piece(kind).movement.routes
}

/// Whether a kind has just these moves, castling aside.
fn moves_as(rules: &Rules, kind: Kind, betza: &str) -> bool {
    let model = xbetza::parse(betza, rules.geometry.files, rules.geometry.ranks);
    model.is_ok_and(|model| model.routes == routes(rules, kind))
}

/// XBoard promotes its pawn on the last rank unasked, and takes any diagonal move of it
/// to an empty square for en passant.
fn suits_xboards_pawn(rules: &Rules, kind: Kind) -> bool {
    let is_pawn_move = |route: &Route| match route.legs[..] {
        [leg] if route.ends == Ends::MOVE => leg.step.0 == 0 && leg.step.1 > 0,
        [leg] => !route.ends.has(Ends::MOVE) && leg.step.1 == 1 && leg.range == Range::ONCE,
        _ => false,
    };
    let (promotion, piece) = (&rules.promotion, rules.piece(kind));
    let is_zone = |square| {
        let is_last = |color: Color| rules.geometry.relative_rank(!color, square) == 0;
        let promotes = |color| rules.in_promotion_zone(Piece::new(color, kind), square);
        Color::BOTH.into_iter().all(|color| !is_last(color) || promotes(color))
    };
    let must_promote_at_last = promotion.upgrades.is_empty()
        && (!promotion.is_optional || promotion.bans_dead_ends)
        && (piece.regions.promotion.is_none() || rules.geometry.squares().all(is_zone))
        && promotion.choices.iter().all(|choice| choice.kind != kind || choice.not_on_last_rank);
    // Where pieces turn over, XBoard asks of its pawn only whether it does.
    let turns_over = !rules.has_demotion() && rules.turned_over(kind).is_some();
    !rules.promotes_to(kind).is_empty()
        && (must_promote_at_last || turns_over)
        && piece.all_routes().all(is_pawn_move)
}

fn leaps_sideways(rules: &Rules, kind: Kind) -> bool {
    routes(rules, kind).iter().any(|route| match route.legs[..] {
        [leg] => {
            leg.step.1 == 0 && (leg.step.0.abs() > 1 || leg.range != Range::ONCE || leg.wraps_files)
        }
        _ => true,
    })
}
