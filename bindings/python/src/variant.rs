//! A game's rules.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

use crate::errors::raise;

#[pyclass(frozen, module = "caravan")]
pub struct Variant(pub caravan::Variant);

/// A `Variant`, or what its constructor takes.
pub fn given(variant: &Bound<'_, PyAny>) -> PyResult<caravan::Variant> {
    match variant.cast::<Variant>() {
        Ok(variant) => Ok(variant.get().0.clone()),
        Err(_) => load(&variant.extract::<PathBuf>()?.to_string_lossy()),
    }
}

/// Built-in games are compiled once, so that `Board("chess")` is cheap. A file may have changed.
pub fn load(name_or_path: &str) -> PyResult<caravan::Variant> {
    static BUILT_IN: Mutex<BTreeMap<String, caravan::Variant>> = Mutex::new(BTreeMap::new());
    let mut built_in = BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = built_in.get(name_or_path) {
        return Ok(known.clone());
    }
    match caravan::Variant::named(name_or_path) {
        Ok(game) => Ok(built_in.entry(name_or_path.into()).or_insert(game).clone()),
        Err(_) => caravan::Variant::load(name_or_path).map_err(raise),
    }
}

#[pymethods]
impl Variant {
    #[new]
    fn new(name_or_path: PathBuf) -> PyResult<Variant> {
        load(&name_or_path.to_string_lossy()).map(Variant)
    }

    #[staticmethod]
    #[pyo3(signature = (definition, section = None))]
    fn from_text(definition: &str, section: Option<&str>) -> PyResult<Variant> {
        let game = match section {
            Some(section) => caravan::Variant::from_ini(definition, section),
            None => caravan::Variant::from_text(definition),
        };
        game.map(Variant).map_err(raise)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    #[getter]
    fn has_dice(&self) -> bool {
        self.0.has_dice()
    }

    fn __repr__(&self) -> String {
        format!("Variant('{}')", self.0.name())
    }
}
