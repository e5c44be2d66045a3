//! The facts of the regional games' rules, and of those that change or shield pieces.

use super::optional::Facts;
use super::route_fact;
use crate::board::{Kind, KindSet};
use crate::rules::{CaptureEffect, CountingStyle};

impl Facts<'_> {
    pub fn of_rare_rules(&mut self) {
        self.definition.kinds().for_each(|kind| self.of_changes(kind));
        self.of_switches();
        self.of_marked_kinds();
        let game = self.definition;
        if let Some(royals) = game.several_royals {
            let ([white, black], kinds) = (royals.guards_each, self.kinds(&[royals.kinds]));
            self.lines.push(format!("royals {kinds} {white} {black}"));
        }
        if let Some(zone) = &game.blast_zone {
            let fact = |route| format!("blast zone {} {}", zone.removes_mover, route_fact(route));
            self.lines.extend(zone.movement.routes.iter().map(fact));
        }
        if let Some(rule) = game.counting {
            let style = match rule.style {
                CountingStyle::Makruk => 0,
                CountingStyle::Cambodian => 1,
                CountingStyle::Asean => 2,
            };
            let kinds = self.kinds(&[rule.pawns, rule.rooks, rule.silvers, rule.knights]);
            self.lines.push(format!("counting {style} {kinds}"));
        }
        if let Some(rule) = game.chasing {
            let parts = [rule.soldiers, rule.chariots, rule.cannons, rule.horses, rule.guards];
            self.lines.push(format!("chasing {}", self.kinds(&parts)));
        }
        for choice in game.promotion.choices.iter().filter(|c| c.choosers != KindSet::ALL) {
            let choosers = self.kinds(&[choice.choosers]);
            self.lines.push(format!("choice {} of {choosers}", game.white_symbol(choice.kind)));
        }
    }

    fn of_changes(&mut self, kind: Kind) {
        let (game, piece) = (self.definition, self.definition.piece(kind));
        let (limits, mut own) = (piece.drop_limits, Vec::new());
        for (name, most) in
            [("file", limits.file), ("shade", limits.shade), ("board", limits.board)]
        {
            own.extend(most.map(|most| format!("{name} limit {most}")));
        }
        own.extend((piece.points > 0).then(|| format!("points {}", piece.points)));
        for morph in &piece.morphs {
            own.push(format!(
                "morph {} {}",
                game.white_symbol(morph.into),
                self.squares(morph.region)
            ));
        }
        for &(victim, effect) in &piece.capture_effects {
            let effect = match effect {
                CaptureEffect::Becomes(kind) => game.white_symbol(kind),
                CaptureEffect::Dies => "0".into(),
                CaptureEffect::Banned => "!".into(),
                CaptureEffect::Explodes => "@".into(),
            };
            own.push(format!(
                "taking {} {effect}",
                victim.map_or(".".into(), |v| game.white_symbol(v))
            ));
        }
        let symbol = game.white_symbol(kind);
        self.lines.extend(own.iter().map(|fact| format!("piece {symbol} {fact}")));
    }

    fn of_switches(&mut self) {
        let game = self.definition;
        let drops = game.drops.clone().unwrap_or_default();
        let [[short, long], [black_short, black_long]] = game.castling_goals.wins;
        for (is_on, fact) in [
            (game.has_duck, "duck"),
            (game.gating, "gating"),
            (game.petrifying.is_some_and(|rule| rule.bystanders), "blasts petrify"),
            (game.checks.bikjang, "bikjang"),
            (game.checks.king_stands_ground, "king stands ground"),
            (game.results.shuttling_loses, "shuttling loses"),
            (game.promotion.is_own_turn, "promotion is a turn"),
            (game.leap_needs_safe_way, "safe leaps"),
            (game.castling_goals.is_opposite, "opposite castling"),
            (short, "K wins"),
            (long, "Q wins"),
            (black_short, "k wins"),
            (black_long, "q wins"),
            (drops.grants_castling, "drops grant castling"),
            (drops.two_boards, "two boards"),
            (drops.only_by_gating, "only gating"),
        ] {
            self.add_if(is_on, fact);
        }
    }

    fn of_marked_kinds(&mut self) {
        let (game, limits) = (self.definition, &self.definition.capture_limits);
        let drops = game.drops.clone().unwrap_or_default();
        let shatar = game.results.shatar_mate;
        for (name, kinds) in [
            ("iron", limits.iron),
            ("protected", limits.protected),
            ("counterstrike", limits.counter_strike),
            ("unhoppable", limits.unhoppable),
            ("successors", game.successors),
            ("leap cancellers", game.leap_cancellers),
            ("petrify", game.petrifying.unwrap_or_default().capturers),
            ("must drop", drops.compulsory),
            ("split by shade", drops.split_by_shade),
            ("shak", shatar.map_or(KindSet::EMPTY, |rule| rule.shak)),
            ("no mate by", shatar.map_or(KindSet::EMPTY, |rule| rule.forbidden)),
        ] {
            self.add_if(!kinds.is_empty(), format!("{name} {}", self.kinds(&[kinds])));
        }
        let groups = self.groups(&limits.anti_trade);
        self.add_if(!groups.is_empty(), format!("anti-trade {groups}"));
    }
}
