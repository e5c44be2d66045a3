//! A move's comment in the PGN, in the form that other tools read.

use std::time::Duration;

use super::player::Reply;
use super::search_report::EngineScore;
use crate::search::Score;
use crate::tournament::plan::MoveDetail;

impl Reply {
    /// Such as `+0.35/12 0.104s, n=5000`. Mates are counted in plies.
    pub fn comment(&self, details: &[MoveDetail], time_left: Option<Duration>) -> String {
        let time = format!("{:.3}s", self.spent.as_secs_f64());
        let start =
            self.report.evaluation.map_or(
                time.clone(),
                |EngineScore { score, depth }| match score {
                    Score::Mate(moves @ 1..) => {
                        format!("+M{}/{depth} {time}", 2 * i64::from(moves) - 1)
                    }
                    Score::Mate(moves) => format!("-M{}/{depth} {time}", -2 * i64::from(moves)),
                    Score::Centipawns(_) => format!("{score}/{depth} {time}"),
                },
            );
        let details = details.iter().filter_map(|&detail| self.detail(detail, time_left));
        details.fold(start, |comment, detail| comment + ", " + &detail)
    }

    /// As fastchess writes it, if it is known.
    fn detail(&self, detail: MoveDetail, time_left: Option<Duration>) -> Option<String> {
        let report = &self.report;
        let count = |label| Some(format!("{label}={}", report.counts.get(&detail)?));
        match detail {
            MoveDetail::TimeLeft => Some(format!("tl={:.3}s", time_left?.as_secs_f64())),
            MoveDetail::Latency => {
                let reported = report.milliseconds? as f64 / 1000.0;
                Some(format!("latency={:.3}s", self.spent.as_secs_f64() - reported))
            }
            MoveDetail::Nodes => count("n"),
            MoveDetail::SelDepth => count("sd"),
            MoveDetail::Nps => count("nps"),
            MoveDetail::HashFull => count("hashfull"),
            MoveDetail::TbHits => count("tbhits"),
            MoveDetail::Pv => (!report.pv.is_empty()).then(|| format!("pv=\"{}\"", report.pv)),
        }
    }
}
