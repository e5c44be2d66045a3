//! What a search or the endgame tables have found.

use pyo3::prelude::*;

use crate::board::Move;

#[pyclass(frozen, module = "caravan")]
pub struct Analysis(pub caravan::Analysis);

#[pyclass(frozen, module = "caravan")]
pub struct Variation(caravan::Variation);

#[pyclass(frozen, module = "caravan")]
pub struct Solution(pub caravan::Solution);

#[pyclass(frozen, get_all, module = "caravan")]
pub struct Ending {
    won: f64,
    drawn: f64,
    lost: f64,
    longest_win: Option<(i32, String)>,
}

#[pymethods]
impl Analysis {
    #[getter]
    fn best_move(&self) -> Option<Move> {
        self.0.best_move().cloned().map(Move)
    }

    #[getter]
    fn lines(&self) -> Vec<Variation> {
        self.0.lines().iter().cloned().map(Variation).collect()
    }

    #[getter]
    fn depth(&self) -> u32 {
        self.0.depth()
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    #[getter]
    fn time(&self) -> f64 {
        self.0.time().as_secs_f64()
    }

    fn __repr__(&self) -> String {
        let lines: Vec<String> = self.lines().iter().map(Variation::__repr__).collect();
        format!("<Analysis depth {}: {}>", self.depth(), lines.join(", "))
    }
}

#[pymethods]
impl Variation {
    #[getter]
    fn moves(&self) -> Vec<Move> {
        self.0.moves().iter().cloned().map(Move).collect()
    }

    #[getter]
    fn san(&self) -> Vec<String> {
        self.0.san().to_vec()
    }

    #[getter]
    fn centipawns(&self) -> Option<i32> {
        self.0.centipawns()
    }

    #[getter]
    fn mate(&self) -> Option<i32> {
        self.0.mate()
    }

    #[getter]
    fn wdl(&self) -> (u16, u16, u16) {
        self.0.wdl().into()
    }

    #[getter]
    fn roll(&self) -> Option<u8> {
        self.0.roll()
    }

    fn __repr__(&self) -> String {
        let pawns = f64::from(self.0.centipawns().unwrap_or_default()) / 100.0;
        let score = self.0.mate().map_or(format!("{pawns:+.2}"), |moves| format!("#{moves}"));
        format!("<Variation {score} {}>", self.0.san().join(" "))
    }
}

#[pymethods]
impl Solution {
    #[getter]
    fn mate(&self) -> Option<i32> {
        self.0.mate()
    }

    #[getter]
    fn is_within_move_rule(&self) -> bool {
        self.0.is_within_move_rule()
    }

    #[getter]
    fn moves(&self) -> Vec<(Move, Option<i32>)> {
        self.0.moves().map(|(mv, mate)| (Move(mv.clone()), mate)).collect()
    }
}

impl From<caravan::EndingStatistics> for Ending {
    fn from(solved: caravan::EndingStatistics) -> Ending {
        let [won, drawn, lost] = solved.percentages();
        let longest_win = solved.longest_win().map(|(moves, fen)| (moves, fen.into()));
        Ending { won, drawn, lost, longest_win }
    }
}
