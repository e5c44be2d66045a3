//! Writes rays as XBetza.

use std::collections::{BTreeMap, BTreeSet};

use super::betza::{Gait, Leap, RayUse, Rays, UNLIMITED};

/// All that the rays of one term have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TermShape {
    is_capture_only: bool,
    /// Riders come first, as in `RN`.
    is_single_leap: bool,
    modes: &'static str,
    gait: Gait,
    range: u8,
    /// The long side and the short.
    atom: (i8, i8),
}

type TermShapes = BTreeMap<TermShape, BTreeSet<Leap>>;

fn add(terms: &mut TermShapes, modes: &'static str, leap: Leap, gait: Gait, range: u8) {
    let (x, y) = (leap.0.abs(), leap.1.abs());
    let gait = if gait == Gait::Ride && range == 1 { Gait::Jump } else { gait };
    let (is_capture_only, is_single_leap) = (modes.starts_with('c'), range == 1);
    let atom = (x.max(y), x.min(y));
    let shape = TermShape { is_capture_only, is_single_leap, modes, gait, range, atom };
    terms.entry(shape).or_default().insert(leap);
}

/// The moves that a piece has everywhere. It captures en passant only where it could not move.
pub fn ordinary_moves(rays: &Rays, takes_en_passant: bool) -> String {
    let mut terms = TermShapes::new();
    for (&(used, leap, gait), &range) in rays {
        let has = |used| rays.get(&(used, leap, gait)) == Some(&range);
        let modes = match used {
            RayUse::Move if has(RayUse::Capture) => "",
            RayUse::Move => "m",
            RayUse::Capture if has(RayUse::Move) => continue,
            RayUse::Capture if takes_en_passant && !moves_to(rays, leap, range) => "ce",
            RayUse::Capture => "c",
            RayUse::Initial => continue,
        };
        add(&mut terms, modes, leap, gait, range);
    }
    spell(terms)
}

/// Whether the piece's ordinary moves reach so far in that direction on an empty board.
fn moves_to(rays: &Rays, leap: Leap, range: u8) -> bool {
    let reaches = |leap, gait, range| rays.get(&(RayUse::Move, leap, gait)) >= Some(&range);
    let steps = leap.0.abs().max(leap.1.abs());
    [Gait::Jump, Gait::Lame, Gait::Ride].into_iter().any(|gait| reaches(leap, gait, range))
        || is_straight(leap)
            && reaches(
                (leap.0 / steps, leap.1 / steps),
                Gait::Ride,
                range.saturating_mul(steps as u8),
            )
}

fn is_straight((x, y): Leap) -> bool {
    x == 0 || y == 0 || x.abs() == y.abs()
}

/// The moves that it has in the double-step region. Those along a line may open it to capture
/// en passant.
pub fn initial_moves(rays: &Rays, sets_en_passant: bool) -> String {
    let mut terms = TermShapes::new();
    for (&(_, leap, gait), &range) in rays.iter().filter(|ray| ray.0.0 == RayUse::Initial) {
        let steps = leap.0.abs().max(leap.1.abs());
        let marks = sets_en_passant && is_straight(leap) && !moves_to(rays, leap, range);
        let modes: &[&str] = match gait {
            Gait::Lame if marks => &["mn"],
            Gait::Ride if marks && range > 1 => &["mn"],
            // A square that is jumped can be captured on only if it is empty.
            Gait::Jump if marks && steps == 2 => &["mnn", "mj"],
            Gait::Jump if marks && steps == 3 => &["mnn", "m"],
            _ => &["m"],
        };
        modes.iter().for_each(|modes| add(&mut terms, modes, leap, gait, range));
    }
    spell(terms)
}

