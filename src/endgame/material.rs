//! The pieces of an ending.

use super::EndgameError;
use crate::board::{Color, Kind, Letter, Piece};
use crate::rules::Rules;
use crate::text::{excerpt, plain};

pub const MAX_PIECES: usize = 7;

/// Each side's pieces other than its king, in the order of their kinds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Material([Vec<Kind>; 2]);

impl Material {
    /// Kings are passed over.
    pub fn new(rules: &Rules, pieces: impl IntoIterator<Item = Piece>) -> Material {
        let mut sides = [Vec::new(), Vec::new()];
        for piece in pieces.into_iter().filter(|piece| !rules.is_royal(piece.kind())) {
            sides[piece.color().index()].push(piece.kind());
        }
        sides.iter_mut().for_each(|kinds| kinds.sort_unstable());
        Material(sides)
    }

    /// Reads `KRvKN`. Lower case will do wherever only one `v` can part the sides.
    pub fn parse(text: &str, rules: &Rules) -> Result<Material, EndgameError> {
        let (written, shown) = (plain(text).replace(' ', ""), excerpt(text));
        let parts: Vec<&str> =
            written.split(if written.contains('v') { 'v' } else { 'V' }).collect();
        let [white, black] = parts[..] else { return Err(EndgameError::Spelling(shown)) };
        let mut pieces = Vec::new();
        for (color, side) in Color::BOTH.into_iter().zip([white, black]) {
            let (mut letters, mut kings) = (Letter::each(side), 0);
            while let Some(first) = letters.next() {
                let turned = (first == '+').then(|| letters.next()).flatten();
                let letter = turned.unwrap_or(first);
                let kind = rules
                    .kind_of(letter)
                    .and_then(|k| turned.map_or(Some(k), |_| rules.turned_over(k)));
                let unknown =
                    || EndgameError::Letter { text: shown.clone(), letter: letter.to_string() };
                let kind = kind.ok_or_else(unknown)?;
                kings += usize::from(rules.is_royal(kind));
                pieces.push(Piece::new(color, kind));
            }
            if kings != 1 {
                return Err(EndgameError::Kings { text: shown, letter: king_symbol(rules) });
            }
        }
        Ok(Material::new(rules, pieces))
    }

    /// As [`Material::parse`] reads it, with each side's last kinds first.
    pub fn name(&self, rules: &Rules) -> String {
        let side = |kinds: &Vec<Kind>| {
            let symbols =
                kinds.iter().rev().map(|&kind| rules.symbol(Piece::new(Color::White, kind)));
            king_symbol(rules) + &String::from_iter(symbols)
        };
        format!("{}v{}", side(&self.0[0]), side(&self.0[1]))
    }

    /// With the kings.
    pub fn count(&self) -> usize {
        2 + self.0[0].len() + self.0[1].len()
    }

    pub fn of(&self, color: Color) -> &[Kind] {
        &self.0[color.index()]
    }

    /// Without the kings, White's first.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Clone + '_ {
        Color::BOTH
            .into_iter()
            .flat_map(|c| self.of(c).iter().map(move |&kind| Piece::new(c, kind)))
    }

    /// In a table's order: White's king, [the others](Material::pieces), Black's king.
    pub(super) fn with_kings(&self, royal: Kind) -> Vec<Piece> {
        let [white, black] = Color::BOTH.map(|color| Piece::new(color, royal));
        [white].into_iter().chain(self.pieces()).chain([black]).collect()
    }

    pub(super) fn with_sides_swapped(&self) -> Material {
        Material([self.0[1].clone(), self.0[0].clone()])
    }

    /// Of an ending and its twin with the colours swapped, the one whose White has more is solved.
    pub(super) fn favours_black(&self) -> bool {
        (self.0[1].len(), &self.0[1]) > (self.0[0].len(), &self.0[0])
    }
}

fn king_symbol(rules: &Rules) -> String {
    rules.royal.map(|king| rules.symbol(Piece::new(Color::White, king))).unwrap_or_default()
}
