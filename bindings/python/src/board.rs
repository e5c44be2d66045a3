//! A game in progress, with python-chess's names.

use caravan::Side;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::analyser::Analyser;
use crate::errors::raise;
use crate::variant::{self, Variant};

#[pyclass(module = "caravan")]
pub struct Board(pub caravan::Board);

#[pyclass(frozen, eq, hash, module = "caravan")]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(pub caravan::LegalMove);

#[pyclass(frozen, eq, module = "caravan")]
#[derive(PartialEq)]
pub struct Outcome(caravan::GameOver);

impl Board {
    fn given(&self, mv: &Bound<'_, PyAny>) -> PyResult<caravan::LegalMove> {
        match mv.cast::<Move>() {
            Ok(mv) => Ok(mv.get().0.clone()),
            Err(_) => Ok(self.parse_san(&mv.extract::<String>()?)?.0),
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None))]
    fn new(variant: Option<&Bound<'_, PyAny>>, fen: Option<&str>) -> PyResult<Board> {
        let game = variant.map_or_else(|| variant::load("chess"), variant::given)?;
        let board = fen.map_or_else(
            || Ok(caravan::Board::new(&game)),
            |fen| caravan::Board::from_fen(&game, fen),
        );
        board.map(Board).map_err(raise)
    }

    #[staticmethod]
    #[pyo3(signature = (pgn, variant = None))]
    fn from_pgn(pgn: &str, variant: Option<&Bound<'_, PyAny>>) -> PyResult<Board> {
        let game = variant.map(variant::given).transpose()?;
        caravan::Board::from_pgn(pgn, game.as_ref()).map(Board).map_err(raise)
    }

    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.0.variant())
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    #[getter]
    fn turn(&self) -> bool {
        self.0.turn() == Side::White
    }

    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.0.history().into_iter().map(Move).collect()
    }

    #[getter]
    fn roll(&self) -> Option<u8> {
        self.0.roll()
    }

    #[setter]
    fn set_roll(&mut self, face: Option<u8>) -> PyResult<()> {
        self.0.set_roll(face).map_err(raise)
    }

    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.play(&self.given(r#move)?).map_err(raise)
    }

    fn push_san(&mut self, text: &str) -> PyResult<Move> {
        let mv = self.parse_san(text)?;
        self.0.play(&mv.0).map(|()| mv).map_err(raise)
    }

    fn push_uci(&mut self, text: &str) -> PyResult<Move> {
        self.push_san(text)
    }

    fn parse_san(&self, text: &str) -> PyResult<Move> {
        self.0.parse_move(text).map(Move).map_err(raise)
    }

    fn parse_uci(&self, text: &str) -> PyResult<Move> {
        self.parse_san(text)
    }

    fn pop(&mut self) -> PyResult<Move> {
        self.0.undo().map(Move).ok_or_else(|| PyIndexError::new_err("no move has been made"))
    }

    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        self.0.san(&self.given(r#move)?).map_err(raise)
    }

    fn fen(&self) -> String {
        self.0.fen()
    }

    fn pgn(&self) -> String {
        self.0.pgn()
    }

    fn piece_at(&self, square: &str) -> PyResult<Option<String>> {
        self.0.piece_at(square).map_err(raise)
    }

    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    fn result(&self) -> &'static str {
        self.0.outcome().map_or("*", |end| end.result())
    }

    #[pyo3(signature = (**limits))]
    fn analyse<'py>(
        board: &Bound<'py, Board>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        board.py().get_type::<Analyser>().call0()?.call_method("analyse", (board,), limits)
    }

    #[pyo3(signature = (orientation = true))]
    fn svg(&self, orientation: bool) -> String {
        self.0.svg(if orientation { Side::White } else { Side::Black })
    }

    fn copy(&self) -> Board {
        Board(self.0.clone())
    }

    fn __copy__(&self) -> Board {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.copy()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(true)
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("Board({:?}, {:?})", self.0.variant().name(), self.0.fen())
    }
}

#[pymethods]
impl Move {
    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0)
    }
}

#[pymethods]
impl Outcome {
    #[getter]
    fn winner(&self) -> Option<bool> {
        self.0.winner().map(|side| side == Side::White)
    }

    fn result(&self) -> &'static str {
        self.0.result()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {}: {}>", self.0.result(), self.0)
    }
}
