//! The Python package. `caravan.pyi` has its types and its documentation.

mod analyser;
mod analysis;
mod board;
mod errors;
mod variant;

use pyo3::prelude::*;

#[pymodule(name = "caravan")]
mod package {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analyser::Analyser,
        analysis::{Analysis, Ending, Solution, Variation},
        board::{Board, Move, Outcome},
        errors::{EndingError, Error, FenError, MoveError, NetworkError, PgnError, VariantError},
        variant::Variant,
    };

    #[pymodule_export]
    const WHITE: bool = true;
    #[pymodule_export]
    const BLACK: bool = false;

    #[pyfunction]
    fn variants() -> Vec<&'static str> {
        caravan::Variant::names().collect()
    }
}
