//! The Diagram's two ways to change a piece's type, and the pieces that they bring into play.

use super::matrix::CaptureMatrix;
use super::morph::{self, MorphMap};
use super::parameters::DiagramParameters;
use super::pieces::PieceLine;
use crate::board::Geometry;
use crate::rules::Findings;

pub struct TypeChanges<'a> {
    pub maps: Vec<MorphMap<'a>>,
    pub matrix: CaptureMatrix<'a>,
}

impl<'a> TypeChanges<'a> {
    pub fn read(
        parameters: &DiagramParameters<'a>,
        lines: &[PieceLine<'_>],
        geometry: &Geometry,
        findings: &mut Findings,
    ) -> Self {
        TypeChanges {
            maps: morph::read(parameters, lines, geometry, findings),
            matrix: CaptureMatrix::read(parameters, lines, findings),
        }
    }

    /// The lines whose pieces that of one line can become with one move.
    pub fn results(&self, line: usize, lines: &[PieceLine<'_>]) -> Vec<usize> {
        let maps = self.maps.iter().filter(|map| map.owner == line);
        maps.flat_map(MorphMap::results).chain(self.matrix.results(line, lines)).collect()
    }

    /// Whether the line's map asks for a choice from `promoChoice`.
    pub fn promotes(&self, line: usize) -> bool {
        self.maps.iter().any(|map| map.owner == line && map.promotes())
    }
}
