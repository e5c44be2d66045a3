//! The facts of the rules that most games lack. Each enters the fingerprint only when it is on.

use super::route_fact;
use crate::board::{Bitboard, Color, Kind, KindSet, U256};
use crate::rules::{Definition, Passing, TieBreak, Wdl};

pub(super) struct Facts<'a> {
    pub definition: &'a Definition,
    pub lines: Vec<String>,
}

pub fn facts(definition: &Definition) -> Vec<String> {
    let mut facts = Facts { definition, lines: Vec::new() };
    definition.kinds().for_each(|kind| facts.of_piece(kind));
    facts.of_promotion();
    facts.of_moves();
    facts.of_goals();
    facts.of_results();
    facts.of_rare_rules();
    facts.lines
}

fn word(result: Wdl) -> &'static str {
    match result {
        Wdl::Win => "win",
        Wdl::Draw => "draw",
        Wdl::Loss => "loss",
    }
}

impl Facts<'_> {
    pub fn add_if(&mut self, is_on: bool, fact: impl Into<String>) {
        self.lines.extend(is_on.then(|| fact.into()));
    }

    pub fn kinds(&self, sets: &[KindSet]) -> String {
        sets.iter().map(|&set| self.definition.letters(set)).collect::<Vec<_>>().join(",")
    }

    pub fn groups(&self, groups: &[KindSet]) -> String {
        let mut groups: Vec<String> = groups.iter().map(|&set| self.kinds(&[set])).collect();
        groups.sort();
        groups.join(",")
    }

    pub fn squares(&self, regions: [U256; 2]) -> String {
        let geometry = &self.definition.geometry;
        let names = |region: U256| {
            geometry.squares().filter(|&s| region.has(s)).map(|s| geometry.name(s)).collect()
        };
        regions.map::<_, String>(names).join(",")
    }

    fn of_piece(&mut self, kind: Kind) {
        let (piece, symbol) = (self.definition.piece(kind), self.definition.white_symbol(kind));
        let (regions, everywhere) = (&piece.regions, self.squares([U256::ALL; 2]));
        let mut own = Vec::new();
        for (name, region) in
            [("mobility", regions.mobility), ("ep", regions.en_passant), ("drop", regions.drop)]
        {
            let squares = self.squares(region);
            own.extend((squares != everywhere).then(|| format!("{name} {squares}")));
        }
        own.extend(regions.promotion.map(|zones| format!("zone {}", self.squares(zones))));
        for zone in &regions.zone_moves {
            let (from, routes) = (self.squares(zone.from), &zone.movement.routes);
            let to = self.squares(zone.to);
            let to = if to == everywhere { String::new() } else { format!(" to {to}") };
            own.extend(routes.iter().map(|route| format!("from {from}{to} {}", route_fact(route))));
        }
        own.extend(piece.promotion_limit.map(|limit| format!("limit {limit}")));
        own.extend(piece.turned_from.map(|_| format!("type {}", piece.letter)));
        self.lines.extend(own.iter().map(|fact| format!("piece {symbol} {fact}")));
    }

    fn of_promotion(&mut self) {
        let promotion = &self.definition.promotion;
        let usual =
            if promotion.upgrades.is_empty() { promotion.promoters } else { KindSet::EMPTY };
        let choosers = self.kinds(&promotion.choosers);
        self.add_if(promotion.choosers != [usual; 2], format!("choosers {choosers}"));
        for choice in promotion.choices.iter().filter(|choice| choice.sides != [true; 2]) {
            let ([white, black], symbol) =
                (choice.sides, self.definition.white_symbol(choice.kind));
            self.lines.push(format!("choice {symbol} for {white} {black}"));
        }
        self.add_if(promotion.is_optional, "optional promotion");
        self.add_if(promotion.upgrades_need_capture, "upgrades need capture");
        self.add_if(promotion.bans_dead_ends, "no dead ends");
        for (name, kinds) in
            [("forced", promotion.forced_upgrades), ("pawn", promotion.pawn_upgrades)]
        {
            self.add_if(!kinds.is_empty(), format!("{name} upgrades {}", self.kinds(&[kinds])));
        }
    }

    fn of_moves(&mut self) {
        let game = self.definition;
        self.add_if(game.geometry.holes_screen, "holes screen");
        for (side, kind) in game.promotion.reverts_to.into_iter().enumerate() {
            self.lines
                .extend(kind.map(|kind| format!("reverts {side} {}", game.white_symbol(kind))));
        }
        if let Some(drops) = &game.drops {
            self.lines.push(format!(
                "drops {} {} {} {} {}",
                drops.captures_to_hand,
                drops.keeps_promotion,
                drops.either_face,
                drops.bans_checks,
                self.kinds(&[drops.bans_mate_by])
            ));
        }
        if let Some(rule) = game.castling_rule.filter(|_| !game.castles_by_model()) {
            let (kings, partners) = (self.kinds(&rule.kings), self.kinds(&rule.partners));
            let (rank, short, long) = (rule.rank, rule.kingside_file, rule.queenside_file);
            self.lines.push(format!("castling {kings} {partners} {rank} {short} {long}"));
        }
        if let Some(blast) = game.blast {
            self.lines.push(format!("blast {}", self.kinds(&[blast.sheltered, blast.immune])));
        }
        let immune = self.kinds(&[game.mutually_immune]);
        self.add_if(!immune.is_empty(), format!("mutually immune {immune}"));
        self.add_if(game.must_capture, "must capture");
        for color in Color::BOTH.into_iter().filter(|_| !game.passes_at_will()) {
            let passing = game.passing[color.index()];
            self.add_if(passing == Passing::AtWill, format!("{color} passes"));
            self.add_if(passing == Passing::WhenStuck, format!("{color} passes when stuck"));
        }
    }

    fn of_goals(&mut self) {
        let game = self.definition;
        for color in Color::BOTH.into_iter().filter(|_| game.royal.is_some()) {
            self.add_if(!game.has_king(color), format!("{color} has no king"));
        }
        if let Some(royals) = &game.pseudo_royals {
            let (groups, duple) = (self.groups(&royals.groups), royals.duple_check);
            self.lines.push(format!("pseudo-royal {groups} {} {duple}", royals.at_most));
        }
        if let Some(rule) = &game.extinction {
            let (groups, result) = (self.groups(&rule.groups), word(rule.result));
            let (left, needed, reply) = (rule.at_most, rule.opponent_needs, rule.allows_reply);
            self.lines.push(format!("extinction {groups} {result} {left} {needed} {reply}"));
        }
        if let Some(flag) = &game.flag {
            self.lines.push(format!(
                "flag {} {} {} {} {} {}",
                self.kinds(&flag.kinds),
                self.squares(flag.regions),
                flag.count,
                flag.wins_when_blocked,
                flag.allows_reply,
                flag.needs_safety
            ));
        }
        self.lines
            .extend(game.checks.to_win.map(|[white, black]| format!("checks {white} {black}")));
        self.add_if(game.checks.is_banned, "no checks");
        self.add_if(game.checks.bans_facing, "no facing");
    }

    fn of_results(&mut self) {
        let (game, results) = (self.definition, self.definition.results);
        self.add_if(results.checkmate != Wdl::Loss, format!("mate {}", word(results.checkmate)));
        self.add_if(
            results.stalemate == Wdl::Win || results.stalemate_by_count,
            format!("stalemate {} {}", word(results.stalemate), results.stalemate_by_count),
        );
        self.add_if(
            results.repetition != Wdl::Draw,
            format!("repetition {} {}", word(results.repetition), results.repetition_for_white),
        );
        self.add_if(results.perpetual_check_loses, "perpetual check loses");
        self.add_if(results.two_passes_end, "two passes end");
        self.lines.extend(results.tie_break.map(|tie_break| match tie_break {
            TieBreak::DrawOdds(color) => format!("draw odds {color}"),
            TieBreak::MorePieces => "more pieces win".into(),
            TieBreak::Points { komi } => format!("points win {komi}"),
        }));
        if let Some(resetters) = &game.clock_resetters {
            self.lines.push(format!("clock {}", self.kinds(resetters)));
        }
    }
}
