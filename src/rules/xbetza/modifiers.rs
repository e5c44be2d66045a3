//! The lower-case letters of one leg.

use super::syntax::ModifierLetter;
use super::{BetzaError, Ends};

/// Enough to spell out every direction and mode.
const MAX_LETTERS: usize = 32;

/// What is wrong with a letter wherever it stands, if anything.
pub fn fault(&(offset, letter): &ModifierLetter) -> Option<BetzaError> {
    match letter {
        _ if "afblrvshzqmckepgynjoidux'".contains(letter) => None,
        't' => Some(BetzaError::unsupported(offset, "the t modifier")),
        _ => Some(BetzaError::syntax(offset, format!("unknown modifier '{letter}'"))),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    /// Direction letters. Only those in one run can fuse.
    pub direction_runs: Vec<Vec<char>>,
    /// The other letters, in order.
    modes: Vec<ModifierLetter>,
}

impl Modifiers {
    pub fn read(letters: &[ModifierLetter]) -> Result<Modifiers, BetzaError> {
        if let Some(letter) = letters.get(MAX_LETTERS) {
            let what = format!("over {MAX_LETTERS} modifiers on one leg");
            return Err(BetzaError::syntax(letter.0, what));
        }
        let mut modifiers = Modifiers::default();
        let is_direction = |letter: char| "fblrvshzq".contains(letter);
        for run in letters.chunk_by(|a, b| is_direction(a.1) == is_direction(b.1)) {
            if is_direction(run[0].1) {
                modifiers.direction_runs.push(run.iter().map(|letter| letter.1).collect());
            } else {
                modifiers.modes.extend(run);
            }
        }
        if let Some(offset) = modifiers.offset_of(&['i']).filter(|_| modifiers.count('i') > 1) {
            let what = "moves that depend on the start array (ii)";
            return Err(BetzaError::unsupported(offset, what));
        }
        Ok(modifiers)
    }

    pub fn count(&self, mode: char) -> usize {
        self.modes.iter().filter(|letter| letter.1 == mode).count()
    }

    pub fn has(&self, mode: char) -> bool {
        self.offset_of(&[mode]).is_some()
    }

    pub fn hops(&self) -> bool {
        self.has('p') || self.has('g')
    }

    /// Whether step and slide swap after this leg, whichever of its modes applied.
    pub fn flips(&self) -> bool {
        self.has('y') || self.has('g')
    }

    /// Where the first of the given mode letters stands.
    pub fn offset_of(&self, modes: &[char]) -> Option<usize> {
        self.modes.iter().find(|letter| modes.contains(&letter.1)).map(|letter| letter.0)
    }

    pub fn has_direction(&self, letter: char) -> bool {
        self.direction_runs.iter().flatten().any(|&direction| direction == letter)
    }

    /// The ways to end that the letters name, if any.
    pub fn ends(&self) -> Option<Ends> {
        [('m', Ends::MOVE), ('c', Ends::ATTACK), ('k', Ends::CHECK), ('e', Ends::EN_PASSANT)]
            .into_iter()
            .chain([('d', Ends::FRIEND), ('x', Ends::BORROW)])
            .filter_map(|(letter, ends)| self.has(letter).then_some(ends))
            .reduce(Ends::with)
    }

    /// Whether the letters ask for en passant squares under a leap: `in` or `nn`.
    pub fn marks_leap(&self) -> bool {
        let after_i =
            self.offset_of(&['i']).zip(self.offset_of(&['n'])).is_some_and(|(i, n)| i < n);
        after_i || self.count('n') > 1
    }
}
