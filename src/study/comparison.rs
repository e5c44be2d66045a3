//! Whether two versions of a game differ by more than chance.

use super::games::Balance;
use super::{Estimate, Study};
use crate::statistics::Z_95;

/// The second version's figure less the first's.
pub struct Difference {
    pub key: &'static str,
    pub name: &'static str,
    /// What the figures are multiplied by to be shown, and what follows them.
    pub unit: (f64, &'static str),
    pub figures: [Estimate; 2],
    pub change: Estimate,
}

impl Difference {
    pub fn all(studies: [&Study; 2]) -> [Difference; 3] {
        let of = |key, name, unit, figure: fn(&Balance) -> Estimate| {
            let [first, second] = studies.map(|study| figure(&study.balance));
            // Newcombe's range, which keeps the lopsidedness of Wilson's.
            let value = second.value - first.value;
            let low = value - (second.value - second.low).hypot(first.high - first.value);
            let high = value + (second.high - second.value).hypot(first.value - first.low);
            Difference {
                key,
                name,
                unit,
                figures: [first, second],
                change: Estimate { value, low, high },
            }
        };
        [
            of("white_score", "White's score", (100.0, "%"), Balance::white_score),
            of("draw_rate", "Draws", (100.0, "%"), Balance::draw_rate),
            of("mean_length", "Mean length in moves", (1.0, ""), mean_length),
        ]
    }

    pub fn is_real(&self) -> bool {
        self.change.low > 0.0 || self.change.high < 0.0
    }
}

fn mean_length(balance: &Balance) -> Estimate {
    let (count, lengths) =
        (balance.lengths.len() as f64, balance.lengths.iter().map(|&length| length as f64));
    let value = lengths.clone().sum::<f64>() / count.max(1.0);
    let variance =
        lengths.map(|length| (length - value).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    // A handful of games says little of their spread.
    let error = if count < 10.0 { value } else { Z_95 * (variance / count).sqrt() };
    Estimate { value, low: value - error, high: value + error }
}
