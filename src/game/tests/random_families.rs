//! Switches random rule families on in a definition, with random settings.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::board::{Color, Kind, KindSet, Piece, U256};
use crate::rules::*;

pub(super) type Family = fn(&mut Mixer);

/// In an order in which each sees what it depends on.
pub const FAMILIES: [(&str, Family); 15] = [
    ("chess960", chess960),
    ("turning over", turning_over),
    ("choices and limits", choices_and_limits),
    ("zones", zones),
    ("regions", regions),
    ("drops", drops),
    ("extinction", extinction),
    ("pseudo-royals", pseudo_royals),
    ("blasts", blasts),
    ("atomic", atomic),
    ("flag", flag),
    ("check rules", check_rules),
    ("forced capture", |mixer| mixer.game.must_capture = true),
    ("passing", passing),
    ("results", results),
];

pub struct Mixer<'a> {
    pub game: Definition,
    pub rng: &'a mut SmallRng,
}

impl Mixer<'_> {
    pub(super) fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub(super) fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(self.rng).unwrap()
    }

    pub(super) fn kind(&mut self) -> Kind {
        Kind(self.rng.random_range(0..self.game.pieces.len() as u8))
    }

    /// Whole types, as the readers give them.
    pub(super) fn kinds(&mut self, share: f64) -> KindSet {
        let picked: KindSet = self.game.kinds().filter(|_| self.rng.random_bool(share)).collect();
        picked.flat_map(|kind| self.game.same_type(kind)).collect()
    }

    pub(super) fn squares(&mut self, share: f64) -> [U256; 2] {
        let geometry = self.game.geometry;
        let mut draw = || geometry.squares().filter(|_| self.rng.random_bool(share)).collect();
        [draw(), draw()].map(|squares: Vec<_>| crate::board::Bitboard::from_squares(squares))
    }

    fn result(&mut self) -> Wdl {
        self.one_of(&[Wdl::Win, Wdl::Draw, Wdl::Loss])
    }

    /// Makes the king an ordinary piece, and returns its kind.
    pub(super) fn depose(&mut self) -> Kind {
        self.game.royal = None;
        self.game.kind_of('K').unwrap()
    }
}

pub(super) fn chess960(mixer: &mut Mixer) {
    let (files, partners) = (mixer.game.geometry.files, mixer.kinds(0.8));
    let king = mixer.game.kind_of('K').unwrap();
    let start = mixer.game.start.board.squares_of(Piece::new(Color::White, king)).next();
    mixer.game.pieces.iter_mut().for_each(|piece| piece.movement.castling.clear());
    mixer.game.castling_rule = Some(CastlingRule {
        kings: [KindSet::EMPTY.with(king); 2],
        partners: [partners.without(king); 2],
        rank: 0,
        kingside_file: mixer.rng.random_range(files / 2..files),
        queenside_file: mixer.rng.random_range(0..files / 2),
        king_file: start.map_or(0, |start| mixer.game.geometry.file(start) as u8),
        kingside_partner_file: files - 1,
        queenside_partner_file: 0,
        is_chess960: mixer.chance(0.5),
    });
}

fn turning_over(mixer: &mut Mixer) {
    let (natives, demotes) = (mixer.game.kinds(), mixer.chance(0.3));
    let others: Vec<Kind> = natives.filter(|&kind| !mixer.game.is_royal(kind)).collect();
    mixer.game.promotion.upgrades.clear();
    for &kind in &others {
        let (model, face) = (mixer.one_of(&others), Kind(mixer.game.pieces.len() as u8));
        if model != kind && mixer.chance(0.7) {
            let model = mixer.game.piece(model).clone();
            mixer.game.pieces.push(PieceType { turned_from: Some(kind), hand: [0; 2], ..model });
            mixer.game.promotion.upgrades.push((kind, face));
            mixer.game.promotion.upgrades.extend(demotes.then_some((face, kind)));
        }
    }
    let [inside, on_capture] = [0.8, 0.2].map(|probability| mixer.chance(probability));
    let (forced, as_pawns) = (mixer.kinds(0.3), mixer.kinds(0.2));
    let promotion = &mut mixer.game.promotion;
    (promotion.upgrades_inside, promotion.upgrades_need_capture) = (inside, on_capture);
    (promotion.forced_upgrades, promotion.pawn_upgrades) = (forced, as_pawns);
    promotion.promoters =
        promotion.upgrades.iter().map(|pair| pair.0).chain(promotion.choosers[0]).collect();
}

