//! Who wins when a game ends, passing, and what resets the clock.

use super::KeyReader;
use super::reader::sides;
use crate::board::{Color, KindSet};
use crate::rules::{Passing, Results, TieBreak, Wdl};

const TIE_BREAKS: [(&str, Option<TieBreak>); 5] = [
    ("white", Some(TieBreak::DrawOdds(Color::White))),
    ("black", Some(TieBreak::DrawOdds(Color::Black))),
    ("pieces", Some(TieBreak::MorePieces)),
    ("points", Some(TieBreak::Points { komi: 0 })),
    ("none", None),
];

impl KeyReader<'_, '_> {
    pub(super) fn read_results(&mut self) {
        self.read_passing();
        let old = self.game.results;
        let generation = |key| self.get(key).map(|parameter| parameter.generation);
        // A child's `stalemate` replaces its parent's `stalemateResult`.
        let is_replaced = generation("stalemate") > generation("stalemateResult");
        let stalemate = self.result("stalemateResult", old.stalemate);
        let tie_break = self.get("tieBreak").and_then(|word| self.word(word, &TIE_BREAKS));
        let results = Results {
            checkmate: self.result("mateResult", old.checkmate),
            stalemate: if is_replaced { old.stalemate } else { stalemate },
            stalemate_by_count: self.switch("stalemateByCount", old.stalemate_by_count),
            repetition: self.result("repetitionResult", old.repetition),
            repetition_for_white: self.switch("repetitionForWhite", old.repetition_for_white),
            perpetual_check_loses: self.switch("perpetualCheckLoses", old.perpetual_check_loses),
            two_passes_end: self.switch("twoPassesEnd", old.two_passes_end),
            tie_break: tie_break.unwrap_or(old.tie_break),
            ..old
        };
        self.game.results = results;
        if results.stalemate == Wdl::Draw {
            self.refuse_without("a stalemateResult of win or loss", &["stalemateByCount"]);
        }
        if results.repetition == Wdl::Draw {
            self.refuse_without("a repetitionResult of win or loss", &["repetitionForWhite"]);
        }
        if self.game.repetitions.is_none() {
            self.refuse_without("repetitions", &["repetitionResult", "perpetualCheckLoses"]);
        }
        if self.game.passing == [Passing::Never; 2] {
            self.refuse_without("passing", &["twoPassesEnd"]);
        }
        if !self.uses("clockPieces").is_empty() {
            let pawns: KindSet = self.game.kinds().filter(|&k| self.game.is_pawn(k)).collect();
            let old = self.game.clock_resetters.unwrap_or([pawns; 2]);
            self.game.clock_resetters = Some(self.pieces_by_side("clockPieces", old));
        }
    }

    fn read_passing(&mut self) {
        let words = [("0", Passing::Never), ("1", Passing::AtWill), ("stuck", Passing::WhenStuck)];
        for parameter in self.uses("passing") {
            let passing = match parameter.value.trim_end_matches([';', ',', '.']).parse::<i32>() {
                Ok(number @ 0..=1) => Some(words[number as usize].1),
                _ if parameter.value.is_empty() => Some(Passing::Never),
                _ => self.word(parameter, &words),
            };
            for color in sides(&parameter) {
                self.game.passing[color.index()] = passing.unwrap_or_default();
            }
        }
    }
}
