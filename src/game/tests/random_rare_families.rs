//! The rarer rule families, with random settings: those of Interactive Diagrams, and regional ones.

use rand::RngExt;

use super::random_families::{Family, Mixer, chess960, drops};
use crate::board::{Color, Kind, KindSet, Piece, Square};
use crate::rules::*;

/// In an order in which each sees what it depends on. Some mixtures of them are refused.
pub const RARE_FAMILIES: [(&str, Family); 17] = [
    ("captures on the way", |mixer| add_terms(mixer, ON_THE_WAY)),
    ("unloading", |mixer| add_terms(mixer, UNLOADING)),
    ("borrowing", |mixer| add_terms(mixer, BORROWING)),
    ("succession", succession),
    ("safe way", safe_way),
    ("several royals", several_royals),
    ("morph", morph),
    ("capture matrix", capture_matrix),
    ("capture limits", capture_limits),
    ("janggi", janggi),
    ("makpong", |mixer| mixer.game.checks.king_stands_ground = true),
    ("sittuyin", sittuyin),
    ("drop limits", drop_limits),
    ("gating", gating),
    ("castling goals", castling_goals),
    ("petrifying", petrifying),
    ("duck", duck),
];

const ON_THE_WAY: &[&str] = &[
    "KNADcaKcabKmabK",
    "mpafsmpacabK",
    "caibR",
    "cafmF",
    "cafcafmW",
    "cabN",
    "mabW",
    "dK",
    "dafW",
    "fcafW",
    "icabK",
    "gabQ",
];
const UNLOADING: &[&str] = &["udQ", "udN", "ucK", "ucdW", "afudR", "uK", "cafudW", "iudD"];
const BORROWING: &[&str] = &["xK", "xN", "xR", "xaK", "xafW", "xaN", "fI", "I", "fmI", "fcI"];

impl Mixer<'_> {
    fn movement(&self, betza: &str) -> xbetza::Movement {
        let geometry = self.game.geometry;
        xbetza::parse(betza, geometry.files, geometry.ranks)
            .unwrap_or_else(|errors| panic!("{betza}: {errors:?}"))
    }

    fn add_term(&mut self, kind: Kind, betza: &str) {
        let (more, piece) = (self.movement(betza), &mut self.game.pieces[kind.index()]);
        piece.betza += betza;
        piece.movement.routes.extend(more.routes);
        piece.movement.side_routes.extend(more.side_routes);
        piece.movement.imitations.extend(more.imitations);
    }

    fn king(&self) -> Kind {
        self.game.kind_of('K').unwrap()
    }

    /// Kinds that are not royal.
    fn commoners(&mut self, share: f64) -> KindSet {
        let royals = self.game.royal_kinds();
        self.kinds(share).filter(|&kind| !royals.has(kind)).collect()
    }

    /// Lets the king be one of several, if the game now needs that.
    fn allow_several_royals(&mut self) {
        let guards_each = [self.chance(0.4), self.chance(0.4)];
        self.game.allow_several_royals(guards_each);
    }

    /// What a piece may change into: now and then a royal.
    fn new_kind(&mut self) -> Kind {
        let kind = self.kind();
        if kind == self.king() && self.chance(0.5) { self.kind() } else { kind }
    }
}

fn add_terms(mixer: &mut Mixer, terms: &[&str]) {
    for _ in 0..3 {
        let (kind, term) = (mixer.kind(), mixer.one_of(terms));
        // Whether a king may make such first moves in check is not known.
        if kind != mixer.king() || !term.contains(['i', 'x', 'I']) {
            mixer.add_term(kind, term);
        }
    }
}

fn succession(mixer: &mut Mixer) {
    let term = mixer.one_of(&["dQ", "dNdKdD"]);
    mixer.add_term(mixer.king(), term);
    mixer.game.successors = mixer.commoners(0.6);
    // Mates are frequent for a king that hardly moves.
    let (king, step) = (mixer.king(), mixer.movement("fW"));
    mixer.game.pieces[king.index()].movement.routes = step.routes;
}

fn safe_way(mixer: &mut Mixer) {
    let term = mixer.one_of(&["imNimAimD", "iC", "imH"]);
    mixer.add_term(mixer.king(), term);
    mixer.game.leap_needs_safe_way = true;
}

fn several_royals(mixer: &mut Mixer) {
    let (king, geometry) = (mixer.king(), mixer.game.geometry);
    if mixer.chance(0.6) {
        let other = mixer.kind();
        mixer.game.other_royals = KindSet::EMPTY.with(other).without(king);
    } else {
        for color in Color::BOTH {
            let is_free = |&square: &Square| {
                geometry.relative_rank(color, square) < 2
                    && mixer.game.start.board[square].is_none()
            };
            if let Some(square) = geometry.squares().find(is_free) {
                mixer.game.start.board[square] = Some(Piece::new(color, king));
            }
        }
    }
    if mixer.chance(0.4) {
        mixer.game.promotion.choices.push(PromotionChoice::free(king));
    }
    if mixer.chance(0.3) {
        let (result, zone) = (mixer.kind(), mixer.squares(0.3));
        let promotion = &mut mixer.game.promotion;
        promotion.upgrades.extend((result != king).then_some((king, result)));
        promotion.promoters = promotion.promoters.with(king);
        mixer.game.pieces[king.index()].regions.promotion = Some(zone);
    }
    mixer.allow_several_royals();
}

