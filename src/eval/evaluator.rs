//! A game's ways of judging positions, each built when it is first needed.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{DiceModel, EvalFile, Model};
use crate::board::Bitboard;
use crate::game::Tables;

pub struct Evaluator<B> {
    tables: Arc<Tables<B>>,
    /// Absent for the game's own evaluation.
    file: Option<Arc<EvalFile>>,
    model: OnceLock<Model<B>>,
    dice_model: OnceLock<DiceModel<B>>,
    /// Holds `None` if there is no network to leave out.
    without_network: OnceLock<Option<Arc<Self>>>,
    /// What was built from the last file that was asked for.
    from_file: Mutex<Option<Arc<Self>>>,
}

impl<B: Bitboard> Evaluator<B> {
    pub fn new(tables: Arc<Tables<B>>) -> Self {
        Evaluator {
            tables,
            file: None,
            model: OnceLock::new(),
            dice_model: OnceLock::new(),
            without_network: OnceLock::new(),
            from_file: Mutex::new(None),
        }
    }

    fn by(&self, model: Model<B>, file: Option<Arc<EvalFile>>) -> Arc<Self> {
        Arc::new(Evaluator { model: model.into(), file, ..Evaluator::new(self.tables.clone()) })
    }

    /// The same game judged by a file.
    pub fn with(&self, file: &Arc<EvalFile>) -> Result<Arc<Self>, String> {
        let mut last = self.from_file.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |built: &&Arc<Self>| built.file.iter().any(|known| Arc::ptr_eq(known, file));
        if let Some(built) = last.as_ref().filter(is_same) {
            return Ok(built.clone());
        }
        let model = Model::from_file(self.tables.clone(), file)?;
        Ok(last.insert(self.by(model, Some(file.clone()))).clone())
    }

    /// The same game judged by the terms alone.
    pub fn without_network(self: &Arc<Self>) -> Arc<Self> {
        let has_network = || match self.model.get() {
            Some(model) => model.has_network(),
            None => EvalFile::trained_for(&self.tables.variant).is_some(),
        };
        let build = || {
            let model = match &self.file {
                Some(file) => Model::weighted(self.tables.clone(), Some(&file.weights))
                    .expect("these weights have fitted the game before"),
                None => Model::tuned(self.tables.clone()),
            };
            self.by(model, self.file.clone())
        };
        self.without_network
            .get_or_init(|| has_network().then(build))
            .as_ref()
            .unwrap_or(self)
            .clone()
    }

    pub fn model(&self) -> &Model<B> {
        self.model.get_or_init(|| Model::new(self.tables.clone()))
    }

    /// Present in a game with dice.
    pub fn dice_model(&self) -> Option<&DiceModel<B>> {
        let has_dice = self.tables.variant.rules.dice.is_some();
        has_dice.then(|| self.dice_model.get_or_init(|| DiceModel::new(self.model())))
    }

    /// Builds now what a search will need.
    pub fn prepare(&self) {
        self.model();
        self.dice_model();
    }
}
