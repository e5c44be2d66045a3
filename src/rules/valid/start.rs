//! What can be said of the start array before the moves are compiled.

use crate::rules::{Definition, Findings, Topic};

pub fn check(definition: &Definition, findings: &mut Findings) {
    let geometry = &definition.geometry;
    if let Some((square, _)) = definition.start.board.pieces().find(|on| geometry.is_hole(on.0)) {
        let why = format!("a piece stands on {}, which is a hole", geometry.name(square));
        findings.reject(Topic::Start, why);
    }
}
