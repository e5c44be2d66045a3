//! Fairy-Stockfish's dialect of Betza notation, read into single rays.

use std::collections::BTreeMap;

use crate::text::excerpt;

/// Files to the right and ranks forward.
pub type Leap = (i8, i8);
pub const UNLIMITED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Jump,
    Lame,
    Ride,
    Hop,
    Grasshop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RayUse {
    Move,
    Capture,
    /// A move that the piece has only in the double-step region.
    Initial,
}

/// How many leaps each ray is long.
pub type Rays = BTreeMap<(RayUse, Leap, Gait), u8>;

/// The rays of a move string, and what in it comes to nothing or to something unexpected.
pub fn read(text: &str) -> (Rays, Vec<String>) {
    let (mut rays, mut doubts, mut skipped) = (Rays::new(), Vec::new(), String::new());
    let mut rest = text;
    while let Some(at) = rest.find(|letter| !atoms(letter).is_empty()) {
        let (prefix, atom) = (&rest[..at], char::from(rest.as_bytes()[at]));
        let suffix = rest[at + 1..].chars().next().filter(|&c| c == atom || c.is_ascii_digit());
        let term;
        (term, rest) = rest.split_at(at + 1 + usize::from(suffix.is_some()));
        skipped.extend(prefix.chars().filter(|&letter| !"mcpgnifbvhrlse ".contains(letter)));
        let doubt = add_term(&mut rays, prefix, atom, suffix);
        doubts.extend(doubt.map(|what| format!("'{}' {what}", excerpt(term.trim()))));
    }
    skipped.extend(rest.chars().filter(|&letter| !"e ".contains(letter)));
    if text.contains(['#', ';']) {
        doubts.push("a comment needs a line of its own, and this one is read as moves".into());
    } else if !skipped.is_empty() {
        doubts.push(format!("'{}' in its moves is skipped", excerpt(&skipped)));
    }
    if unblock_horse(&mut rays) {
        doubts.push("beside a nightrider's move, nN cannot be blocked".into());
    }
    if share_lines(&mut rays) {
        doubts.push("its slides and hops along one line all get the longest range there".into());
    }
    (rays, doubts)
}

/// The long and the short side of each leap that a capital stands for.
fn atoms(letter: char) -> &'static [(i8, i8)] {
    match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => &[],
    }
}

fn add_term(
    rays: &mut Rays,
    prefix: &str,
    atom: char,
    suffix: Option<char>,
) -> Option<&'static str> {
    let has = |letters: &str| prefix.contains(|letter| letters.contains(letter));
    let rides = "RBQ".contains(atom) || suffix.is_some();
    let digit = suffix.and_then(|digit| digit.to_digit(10)).map(|digit| digit as u8);
    let range = digit.unwrap_or(has("g").into());
    let (gait, range) = match (has("pg"), rides, range) {
        (true, false, _) if has("n") => return Some("has no moves"),
        (true, _, 1) => (Gait::Grasshop, UNLIMITED),
        (true, _, _) => (Gait::Hop, if range == 0 { UNLIMITED } else { range }),
        (false, true, _) => (Gait::Ride, if range == 0 { UNLIMITED } else { range }),
        (false, false, _) => (if has("n") { Gait::Lame } else { Gait::Jump }, 1),
    };
    let (moves, captures) = (has("m") || !has("c"), has("c") || !has("m"));
    let uses = if has("i") {
        [moves.then_some(RayUse::Initial), None]
    } else {
        [moves.then_some(RayUse::Move), captures.then_some(RayUse::Capture)]
    };
    let mut is_empty = true;
    for &(long, short) in atoms(atom) {
        let exists = match gait {
            Gait::Jump => true,
            Gait::Lame => long == 2 || (long, short) == (3, 2),
            Gait::Ride => long == 1 || (long, short) == (2, 1),
            Gait::Hop | Gait::Grasshop => long == 1,
        };
        let pairs = direction_pairs(prefix, short == 0 && atoms(atom).len() == 1);
        for leap in leaps(long, short, &pairs).filter(|_| exists) {
            for used in uses.into_iter().flatten() {
                // A later term replaces an earlier one of the same sort.
                let rivals = [[Gait::Jump, Gait::Lame], [Gait::Hop, Gait::Grasshop]];
                for rival in rivals.into_iter().filter(|pair| pair.contains(&gait)).flatten() {
                    rays.remove(&(used, leap, rival));
                }
                rays.insert((used, leap, gait), range);
                is_empty = false;
            }
        }
    }
    match () {
        _ if is_empty => Some("has no moves"),
        _ if has("i") && captures => Some("never captures, as no move with i does"),
        _ if has("n") && rides => Some("is played without its n"),
        _ => None,
    }
}