fn choices_and_limits(mixer: &mut Mixer) {
    for kind in mixer.kinds(0.5) {
        mixer.game.pieces[kind.index()].promotion_limit = Some(mixer.rng.random_range(1..3));
    }
    for index in 0..mixer.game.promotion.choices.len() {
        mixer.game.promotion.choices[index].sides = [mixer.chance(0.8), mixer.chance(0.8)];
    }
    mixer.game.promotion.is_optional = mixer.chance(0.4);
    // The plain generator sees dead ends on an empty board, where a hopper has no move.
    let routes = mixer.game.pieces.iter().flat_map(|piece| &piece.movement.routes);
    let needs_a_screen =
        |leg: &xbetza::Leg| [leg.start, leg.under].contains(&xbetza::Needs::Occupied);
    let has_hoppers = routes.flat_map(|route| &route.legs).any(needs_a_screen);
    mixer.game.promotion.bans_dead_ends = !has_hoppers;
}

fn zones(mixer: &mut Mixer) {
    let geometry = mixer.game.geometry;
    for kind in
        mixer.kinds(0.5).filter(|&kind| mixer.game.piece(kind).letter != 'K').collect::<Vec<_>>()
    {
        let betza = mixer.one_of(&["fmnnD", "sW", "fmnnH", "cpR", "bF", "N"]);
        let movement = xbetza::parse(betza, geometry.files, geometry.ranks).unwrap();
        let zone_move = ZoneMove {
            from: mixer.squares(0.4),
            to: [U256::ALL; 2],
            betza: betza.into(),
            movement,
        };
        let (en_passant, promotion) = (mixer.squares(0.7), mixer.squares(0.15));
        let has_own_zone = mixer.chance(0.5);
        let regions = &mut mixer.game.pieces[kind.index()].regions;
        regions.zone_moves.push(zone_move);
        (regions.en_passant, regions.promotion) = (en_passant, has_own_zone.then_some(promotion));
    }
    mixer.game.clock_resetters = Some([mixer.kinds(0.4), mixer.kinds(0.4)]);
}

fn regions(mixer: &mut Mixer) {
    for kind in mixer.kinds(0.5) {
        mixer.game.pieces[kind.index()].regions.mobility = mixer.squares(0.75);
    }
    mixer.game.checks.bans_facing = !mixer.game.king_capture && mixer.chance(0.7);
}

pub(super) fn drops(mixer: &mut Mixer) {
    let natives: Vec<Kind> = (mixer.game.kinds())
        .filter(|&kind| mixer.game.piece(kind).turned_from.is_none() && !mixer.game.is_royal(kind))
        .collect();
    let held = (0..mixer.rng.random_range(0..6))
        .map(|_| Piece::new(mixer.one_of(&Color::BOTH), mixer.one_of(&natives)));
    mixer.game.start.hands = Some(held.collect());
    let file_limit = (mixer.one_of(&natives), mixer.rng.random_range(0..3));
    mixer.game.drops = Some(Drops {
        captures_to_hand: mixer.chance(0.8),
        keeps_promotion: mixer.chance(0.2),
        either_face: mixer.chance(0.4),
        bans_checks: mixer.chance(0.2),
        bans_mate_by: mixer.kinds(0.3),
        ..Drops::default()
    });
    mixer.game.pieces[file_limit.0.index()].drop_limits.file =
        mixer.chance(0.5).then_some(file_limit.1);
    mixer.game.promotion.captures_restock = false;
    for kind in mixer.kinds(0.5) {
        mixer.game.pieces[kind.index()].regions.drop = mixer.squares(0.4);
    }
}

fn extinction(mixer: &mut Mixer) {
    if mixer.chance(0.5) {
        mixer.depose();
    } else if let Some(royal) = mixer.game.royal.filter(|_| !mixer.game.king_capture) {
        let king = Piece::new(mixer.one_of(&Color::BOTH), royal);
        let square = mixer.game.start.board.squares_of(king).next().unwrap();
        mixer.game.start.board[square] = None;
    }
    let everything = mixer.game.kinds().collect();
    let groups =
        if mixer.chance(0.5) { vec![everything] } else { vec![mixer.kinds(0.6), everything] };
    mixer.game.extinction = Some(Extinction {
        groups,
        result: mixer.result(),
        at_most: mixer.rng.random_range(0..3),
        opponent_needs: mixer.rng.random_range(0..3),
        allows_reply: mixer.chance(0.3),
    });
}

