//! What an engine says of its search, in UCI's `info` lines or XBoard's thinking output.

use std::collections::BTreeMap;

use crate::search::Score;
use crate::tournament::plan::MoveDetail;

/// Over XBoard, a mate in n moves is reported as this plus n.
const MATE_SCORE: i32 = 100_000;
const LONGEST_PV: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineScore {
    pub score: Score,
    pub depth: u32,
}

#[derive(Default)]
pub struct SearchReport {
    /// Never a mere bound, which says too little to adjudicate by.
    pub evaluation: Option<EngineScore>,
    pub milliseconds: Option<u64>,
    pub counts: BTreeMap<MoveDetail, u64>,
    pub pv: String,
}

impl SearchReport {
    /// Reads the words after `info`, if they are about the best move.
    pub fn from_uci<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<SearchReport> {
        let (mut report, mut pv) = (SearchReport::default(), Vec::new());
        let (mut score, mut depth, mut is_exact, mut is_in_pv) = (None, 0, true, false);
        while let Some(word) = words.next() {
            let mut count = |detail| {
                let number = words.next().and_then(|text| text.parse().ok());
                report.counts.extend(number.map(|number| (detail, number)));
            };
            match word {
                "nodes" => count(MoveDetail::Nodes),
                "seldepth" => count(MoveDetail::SelDepth),
                "nps" => count(MoveDetail::Nps),
                "hashfull" => count(MoveDetail::HashFull),
                "tbhits" => count(MoveDetail::TbHits),
                "time" => report.milliseconds = words.next()?.parse().ok(),
                "depth" => depth = words.next()?.parse().ok()?,
                "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
                "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
                "lowerbound" | "upperbound" => is_exact = false,
                "multipv" if words.next()? != "1" => return None,
                "string" => break,
                "pv" | "score" | "multipv" => is_in_pv = word == "pv",
                _ if is_in_pv && pv.len() < LONGEST_PV => pv.push(word),
                _ => {}
            }
        }
        report.evaluation = score.filter(|_| is_exact).map(|score| EngineScore { score, depth });
        Some(SearchReport { pv: pv.join(" "), ..report })
    }

    /// Reads depth, score, centiseconds, nodes and a line, which ends in `!` or `?` for a bound.
    pub fn from_xboard(words: &[&str]) -> Option<SearchReport> {
        let [depth, score, time, nodes, pv @ ..] = words else { return None };
        let milliseconds = Some((time.parse::<f64>().ok()? * 10.0) as u64);
        let depth = depth.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
        let score = match score.parse::<i32>().ok()? {
            mate if mate > MATE_SCORE => Score::Mate(mate - MATE_SCORE),
            mated if mated <= -MATE_SCORE => Score::Mate(mated + MATE_SCORE),
            centipawns => Score::Centipawns(centipawns),
        };
        let is_exact = !pv.last().is_some_and(|last| last.ends_with(['!', '?']));
        Some(SearchReport {
            evaluation: is_exact.then_some(EngineScore { score, depth }),
            milliseconds,
            counts: nodes.parse().map(|nodes| (MoveDetail::Nodes, nodes)).into_iter().collect(),
            pv: pv[..pv.len().min(LONGEST_PV)].join(" "),
        })
    }

    /// Keeps what the later report does not say.
    pub fn update(&mut self, later: SearchReport) {
        self.evaluation = later.evaluation.or(self.evaluation);
        self.milliseconds = later.milliseconds.or(self.milliseconds);
        self.counts.extend(later.counts);
        if !later.pv.is_empty() {
            self.pv = later.pv;
        }
    }

    /// Turns the score to the other side's point of view.
    pub fn negate(&mut self) {
        if let Some(EngineScore { score: Score::Centipawns(value) | Score::Mate(value), .. }) =
            &mut self.evaluation
        {
            *value = value.saturating_neg();
        }
    }
}
