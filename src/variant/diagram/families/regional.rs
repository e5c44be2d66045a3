//! The rules of regional games: chasing, counting, janggi's, and those that one game each has.

use super::KeyReader;
use crate::board::KindSet;
use crate::rules::{Chasing, Counting, CountingStyle, ShatarMate, TieBreak};
use crate::text::excerpt;

const COUNTING_STYLES: [(&str, Option<CountingStyle>); 4] = [
    ("makruk", Some(CountingStyle::Makruk)),
    ("cambodian", Some(CountingStyle::Cambodian)),
    ("asean", Some(CountingStyle::Asean)),
    ("none", None),
];

impl KeyReader<'_, '_> {
    pub(super) fn read_regional_rules(&mut self) {
        self.read_chasing();
        self.read_counting();
        self.read_points();
        self.read_kings_rules();
        let unhoppable = self.game.capture_limits.unhoppable;
        self.game.capture_limits.unhoppable = self.pieces_or("unhoppable", unhoppable);
        self.game.results.shuttling_loses =
            self.switch("shuttlingLoses", self.game.results.shuttling_loses);
        if self.game.repetitions.is_none() {
            self.refuse_without("repetitions", &["chasing", "shuttlingLoses"]);
        }
    }

    /// Runs of ids between commas, one for each part that a rule gives to some pieces.
    fn parts<const N: usize>(&mut self, key: &str, parts: [&str; N]) -> Option<[KindSet; N]> {
        let parameter = self.get(key).filter(|parameter| !parameter.is_off())?;
        let runs = parameter.value.split(',').map(|run| self.pieces(parameter.part(run)));
        let runs = runs.collect::<Vec<_>>().try_into().ok();
        if runs.is_none() {
            let (parts, found) = (parts.join(","), excerpt(parameter.value));
            parameter
                .reject(self.findings, format!("expected the ids of {parts}, found '{found}'"));
        }
        runs
    }

    fn read_chasing(&mut self) {
        if self.get("chasing").is_some() {
            let parts =
                self.parts("chasing", ["soldiers", "chariots", "cannons", "horses", "guards"]);
            self.game.chasing = parts.map(|[soldiers, chariots, cannons, horses, guards]| {
                Chasing { soldiers, chariots, cannons, horses, guards }
            });
        }
    }

    fn read_counting(&mut self) {
        let (old, given) = (self.game.counting, self.get("counting"));
        let style = given.and_then(|parameter| self.word(parameter, &COUNTING_STYLES));
        let Some(style) = style.unwrap_or(old.map(|rule| rule.style)) else {
            self.game.counting = None;
            return self.refuse_without("counting", &["countingPieces"]);
        };
        let parts = self.parts("countingPieces", ["pawns", "rooks", "silvers", "knights"]);
        let parts = parts.or(old.map(|rule| [rule.pawns, rule.rooks, rule.silvers, rule.knights]));
        self.game.counting = parts.map(|[pawns, rooks, silvers, knights]| Counting {
            style,
            pawns,
            rooks,
            silvers,
            knights,
        });
        if let Some(parameter) = given.filter(|_| parts.is_none()) {
            parameter
                .reject(self.findings, "it needs countingPieces, as in countingPieces=P,R,S,N");
        }
    }

    fn read_points(&mut self) {
        let Some(TieBreak::Points { komi }) = self.game.results.tie_break else {
            self.game.pieces.iter_mut().for_each(|piece| piece.points = 0);
            return self.refuse_without("tieBreak=points", &["piecePoints", "komi"]);
        };
        for (kinds, parameter) in self.uses_by_piece("piecePoints", 1) {
            let points = parameter.number(0..=255, self.findings).unwrap_or(0) as u8;
            kinds.for_each(|kind| self.game.pieces[kind.index()].points = points);
        }
        let komi = self.get("komi").map_or(komi, |parameter| {
            let whole = parameter.value.strip_suffix(".5");
            let points = parameter.part(whole.unwrap_or(parameter.value));
            2 * points.number(0..=99, self.findings).unwrap_or(0) as u8 + u8::from(whole.is_some())
        });
        self.game.results.tie_break = Some(TieBreak::Points { komi });
    }

    fn read_kings_rules(&mut self) {
        let (checks, old) = (self.game.checks, self.game.results.shatar_mate);
        self.game.checks.bikjang = self.switch("bikjang", checks.bikjang);
        self.game.checks.king_stands_ground =
            self.switch("kingStandsGround", checks.king_stands_ground);
        self.game.leap_needs_safe_way = self.switch("leapSafeWay", self.game.leap_needs_safe_way);
        self.game.leap_cancellers = self.pieces_or("leapLostTo", self.game.leap_cancellers);
        let all = self.game.kinds().collect();
        let shak = self.pieces_or("shak", old.map_or(all, |rule| rule.shak));
        let forbidden = self.pieces_or("mateLosesBy", old.map_or(KindSet::EMPTY, |r| r.forbidden));
        self.game.results.shatar_mate =
            (shak != all || !forbidden.is_empty()).then_some(ShatarMate { shak, forbidden });
        let leaps = |king| self.game.piece(king).movement.routes.iter().any(|route| route.initial);
        if !self.game.royal.into_iter().chain(self.game.other_royals).any(leaps) {
            self.refuse_without("a royal with i moves", &["leapSafeWay", "leapLostTo"]);
        }
        if self.game.royal.is_none() {
            let keys = ["bikjang", "kingStandsGround", "shak", "mateLosesBy", "chasing"];
            self.refuse_without("a royal piece", &keys);
        }
    }
}
