//! A number that stands for a game's rules, so that a file made for one game is not used in another.
//!
//! Names, pictures, the start array and the order of the pieces' lines are left out. Users' files
//! hold fingerprints, so a game's fingerprint must never change.

mod optional;
mod rare;

use std::fmt;

use super::Definition;
use super::xbetza::{Ends, Leg, Needs, Range, Route, Takes};
use crate::board::{Color, Kind, KindSet, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Definition {
    pub fn fingerprint(&self) -> Fingerprint {
        let mut facts = self.board_and_rule_facts();
        facts.extend(self.kinds().flat_map(|kind| self.piece_facts(kind)));
        facts.extend(optional::facts(self));
        facts.sort();
        // FNV-1a, which unlike the standard library's hash is the same in every release.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Fingerprint(facts.join("\n").bytes().fold(0xCBF2_9CE4_8422_2325, mix))
    }

    fn white_symbol(&self, kind: Kind) -> String {
        self.symbol(Piece::new(Color::White, kind))
    }

    fn letters(&self, set: KindSet) -> String {
        let mut symbols: Vec<String> =
            self.kinds().filter(|&kind| set.has(kind)).map(|k| self.white_symbol(k)).collect();
        symbols.sort_unstable();
        symbols.concat()
    }

    fn board_and_rule_facts(&self) -> Vec<String> {
        let (geometry, rules, promotion) = (&self.geometry, self, &self.promotion);
        let letter = |kind| self.white_symbol(kind);
        let mut facts = vec![
            format!(
                "board {}",
                geometry.fen_rows(|square| geometry.is_hole(square).then_some('*'))
            ),
            format!("royal {}", self.royal.map(letter).unwrap_or_default()),
            format!("baring {}", self.letters(rules.baring)),
            format!("draws {} {}", rules.draw_moves.unwrap_or(0), rules.repetitions.unwrap_or(0)),
            format!("promoters {} {}", self.letters(promotion.promoters), promotion.zone),
        ];
        let switches = [
            ("stalemate loses", rules.stalemate_loses()),
            ("leap in check", rules.leap_in_check),
            ("king capture", rules.king_capture),
            ("passing", rules.passes_at_will()),
            ("upgrades inside", promotion.upgrades_inside && !promotion.upgrades.is_empty()),
            ("captures restock", promotion.captures_restock && !self.stocked_kinds().is_empty()),
        ];
        facts.extend(switches.iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()));
        let faces = rules.dice.iter().flatten().zip(1..);
        facts.extend(faces.map(|(&kinds, face)| format!("face {face} {}", self.letters(kinds))));
        facts.extend(
            promotion
                .upgrades
                .iter()
                .map(|&(from, to)| format!("upgrade {} {}", letter(from), letter(to))),
        );
        facts.extend(promotion.choices.iter().map(|choice| {
            let depth = choice.depth.min(promotion.zone);
            format!(
                "choice {} {} {} {depth}",
                letter(choice.kind),
                choice.from_hand,
                choice.not_on_last_rank
            )
        }));
        facts
    }

    fn piece_facts(&self, kind: Kind) -> Vec<String> {
        let (letter, movement) = (self.white_symbol(kind), &self.piece(kind).movement);
        let castlings = movement
            .castling
            .iter()
            .map(|step| format!("castles {} {}", step.files, step.partner_inset));
        let moves = movement.routes.iter().map(route_fact).chain(castlings);
        let imitations = (movement.imitations.iter()).map(|imitation| {
            format!("imitates {} {}", imitation.is_reversed, ends_fact(imitation.ends))
        });
        let moves = moves.chain(movement.side_routes.iter().map(route_fact)).chain(imitations);
        moves.chain(["exists".into()]).map(|fact| format!("piece {letter} {fact}")).collect()
    }
}

fn ends_fact(ends: Ends) -> String {
    let all =
        [Ends::MOVE, Ends::CAPTURE, Ends::CHECK, Ends::EN_PASSANT, Ends::FRIEND, Ends::BORROW];
    all.into_iter().zip("mckedx".chars()).filter(|end| ends.has(end.0)).map(|end| end.1).collect()
}

fn route_fact(route: &Route) -> String {
    let ends = ends_fact(route.ends);
    let legs: Vec<String> = route.legs.iter().map(leg_fact).collect();
    format!("route {} {ends} {}", route.initial, legs.join(";"))
}

fn leg_fact(leg: &Leg) -> String {
    let needs = |needs| match needs {
        Needs::Nothing => "any",
        Needs::Empty => "empty",
        Needs::Occupied => "occupied",
    };
    let range = match leg.range {
        Range::UpTo(leaps) => leaps.to_string(),
        Range::OwnHalf => "half".into(),
        Range::SameAsSlide => "same".into(),
        Range::Remainder => "rest".into(),
    };
    let Leg { step: (files, ranks), skips_first, sets_ep, wraps_files, wraps_ranks, .. } = leg;
    let (start, under) = (needs(leg.start), needs(leg.under));
    let takes = match leg.takes {
        Takes::Nothing => "",
        Takes::Enemy => " c",
        Takes::Friend => " d",
        Takes::Over => " x",
    };
    let unloads = if leg.unloads { " u" } else { "" };
    format!(
        "{files} {ranks} {range} {start} {under} {skips_first} {sets_ep} {wraps_files} {wraps_ranks}{takes}{unloads}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Fingerprint {
        crate::rules::Rules::parse(text, "test", "test").unwrap().fingerprint()
    }

    #[test]
    fn names_arrays_and_spellings_do_not_count() {
        assert_eq!(of("parent=oblong\n"), of("parent=oblong-5\ntitle=Another\n"));
        assert_eq!(
            of("parent=chess\na:A:BN::\nc:C:RN::\n"),
            of("parent=chess\nx:C:NWW::\ny:A:NFF::\n")
        );
    }

    #[test]
    fn every_rule_counts() {
        let changes = [
            "",
            "stalemate=win",
            "drawMoves=60",
            "repetitions=4",
            "passing=1",
            "baring=0",
            "promoChoice=Q",
            "a:A:BN::",
            "a:A:BnN::",
            "a:A:BmN::",
        ];
        let prints = changes.map(|change| of(&format!("parent=chess\n{change}\n")).0);
        assert_eq!(std::collections::HashSet::from(prints).len(), changes.len());
    }
}
