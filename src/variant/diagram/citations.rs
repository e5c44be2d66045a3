//! Lets the validation, which knows no format, speak of a Diagram's keys and lines.

use super::parameters::DiagramParameters;
use crate::rules::{Citation, Findings, Problem, Topic};

const KEYS: [(Topic, &str); 6] = [
    (Topic::Blast, "blast"),
    (Topic::Start, "startFen"),
    (Topic::Shuffle, "shuffle"),
    (Topic::Dice, "dice"),
    (Topic::DrawMoves, "drawMoves"),
    (Topic::Repetitions, "repetitions"),
];

const HINTS: &[(Topic, &str)] = &[
    (Topic::Royal, "the royal is the last piece unless royal= names another"),
    (Topic::Promoters, "maxPromote counts from the first piece line, and is 1 unless set"),
    (
        Topic::StrandedPawn,
        "the page probably states more rules; to add a promotion, set maxPromote= to how many \
         piece lines promote, from the first, with promoChoice= and promoZone=; or write \
         promoteTo=P:Q for each piece",
    ),
];

pub fn record(parameters: &DiagramParameters<'_>, findings: &mut Findings) {
    findings.hints.extend(HINTS.iter().copied());
    for (topic, key) in KEYS {
        if let Some(parameter) = parameters.get(key) {
            let Problem { line, pointer, .. } =
                parameter.item.problem_at(parameter.value, 0, String::new());
            findings.citations.insert(topic, Citation { key: key.into(), line, pointer });
        }
    }
}