fn spell(mut terms: TermShapes) -> String {
    let mut text = String::new();
    while let Some((shape, leaps)) = terms.pop_first() {
        let TermShape { modes, gait, range, atom, .. } = shape;
        if (gait, atom) == (Gait::Lame, (3, 2)) {
            text += &lame_zebra(modes, &leaps);
            continue;
        }
        let diagonal = TermShape { atom: (1, 1), ..shape };
        let is_royal_round = atom == (1, 0)
            && leaps.len() == 4
            && terms.get(&diagonal).is_some_and(|leaps| leaps.len() == 4)
            && terms.remove(&diagonal).is_some();
        let [single, rider] = match atom {
            _ if is_royal_round => ["K", "Q"],
            (1, 0) => ["W", "R"],
            (1, 1) => ["F", "B"],
            (2, 0) => ["D"; 2],
            (2, 1) => ["N", if range == UNLIMITED { "NN" } else { "N" }],
            (2, 2) => ["A"; 2],
            (3, 0) => ["H"; 2],
            (3, 1) => ["C"; 2],
            (3, 2) => ["Z"; 2],
            _ => ["G"; 2],
        };
        let gait = match gait {
            Gait::Jump | Gait::Ride => "",
            Gait::Lame => "n",
            Gait::Hop => "p",
            Gait::Grasshop => "g",
        };
        let body = match range {
            1 => single.into(),
            UNLIMITED => rider.into(),
            _ => format!("{rider}{range}"),
        };
        for direction in directions(atom, leaps) {
            // A capital that is doubled would be a rider.
            let is_doubled = [&direction, modes, gait] == [""; 3] && text.ends_with(&body[..1]);
            text +=
                &format!("{direction}{}{modes}{gait}{body}", if is_doubled { "mc" } else { "" });
        }
    }
    text
}

/// A straight step and then two diagonal ones.
fn lame_zebra(modes: &str, leaps: &BTreeSet<Leap>) -> String {
    if leaps.len() == 8 {
        return format!("afsaf{modes}W");
    }
    let term = |&(x, y): &Leap| {
        let (first, turns_right) = match (x.abs() < y.abs(), x > 0, y > 0) {
            (true, right, forward) => (if forward { 'f' } else { 'b' }, right == forward),
            (false, right, forward) => (if right { 'r' } else { 'l' }, right != forward),
        };
        format!("{first}af{}af{modes}W", if turns_right { 'r' } else { 'l' })
    };
    leaps.iter().map(term).collect()
}

/// Direction letters that together give just these leaps of the atom, one set for each term.
fn directions((long, short): (i8, i8), mut leaps: BTreeSet<Leap>) -> Vec<String> {
    let is_oblique = short != 0 && short != long;
    let names = match () {
        _ if is_oblique => " fh bh lh rh hr hl ff bb ll rr fs bs lv rv lf rf lb rb fl fr bl br",
        _ if short == 0 => " v f b s l r",
        _ => " f b l r fl fr bl br",
    };
    let lies = |letter, (x, y): Leap| match letter {
        'f' => y > 0,
        'b' => y < 0,
        'r' => x > 0,
        'l' => x < 0,
        'v' => y != 0,
        _ => x != 0,
    };
    let selects = |name: &str, leap: Leap| {
        let is_upright = leap.1.abs() > leap.0.abs();
        match *name.as_bytes() {
            [b'h', hand] => ((leap.0 * leap.1 > 0) == is_upright) == (hand == b'r'),
            [half, b'h'] => lies(half.into(), leap),
            [_, major] if is_oblique && b"fbv".contains(&major) != is_upright => false,
            _ => name.chars().all(|letter| lies(letter, leap)),
        }
    };
    let signed = |(x, y): Leap| [(x, y), (-x, y), (x, -y), (-x, -y)];
    let all: BTreeSet<Leap> = [(short, long), (long, short)].into_iter().flat_map(signed).collect();
    let mut chosen = Vec::new();
    for name in names.split(' ') {
        let selected: BTreeSet<Leap> = all.iter().copied().filter(|&l| selects(name, l)).collect();
        if selected.is_subset(&leaps) {
            leaps.retain(|leap| !selected.contains(leap));
            chosen.push(name.to_owned());
        }
    }
    // Letters never fuse on an orthogonal atom, so one term is enough.
    if short == 0 { vec![chosen.concat()] } else { chosen }
}
