//! Direction letters, which mean different things for each shape of atom.
//!
//! A set of directions is a byte with one bit for each compass point.

use super::atom::AtomShape;

/// The directions that runs of adjacent letters allow for an atom of `shape`,
/// or `None` if there are no letters.
pub fn directions(runs: &[Vec<char>], shape: AtomShape) -> Option<u8> {
    let mut allowed = None;
    for run in runs {
        let mut rest = run.as_slice();
        while let [first, tail @ ..] = rest {
            let pair = tail.first().and_then(|&second| fused(*first, second, shape));
            *allowed.get_or_insert(0) |= pair.unwrap_or_else(|| alone(*first, shape));
            rest = if pair.is_some() { &tail[1..] } else { tail };
        }
    }
    allowed
}

/// `pattern`, which is given for forward, turned to each side that `letter` names.
fn towards(letter: char, pattern: u8) -> u8 {
    let quarters: &[u32] = match letter {
        'f' => &[0],
        'r' => &[1],
        'b' => &[2],
        'l' => &[3],
        'v' => &[0, 2],
        's' => &[1, 3],
        _ => &[],
    };
    quarters.iter().fold(0, |set, quarter| set | pattern.rotate_left(2 * quarter))
}

fn alone(letter: char, shape: AtomShape) -> u8 {
    towards(
        letter,
        match shape {
            AtomShape::Orthogonal | AtomShape::Both => 0b0000_0001,
            AtomShape::Diagonal => 0b1000_0010,
            AtomShape::Oblique => 0b1000_0001,
        },
    )
}

/// The half of the board on the letter's side.
fn half(letter: char, shape: AtomShape) -> u8 {
    towards(letter, if shape == AtomShape::Oblique { 0b1100_0011 } else { 0b1000_0011 })
}

fn fused(first: char, second: char, shape: AtomShape) -> Option<u8> {
    let across = |a, b| "fbv".contains(a) && "lrs".contains(b);
    let perpendicular = across(first, second) || across(second, first);
    match shape {
        AtomShape::Orthogonal => None,
        AtomShape::Diagonal | AtomShape::Both if perpendicular => {
            Some(half(first, shape) & half(second, shape))
        }
        AtomShape::Diagonal => None,
        _ if first == second => Some(alone(first, shape)),
        _ if second == 'h' => Some(half(first, shape)),
        AtomShape::Both => None,
        AtomShape::Oblique => match (first, second) {
            ('h', 'r') => Some(0x55),
            ('h', 'l') => Some(0xAA),
            ('s' | 'v', _) => None,
            _ => perpendicular.then(|| half(first, shape) & alone(second, shape)),
        },
    }
}