fn pseudo_royals(mixer: &mut Mixer) {
    let mut types = vec![mixer.kind()];
    if mixer.chance(0.8) {
        types.push(mixer.depose());
    }
    let types = types.into_iter().filter(|&kind| !mixer.game.is_royal(kind));
    let mut groups: Vec<KindSet> = types.map(|kind| mixer.game.same_type(kind)).collect();
    groups.dedup();
    let (at_most, duple_check) = (mixer.one_of(&[1, 1, 2, 99]), mixer.chance(0.4));
    mixer.game.pseudo_royals = Some(PseudoRoyals { groups, at_most, duple_check });
}

fn blasts(mixer: &mut Mixer) {
    let groups = vec![KindSet::EMPTY.with(mixer.depose())];
    if mixer.game.pseudo_royals.is_none() && mixer.chance(0.7) {
        mixer.game.pseudo_royals = Some(PseudoRoyals { groups, at_most: 1, duple_check: false });
    }
    let (sheltered, immune) = (mixer.kinds(0.3), mixer.kinds(0.15));
    mixer.game.blast = Some(Blast { sheltered, immune });
    mixer.game.mutually_immune = mixer.kinds(0.15);
}

/// Blasts in the form that pin masks guard: one pseudo-royal, no immunity and no hoppers.
fn atomic(mixer: &mut Mixer) {
    let (king, geometry) = (mixer.depose(), mixer.game.geometry);
    for kind in mixer.game.kinds().filter(|&kind| !mixer.game.is_pawn(kind)).collect::<Vec<_>>() {
        let betza = mixer.one_of(if kind == king {
            &["K", "K", "KN"]
        } else {
            &["R", "B", "Q", "N", "NN", "afsW"]
        });
        let piece = &mut mixer.game.pieces[kind.index()];
        piece.movement.routes =
            xbetza::parse(betza, geometry.files, geometry.ranks).unwrap().routes;
    }
    let groups = vec![KindSet::EMPTY.with(king)];
    mixer.game.pseudo_royals = Some(PseudoRoyals { groups, at_most: 1, duple_check: false });
    mixer.game.blast =
        Some(Blast { sheltered: mixer.kinds(0.3).without(king), immune: KindSet::EMPTY });
    mixer.game.mutually_immune = KindSet::EMPTY;
}

fn flag(mixer: &mut Mixer) {
    let (geometry, king) =
        (mixer.game.geometry, KindSet::EMPTY.with(mixer.game.kind_of('K').unwrap()));
    let (is_race, depth) = (mixer.chance(0.5), mixer.rng.random_range(2..4));
    let zone =
        |color| geometry.squares_where(|square| geometry.relative_rank(color, square) == depth);
    mixer.game.flag = Some(Flag {
        kinds: if is_race { [king; 2] } else { [mixer.kinds(0.4), mixer.kinds(0.4)] },
        regions: Color::BOTH.map(zone),
        count: if is_race { 1 } else { mixer.rng.random_range(1..4) },
        wins_when_blocked: mixer.chance(0.3),
        allows_reply: mixer.chance(0.5),
        needs_safety: mixer.chance(0.4),
    });
}

fn check_rules(mixer: &mut Mixer) {
    if mixer.chance(0.5) {
        mixer.game.checks.is_banned = true;
    } else {
        mixer.game.checks.to_win =
            Some([mixer.rng.random_range(1..6), mixer.rng.random_range(1..6)]);
    }
}

fn passing(mixer: &mut Mixer) {
    let ways = [Passing::Never, Passing::AtWill, Passing::WhenStuck];
    mixer.game.passing = [mixer.one_of(&ways), mixer.one_of(&ways)];
    mixer.game.results.two_passes_end = true;
}

fn results(mixer: &mut Mixer) {
    mixer.game.results = Results {
        checkmate: mixer.result(),
        stalemate: mixer.result(),
        stalemate_by_count: mixer.chance(0.3),
        repetition: mixer.result(),
        perpetual_check_loses: mixer.chance(0.5),
        tie_break: mixer.one_of(&[
            None,
            Some(TieBreak::MorePieces),
            Some(TieBreak::DrawOdds(Color::Black)),
        ]),
        ..mixer.game.results
    };
}
