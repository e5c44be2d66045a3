//! Extinction, pseudo-royals, the flag, and the rules about check.

use super::KeyReader;
use super::reader::sides;
use crate::board::{Bitboard, U256};
use crate::rules::{Extinction, Flag, PseudoRoyals, Wdl};

/// More pieces than any board holds.
const MOST_PIECES: i32 = 999;
const MOST_CHECKS: i32 = 99;

impl KeyReader<'_, '_> {
    pub(super) fn read_goals(&mut self) {
        self.game.extinction = self.extinction();
        self.game.pseudo_royals = self.pseudo_royals();
        self.game.flag = self.flag();
        self.game.checks.to_win = self.checks_to_win();
        self.game.checks.is_banned = self.switch("noCheck", self.game.checks.is_banned);
        self.game.checks.bans_facing = self.switch("noFacing", self.game.checks.bans_facing);
        if self.game.checks.to_win.is_none() || !self.uses("checksToWin").is_empty() {
            self.game.start.checks_left = None;
        }
        if self.game.royal.is_none() {
            self.refuse_without("a royal piece", &["checksToWin", "noCheck", "noFacing"]);
        } else if self.game.checks.is_banned {
            self.refuse_without("checks, which noCheck bans", &["checksToWin"]);
        }
    }

    fn count(&mut self, key: &str, least: i32, default: u16) -> u16 {
        self.number(key, least..=MOST_PIECES, default.into()) as u16
    }

    fn extinction(&mut self) -> Option<Extinction> {
        let old = self.game.extinction.take().unwrap_or(Extinction {
            groups: Vec::new(),
            result: Wdl::Loss,
            at_most: 0,
            opponent_needs: 0,
            allows_reply: false,
        });
        let groups = self.get("extinctPieces").map_or(old.groups, |list| self.groups(list));
        if groups.is_empty() {
            let keys = ["extinctResult", "extinctCount", "extinctOpponentCount", "extinctReply"];
            self.refuse_without("extinctPieces", &keys);
            return None;
        }
        Some(Extinction {
            groups,
            result: self.result("extinctResult", old.result),
            at_most: self.count("extinctCount", 0, old.at_most),
            opponent_needs: self.count("extinctOpponentCount", 0, old.opponent_needs),
            allows_reply: self.switch("extinctReply", old.allows_reply),
        })
    }

    fn pseudo_royals(&mut self) -> Option<PseudoRoyals> {
        let none = PseudoRoyals { groups: Vec::new(), at_most: 1, duple_check: false };
        let old = self.game.pseudo_royals.take().unwrap_or(none);
        let groups = self.get("pseudoRoyal").map_or(old.groups, |list| self.groups(list));
        if groups.is_empty() {
            self.refuse_without("pseudoRoyal", &["pseudoRoyalCount", "dupleCheck"]);
            return None;
        }
        Some(PseudoRoyals {
            groups,
            at_most: self.count("pseudoRoyalCount", 1, old.at_most),
            duple_check: self.switch("dupleCheck", old.duple_check),
        })
    }

    fn flag(&mut self) -> Option<Flag> {
        let old = self.game.flag.take().unwrap_or(Flag {
            kinds: [self.game.kinds().collect(); 2],
            regions: [U256::EMPTY; 2],
            count: 1,
            wins_when_blocked: false,
            allows_reply: false,
            needs_safety: false,
        });
        let mut regions = old.regions;
        for parameter in self.uses("flagRegion") {
            for (color, region) in self.regions(parameter) {
                regions[color.index()] = self.game.geometry.squares_where(|s| region.has(s));
            }
        }
        if regions == [U256::EMPTY; 2] {
            let keys = ["flagPieces", "flagCount", "flagBlocked", "flagReply", "flagSafe"];
            self.refuse_without("flagRegion", &keys);
            return None;
        }
        Some(Flag {
            kinds: self.pieces_by_side("flagPieces", old.kinds),
            regions,
            count: self.number("flagCount", 1..=255, old.count.into()) as u8,
            wins_when_blocked: self.switch("flagBlocked", old.wins_when_blocked),
            allows_reply: self.switch("flagReply", old.allows_reply),
            needs_safety: self.switch("flagSafe", old.needs_safety),
        })
    }

    fn checks_to_win(&mut self) -> Option<[u8; 2]> {
        let mut counts = self.game.checks.to_win.unwrap_or_default();
        let uses = self.uses("checksToWin");
        for parameter in &uses {
            let count = parameter.number(0..=MOST_CHECKS, self.findings)? as u8;
            sides(parameter).for_each(|color| counts[color.index()] = count);
        }
        if let Some(last) = uses.last().filter(|_| counts.contains(&0) && counts != [0, 0]) {
            last.reject(self.findings, "both sides need a number of checks, or neither");
        }
        Some(counts).filter(|counts| !counts.contains(&0))
    }
}
