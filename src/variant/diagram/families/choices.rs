//! Who promotes by choice, to what, and within which limits.

use super::KeyReader;
use super::reader::sides;
use crate::board::KindSet;
use crate::rules::PromotionChoice;
use crate::variant::diagram::keys;
use crate::variant::diagram::parameters::DiagramParameter;

impl KeyReader<'_, '_> {
    pub(super) fn read_choices(&mut self) {
        let had_choosers = self.game.promotion.choosers != [KindSet::EMPTY; 2];
        let choosers = self.pieces_by_side("promoters", self.game.promotion.choosers);
        self.game.promotion.choosers = choosers.map(|kinds| self.unturned(kinds));
        let uses = self.uses("promoChoice");
        // The plain key is the Diagram's, and has been read with the piece lines.
        let plain = uses.iter().rposition(|used| keys::split_side(used.key).1.is_none());
        for &parameter in &uses[plain.map_or(0, |at| at + 1)..] {
            self.replace_choices(parameter);
        }
        self.read_own_choices();
        for (kinds, parameter) in self.uses_by_piece("promoLimit", 1) {
            let limit = (parameter.value != "none")
                .then(|| parameter.number(0..=255, self.findings))
                .flatten();
            for kind in kinds {
                self.game.pieces[kind.index()].promotion_limit = limit.map(|limit| limit as u8);
            }
        }
        self.game.promotion.is_optional =
            self.switch("promoOptional", self.game.promotion.is_optional);
        self.game.promotion.bans_dead_ends =
            self.switch("noDeadEnds", self.game.promotion.bans_dead_ends);
        self.game.promotion.is_own_turn =
            self.switch("promoAsTurn", self.game.promotion.is_own_turn);
        let is_named = !self.uses("promoters").is_empty() || !self.uses("turnOver").is_empty();
        let promotion = &mut self.game.promotion;
        let choosers = promotion.choosers[0].union(promotion.choosers[1]);
        promotion.promoters =
            promotion.upgrades.iter().map(|pair| pair.0).chain(choosers).collect();
        if choosers.is_empty() && (had_choosers || is_named) {
            promotion.choices.clear();
        }
        if choosers.is_empty() {
            let adjustments =
                ["promoOptional", "promoAsTurn", "promoChoiceWhite", "promoChoiceBlack"];
            self.refuse_without("a piece that promotes by choice", &adjustments);
        }
    }

    /// `promoteTo=N:QR` gives some pieces a list of their own, in place of the game's.
    fn read_own_choices(&mut self) {
        for parameter in self.uses("promoteTo") {
            let Some((pieces, list)) = parameter.pair("N:QR", self.findings) else { continue };
            let named = self.pieces(pieces);
            let owners = self.unturned(named);
            let others =
                |kinds: KindSet| -> KindSet { kinds.filter(|&kind| !owners.has(kind)).collect() };
            let mut choices = std::mem::take(&mut self.game.promotion.choices);
            self.replace_choices(list);
            let promotion = &mut self.game.promotion;
            let own = std::mem::take(&mut promotion.choices);
            let choosing = if own.is_empty() { KindSet::EMPTY } else { owners };
            promotion.choosers = promotion.choosers.map(|kinds| choosing.union(others(kinds)));
            promotion.upgrades.retain(|pair| !owners.has(pair.0));
            let choosers = promotion.choosers[0].union(promotion.choosers[1]);
            for choice in &mut choices {
                choice.choosers = others(choice.choosers).common(choosers);
            }
            choices.retain(|choice| !choice.choosers.is_empty());
            choices.extend(own.iter().map(|&own| PromotionChoice { choosers: owners, ..own }));
            promotion.choices = choices;
            if promotion.zone == 0 && !choosing.is_empty() && self.uses("promoRegion").is_empty() {
                list.reject(self.findings, "it has no effect without promoZone or promoRegion");
            }
        }
    }

    /// Reads a list such as `!P*N*R2` as all the choices of the sides that the key is for.
    pub fn replace_choices(&mut self, parameter: DiagramParameter<'_>) {
        let mut choices = std::mem::take(&mut self.game.promotion.choices);
        let mut for_sides = [false; 2];
        for color in sides(&parameter) {
            for_sides[color.index()] = true;
            choices.iter_mut().for_each(|choice| choice.sides[color.index()] = false);
        }
        let mut rest = if parameter.value == "none" { "" } else { parameter.value };
        while !rest.trim_start_matches([',', ' ']).is_empty() {
            let id = rest.trim_start_matches([',', ' ', '*', '!']);
            let marks = &rest[..rest.len() - id.len()];
            let Some((kinds, length)) = self.longest_id(id) else {
                self.reject_id(parameter.part(id));
                break;
            };
            rest = id[length..].trim_start_matches(|c: char| c.is_ascii_digit());
            let depth = id[length..id.len() - rest.len()].parse().unwrap_or(u8::MAX);
            let (from_hand, not_on_last_rank) = (marks.contains('*'), marks.contains('!'));
            for kind in kinds {
                let new = PromotionChoice {
                    kind,
                    sides: for_sides,
                    from_hand,
                    not_on_last_rank,
                    depth,
                    ..PromotionChoice::free(kind)
                };
                let zone = self.game.promotion.zone;
                let terms = |c: &PromotionChoice| {
                    (c.kind, c.from_hand, c.not_on_last_rank, c.depth.min(zone))
                };
                match choices.iter_mut().find(|old| terms(old) == terms(&new)) {
                    Some(old) => {
                        sides(&parameter).for_each(|color| old.sides[color.index()] = true)
                    }
                    None => choices.push(new),
                }
            }
        }
        choices.retain(|choice| choice.sides != [false; 2]);
        self.game.promotion.choices = choices;
    }
}