/// The direction letters two by two. One that stands alone is doubled.
fn direction_pairs(prefix: &str, splits_pairs: bool) -> Vec<[char; 2]> {
    let (vertical, horizontal) = (|c| "fbvh".contains(c), |c| "rlsh".contains(c));
    let (mut pairs, mut letters) = (Vec::new(), prefix.chars().peekable());
    while let Some(first) = letters.find(|&letter| vertical(letter) || horizontal(letter)) {
        let fuses = |&next: &char| {
            next == first
                || vertical(first) && horizontal(next)
                || horizontal(first) && vertical(next)
        };
        let second = letters.next_if(fuses).unwrap_or(first);
        if splits_pairs {
            pairs.extend([[first; 2], [second; 2]]);
        } else {
            pairs.push([first, second]);
        }
    }
    pairs
}

/// The leaps of an atom that the pairs select. Each of the eight is taken as oblique.
fn leaps(long: i8, short: i8, pairs: &[[char; 2]]) -> impl Iterator<Item = Leap> {
    let eighths = [1, -1].into_iter().flat_map(|x| [1, -1].map(|y| [(x, y, true), (x, y, false)]));
    let is_selected = move |&(x, y, is_upright): &(i8, i8, bool)| {
        let (forward, sideways) = (if y > 0 { 'f' } else { 'b' }, if x > 0 { 'r' } else { 'l' });
        let (major, minor, axis) =
            if is_upright { (forward, sideways, 'v') } else { (sideways, forward, 's') };
        let chirality = if (x == y) == is_upright { 'r' } else { 'l' };
        let names = [[major; 2], [axis; 2], [minor, major], [minor, axis]];
        let halves = [[major, 'h'], [minor, 'h'], ['h', chirality]];
        pairs.is_empty() || pairs.iter().any(|pair| names.contains(pair) || halves.contains(pair))
    };
    let leap =
        move |(x, y, upright)| if upright { (x * short, y * long) } else { (x * long, y * short) };
    eighths.flatten().filter(is_selected).map(leap)
}

/// Fairy-Stockfish lets a piece that rides like a nightrider make all its knight's leaps that way.
/// Returns whether that changes any.
fn unblock_horse(rays: &mut Rays) -> bool {
    let knightly = |wanted: Gait| -> Vec<(RayUse, Leap)> {
        let fits =
            |&&(_, (x, y), gait): &&(RayUse, Leap, Gait)| gait == wanted && (x * y).abs() == 2;
        rays.keys().filter(fits).map(|&(used, leap, _)| (used, leap)).collect()
    };
    let (rides, mut lame) = (knightly(Gait::Ride), knightly(Gait::Lame));
    lame.retain(|lame| !rides.contains(lame) && rides.iter().any(|ride| ride.0 == lame.0));
    for &(used, leap) in &lame {
        rays.remove(&(used, leap, Gait::Lame));
        rays.insert((used, leap, Gait::Jump), 1);
    }
    !lame.is_empty()
}

/// Fairy-Stockfish keeps one range for each direction, and one set of gaits for files, one for
/// ranks and one for diagonals. Returns whether that adds any move.
fn share_lines(rays: &mut Rays) -> bool {
    let on_lines =
        |&((_, (x, y), gait), _): &(_, u8)| gait >= Gait::Ride && i8::abs(x).max(i8::abs(y)) == 1;
    let lines: Vec<((RayUse, Leap, Gait), u8)> =
        rays.clone().into_iter().filter(on_lines).collect();
    let mut has_changed = false;
    for &((used, leap, _), range) in &lines {
        for &((other_use, other, gait), _) in &lines {
            let is_alike = (leap.0 == 0, leap.1 == 0) == (other.0 == 0, other.1 == 0);
            let is_far_enough = gait == Gait::Ride || range > 1;
            if used == other_use && is_alike && is_far_enough {
                let shared = rays.entry((used, leap, gait)).or_default();
                has_changed |= *shared < range;
                *shared = range.max(*shared);
            }
        }
    }
    has_changed
}
