//! Castling from any array, and Chess960.

use super::KeyReader;
use super::reader::sides;
use crate::board::{Color, KindSet};
use crate::rules::CastlingRule;
use crate::text::excerpt;

impl KeyReader<'_, '_> {
    /// The start array must be in place, since `chess960` may take the rule from it.
    pub fn read_castling(&mut self) {
        let mut rule = self.game.castling_rule;
        for parameter in self.uses("castling") {
            let mut kinds = (KindSet::EMPTY, KindSet::EMPTY);
            if parameter.value != "none" {
                let Some((kings, partners)) = parameter.pair("K:R", self.findings) else {
                    continue;
                };
                kinds = (self.pieces(kings), self.pieces(partners));
            }
            let rule = rule.get_or_insert_with(|| self.usual_rule());
            for color in sides(&parameter) {
                (rule.kings[color.index()], rule.partners[color.index()]) = kinds;
            }
            self.game.pieces.iter_mut().for_each(|piece| piece.movement.castling.clear());
        }
        let rule = rule.filter(|rule| rule.kings != [KindSet::EMPTY; 2]);
        self.game.castling_rule = rule.map(|rule| self.adjusted(rule));
        if rule.is_none() {
            self.refuse_without("castling", &["castlingTo", "castlingFrom", "castlingRank"]);
        }
        let is_chess960 = self.switch("chess960", rule.is_some_and(|rule| rule.is_chess960));
        self.read_castling_goals();
        let game = &*self.game;
        let needs_rule = game.lists_unmoved_files
            || game.castling_goals.is_opposite
            || self.drops_grant_castling();
        if is_chess960 || needs_rule {
            self.game.allow_chess960();
        }
        if needs_rule && self.game.pieces.iter().any(|piece| !piece.movement.castling.is_empty()) {
            let why = "not supported: this game's O moves beside gating or rights that change in \
                       play; write castling=K:R or castling=none";
            self.findings.error(0, why);
        }
        if self.game.castling_rule.is_none() {
            self.refuse_without("castling", &["oppositeCastling", "dropsGrantCastling"]);
        }
        match &mut self.game.castling_rule {
            Some(rule) => rule.is_chess960 = is_chess960,
            None => self.refuse_without(
                "castling=, or an array whose kings castle both ways",
                &["chess960"],
            ),
        }
    }

    fn drops_grant_castling(&self) -> bool {
        self.game.drops.as_ref().is_some_and(|drops| drops.grants_castling)
    }

    fn read_castling_goals(&mut self) {
        let is_opposite = self.switch("oppositeCastling", self.game.castling_goals.is_opposite);
        self.game.castling_goals.is_opposite = is_opposite;
        let Some(parameter) = self.get("castlingWins") else { return };
        let wings = if parameter.is_off() { "" } else { parameter.value };
        if wings.contains(|letter| !"KQkq".contains(letter)) {
            let why = format!("expected some of KQkq, found '{}'", excerpt(wings));
            parameter.reject(self.findings, why);
        }
        self.game.castling_goals.wins =
            [['K', 'Q'], ['k', 'q']].map(|side| side.map(|wing| wings.contains(wing)));
    }

    /// The king ends on the c-file or on the last but one.
    fn usual_rule(&self) -> CastlingRule {
        let files = self.game.geometry.files;
        CastlingRule {
            kings: [KindSet::EMPTY; 2],
            partners: [KindSet::EMPTY; 2],
            rank: 0,
            kingside_file: files.saturating_sub(2),
            queenside_file: 2.min(files - 1),
            king_file: files / 2,
            kingside_partner_file: files - 1,
            queenside_partner_file: 0,
            is_chess960: false,
        }
    }

    fn adjusted(&mut self, mut rule: CastlingRule) -> CastlingRule {
        if let Some(files) = self.files("castlingTo", "c,g") {
            [rule.queenside_file, rule.kingside_file] = files;
        }
        if let Some(files) = self.files("castlingFrom", "a,e,h") {
            [rule.queenside_partner_file, rule.king_file, rule.kingside_partner_file] = files;
        }
        let ranks = self.game.geometry.ranks.into();
        rule.rank = self.number("castlingRank", 1..=ranks, i32::from(rule.rank) + 1) as u8 - 1;
        let castlings = rule.castlings(&self.game.geometry, &self.game.start.board, None).0;
        let is_stuck = |color: Color| {
            !rule.kings[color.index()].is_empty() && castlings.iter().all(|c| c.color != color)
        };
        if let Some(parameter) = self.uses("castling").pop()
            && let Some(color) = Color::BOTH.into_iter().find(|&color| is_stuck(color))
            && !self.drops_grant_castling()
        {
            let rank = rule.rank + 1;
            let what = format!("castling: {color} has no king and partner on its rank {rank}");
            self.findings.warn(parameter.item.line, what);
        }
        rule
    }

    fn files<const N: usize>(&mut self, key: &str, example: &str) -> Option<[u8; N]> {
        let parameter = self.get(key)?;
        let file = |text: &str| match text.as_bytes() {
            &[letter @ b'a'..=b'z'] if letter - b'a' < self.game.geometry.files => {
                Some(letter - b'a')
            }
            _ => None,
        };
        let files: Option<Vec<u8>> = parameter.entries().map(|entry| file(entry.value)).collect();
        let files = files.and_then(|files| files.try_into().ok());
        if files.is_none() {
            let found = excerpt(parameter.value);
            let why = format!("expected {N} files of the board, as in {example}, found '{found}'");
            parameter.reject(self.findings, why);
        }
        files
    }
}
