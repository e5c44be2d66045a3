//! The capital letters of XBetza, and the leaps that each stands for.

use super::Range;

/// A leap with its rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    pub short: i32,
    pub long: i32,
    pub shape: AtomShape,
    /// The range that the letter has by itself.
    pub range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomShape {
    Orthogonal,
    Diagonal,
    /// Orthogonal and diagonal together: K and Q.
    Both,
    Oblique,
}

impl Atom {
    pub fn from_letter(letter: char) -> Option<Atom> {
        let (short, long) = match letter {
            'W' | 'R' | 'K' | 'Q' => (0, 1),
            'D' => (0, 2),
            'H' => (0, 3),
            'F' | 'B' => (1, 1),
            'A' => (2, 2),
            'G' => (3, 3),
            'N' => (1, 2),
            'C' | 'L' => (1, 3),
            'Z' | 'J' => (2, 3),
            _ => return None,
        };
        let range = if "RBQ".contains(letter) { Range::UNLIMITED } else { Range::ONCE };
        let mut atom = Atom::leap(short, long, range);
        if "KQ".contains(letter) {
            atom.shape = AtomShape::Both;
        }
        Some(atom)
    }

    fn leap(short: i32, long: i32, range: Range) -> Atom {
        let shape = match short {
            0 => AtomShape::Orthogonal,
            _ if short == long => AtomShape::Diagonal,
            _ => AtomShape::Oblique,
        };
        Atom { short, long, shape, range }
    }

    /// The atom after one X or Y suffix.
    pub fn extended(self, suffix: char) -> Atom {
        let (short, long) = if suffix == 'X' { (0, 3) } else { (2, 2) };
        Atom::leap(self.short + short, self.long + long, self.range)
    }

    /// The leap at one of eight compass points, clockwise from forward. A
    /// straight atom is orthogonal at the even points and diagonal at the odd.
    pub fn step(self, point: usize) -> (i32, i32) {
        let (short, long) = (self.short, self.long);
        let first_quarter = match self.shape {
            AtomShape::Oblique => [(short, long), (long, short)],
            _ => [(0, long), (long, long)],
        };
        (0..point / 2).fold(first_quarter[point % 2], |(x, y), _| (y, -x))
    }

    /// The compass points that the atom has on a first leg, one bit each.
    pub fn points(self) -> u8 {
        match self.shape {
            AtomShape::Orthogonal => 0x55,
            AtomShape::Diagonal => 0xAA,
            AtomShape::Both | AtomShape::Oblique => 0xFF,
        }
    }

    /// The direction of a compass point in sixteenths of a circle. Oblique
    /// leaps lie between the straight ones.
    pub fn bearing(self, point: usize) -> usize {
        2 * point + usize::from(self.shape == AtomShape::Oblique)
    }
}
