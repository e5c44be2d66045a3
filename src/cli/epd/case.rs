//! One position of a suite, and what must hold for it.

use crate::game::{Game, Move, Roll, RollError, SetupWarning};
use crate::notation::epd::{EpdError, EpdOperation, EpdRecord, is_numbered};
use crate::text::excerpt;

/// Standard operations that only describe a position, besides `c0` to `c9` and `v0` to `v9`.
const DESCRIPTIVE: [&str; 11] =
    ["acd", "acn", "acs", "ce", "eco", "nic", "noop", "pm", "pv", "rc", "sm"];
const DEEPEST_PERFT: u32 = 64;
const LONGEST_MATE: i64 = 10_000;

#[derive(Default)]
pub struct Case {
    pub line: usize,
    pub id: Option<String>,
    pub fen: String,
    /// For the first move.
    pub roll: Option<Roll>,
    /// Depths and their counts, shallowest first.
    pub counts: Vec<(u32, u64)>,
    /// As written, because listing a move that is not legal fails the check.
    pub legal: Option<Vec<String>>,
    pub best: Vec<Move>,
    pub avoid: Vec<Move>,
    /// The most moves to the win: negative for a loss, and 0 if neither side can force one.
    pub mate: Option<i32>,
}

#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    Epd(#[from] EpdError),
    #[error(transparent)]
    Roll(#[from] RollError),
    #[error("the deepest count is D{DEEPEST_PERFT}")]
    TooDeep,
    #[error("the best move depends on the die: add `roll N;`")]
    NoRoll,
    #[error("there is nothing to check: add D1, legal, bm, am or dm")]
    NothingToCheck,
}

#[derive(Debug, thiserror::Error)]
pub enum CaseWarning {
    #[error(transparent)]
    Dropped(SetupWarning),
    #[error("the operation '{0}' is not checked")]
    Unchecked(String),
    #[error(
        "O-O is read as castling towards the last file wherever that is legal, but other programs \
         mean the a-file by it in this game; write the king's move to be sure"
    )]
    AmbiguousCastling,
}

impl Case {
    pub fn needs_search(&self) -> bool {
        !self.best.is_empty() || !self.avoid.is_empty() || self.mate.is_some()
    }

    pub fn read(text: &str, game: &Game) -> Result<(Case, Vec<CaseWarning>), CaseError> {
        let record = EpdRecord::read(text);
        if record.has_open_quote {
            return Err(EpdError::UnclosedQuote.into());
        }
        let (game, dropped) = record.position(game)?;
        let mut warnings: Vec<_> = dropped.into_iter().map(CaseWarning::Dropped).collect();
        let mut case = Case { fen: game.fen(), ..Case::default() };
        if let Some(roll) = record.single("roll")? {
            case.roll = Some(Roll::parse(roll.operands, game.rules())?);
        }
        if let Some(mate) = record.single("dm")? {
            case.mate = Some(mate.number_in(-LONGEST_MATE..=LONGEST_MATE)? as i32);
        }
        for operation in &record.operations {
            warnings.extend(case.add(operation, &game)?);
        }
        case.counts.sort_unstable();
        if case.needs_search() && case.roll.is_none() && game.rules().dice.is_some() {
            return Err(CaseError::NoRoll);
        }
        if !case.needs_search() && case.counts.is_empty() && case.legal.is_none() {
            return Err(CaseError::NothingToCheck);
        }
        Ok((case, warnings))
    }

    fn add(
        &mut self,
        operation: &EpdOperation,
        game: &Game,
    ) -> Result<Option<CaseWarning>, CaseError> {
        match operation.code.as_str() {
            "hmvc" | "fmvn" | "roll" | "dm" => {}
            "id" => self.id = Some(operation.text().to_owned()),
            code @ ("bm" | "am") => {
                let moves = if code == "bm" { &mut self.best } else { &mut self.avoid };
                moves.extend(operation.moves(game, self.roll)?);
                let is_ambiguous = operation.has_ambiguous_castling(game.rules());
                return Ok(is_ambiguous.then_some(CaseWarning::AmbiguousCastling));
            }
            "legal" => self
                .legal
                .get_or_insert_default()
                .extend(operation.move_words(game).into_iter().map(String::from)),
            code if is_numbered(code, 'd') => {
                let depth = code[1..].parse().ok().filter(|&depth| depth <= DEEPEST_PERFT);
                self.counts.push((depth.ok_or(CaseError::TooDeep)?, operation.number()?));
            }
            code if is_descriptive(code) => {}
            code => return Ok(Some(CaseWarning::Unchecked(excerpt(code)))),
        }
        Ok(None)
    }
}

impl CaseWarning {
    /// Whether a file needs only one of the two.
    pub fn is_like(&self, other: &CaseWarning) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Self::Dropped(one), Self::Dropped(other)) => discriminant(one) == discriminant(other),
            (Self::Unchecked(one), Self::Unchecked(other)) => one == other,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

fn is_descriptive(code: &str) -> bool {
    DESCRIPTIVE.contains(&code) || is_numbered(code, 'c') || is_numbered(code, 'v')
}
