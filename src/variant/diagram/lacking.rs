//! Refuses the keys that ask for rules that Caravan lacks.

use super::parameters::{Parameter, Parameters};
use super::pieces::PieceLine;
use super::{Findings, ids, keys};

/// Reports every key that asks for a rule that Caravan lacks, unless it
/// concerns only pieces that are never in play.
pub fn refuse(
    parameters: &Parameters<'_>,
    lines: &[PieceLine<'_>],
    in_play: &[bool],
    findings: &mut Findings,
) {
    for (key, feature) in keys::REFUSED {
        // In a map of squares or captures, 0 is a rule like any other.
        let is_map = ["morph", "captureMatrix"].contains(key);
        let is_on =
            |parameter: &&Parameter<'_>| !parameter.is_off() || (is_map && parameter.value == "0");
        for parameter in parameters.all(key).iter().filter(is_on) {
            let concerned = match *key {
                "morph" => {
                    lines.iter().rposition(|line| line.item.place() < parameter.item.place())
                }
                "iron" | "protected" | "counterStrike" => {
                    ids::named_types(parameter, lines, &mut Findings::default())
                        .into_iter()
                        .max_by_key(|&line| in_play[line])
                }
                _ => None,
            };
            if concerned.is_none_or(|line| in_play[line]) {
                let piece =
                    concerned.map(|line| format!("{}: ", lines[line].name)).unwrap_or_default();
                findings
                    .error(parameter.item.line, format!("{piece}not supported: {feature} ({key})"));
            }
        }
    }
}