fn morph(mixer: &mut Mixer) {
    for _ in 0..3 {
        let (kind, into, region) = (mixer.new_kind(), mixer.new_kind(), mixer.squares(0.2));
        mixer.game.pieces[kind.index()]
            .morphs
            .extend((into != kind).then_some(Morph { into, region }));
    }
    mixer.allow_several_royals();
}

fn capture_matrix(mixer: &mut Mixer) {
    use CaptureEffect::*;
    let (betza, removes_mover) = (mixer.one_of(&["K", "W", "fF", "N", "R2"]), mixer.chance(0.5));
    let movement = mixer.movement(betza);
    mixer.game.blast_zone = Some(BlastZone { betza: betza.into(), movement, removes_mover });
    for kind in mixer.kinds(0.6).filter(|&k| !mixer.game.has_side_moves(k)).collect::<Vec<_>>() {
        let quiet = mixer.chance(0.15).then_some(None);
        for victim in mixer.kinds(0.6).map(Some).chain(quiet) {
            let becomes = Becomes(mixer.new_kind());
            let effect = mixer.one_of(&[becomes, Dies, Banned, Explodes, Explodes]);
            mixer.game.pieces[kind.index()].capture_effects.push((victim, effect));
        }
    }
    mixer.allow_several_royals();
}

fn capture_limits(mixer: &mut Mixer) {
    mixer.game.capture_limits = CaptureLimits {
        iron: mixer.commoners(0.15),
        protected: mixer.commoners(0.5),
        counter_strike: mixer.commoners(0.4),
        anti_trade: vec![mixer.kinds(0.2), mixer.kinds(0.2)],
        unhoppable: KindSet::EMPTY,
    };
}

fn janggi(mixer: &mut Mixer) {
    let cannons =
        mixer.commoners(0.5).filter(|&kind| !mixer.game.is_pawn(kind)).collect::<KindSet>();
    for kind in cannons {
        mixer.game.pieces[kind.index()].movement = mixer.movement("pR");
        mixer.game.pieces[kind.index()].regions.zone_moves.clear();
        mixer.game.pieces[kind.index()].points = 7;
    }
    mixer.game.capture_limits.unhoppable = cannons;
    mixer.game.checks.bikjang = !mixer.game.checks.bans_facing;
    mixer.game.passing = [Passing::AtWill; 2];
    mixer.game.results.tie_break = Some(TieBreak::Points { komi: 3 });
}

fn sittuyin(mixer: &mut Mixer) {
    mixer.game.promotion.is_own_turn = true;
    mixer.game.promotion.choices.iter_mut().for_each(|choice| choice.from_hand = false);
}

fn drop_limits(mixer: &mut Mixer) {
    drops(mixer);
    for kind in mixer.kinds(0.5) {
        let mut limit = |most| mixer.chance(0.4).then(|| mixer.rng.random_range(1..most));
        let limits = DropLimits { file: limit(3), shade: limit(4), board: limit(6) };
        mixer.game.pieces[kind.index()].drop_limits = limits;
    }
    let (compulsory, split) = (mixer.commoners(0.2), mixer.commoners(0.15));
    let drops = mixer.game.drops.as_mut().unwrap();
    (drops.compulsory, drops.split_by_shade) = (compulsory, split);
}

fn gating(mixer: &mut Mixer) {
    chess960(mixer);
    drops(mixer);
    for piece in &mut mixer.game.pieces {
        piece.movement.routes.retain(|route| !route.initial);
    }
    // The FEN cannot tell which of two unmoved partners on one wing has the right.
    let game = &mut mixer.game;
    let partners = game.castling_rule.unwrap().partners[0];
    let files = [0, i32::from(game.geometry.files) - 1];
    for (square, piece) in game.start.board.clone().pieces() {
        let is_inner = game.geometry.relative_rank(piece.color(), square) == 0
            && !files.contains(&game.geometry.file(square));
        if is_inner && partners.has(piece.kind()) {
            game.start.board[square] = None;
        }
    }
    let only_by_gating = mixer.chance(0.5);
    let drops = mixer.game.drops.as_mut().unwrap();
    drops.only_by_gating = only_by_gating;
    (mixer.game.gating, mixer.game.lists_unmoved_files) = (true, true);
}

fn castling_goals(mixer: &mut Mixer) {
    chess960(mixer);
    let wins = [(); 2].map(|()| [mixer.chance(0.3), mixer.chance(0.3)]);
    mixer.game.castling_goals = CastlingGoals { wins, is_opposite: mixer.chance(0.7) };
}

fn petrifying(mixer: &mut Mixer) {
    let (capturers, bystanders) = (mixer.commoners(0.5), mixer.chance(0.5));
    mixer.game.petrifying = Some(Petrifying { capturers, bystanders });
    mixer.game.add_wall("stone");
}

fn duck(mixer: &mut Mixer) {
    let groups = vec![KindSet::EMPTY.with(mixer.depose())];
    let result = Wdl::Loss;
    mixer.game.extinction =
        Some(Extinction { groups, result, at_most: 0, opponent_needs: 0, allows_reply: false });
    mixer.game.has_duck = true;
    mixer.game.add_wall("duck");
}
