//! How a piece moves, in words. They come from its expanded routes, not from its move string.

use std::collections::{BTreeMap, BTreeSet};

use super::side_moves::side_moves;
use super::squares::{by_side, is_everywhere};
use crate::board::{Geometry, Kind};
use crate::rules::Rules;
use crate::rules::xbetza::{Ends, Leg, Movement, Needs, Range, Takes};

type WordedStep = (i8, i8);
type StepTest = fn(WordedStep) -> bool;
pub(super) type Directions = BTreeSet<WordedStep>;

/// A sentence with more phrases than this leaves the rest to the diagram.
const MOST_PHRASES: usize = 8;

/// Routes that differ only in the direction in which they set out.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MoveShape {
    /// One leg, and what is said of a second.
    Short(Leg, String),
    /// Three legs or more, with what the squares between them must hold.
    Long(BTreeSet<Needs>),
}

pub fn moves(rules: &Rules, kind: Kind) -> Vec<String> {
    let piece = rules.piece(kind);
    let mut sentences = movement(rules, &piece.movement, "It");
    sentences.extend(side_moves(rules, kind));
    for zone in &piece.regions.zone_moves {
        let also = if sentences.is_empty() { "" } else { " also" };
        let from = by_side(rules, zone.from);
        let opening = match is_everywhere(&rules.geometry, zone.to) {
            true => format!("From {from}, it{also}"),
            false => format!("Along the lines that join {from}, it{also}"),
        };
        sentences.extend(movement(rules, &zone.movement, &opening));
    }
    if !is_everywhere(&rules.geometry, piece.regions.mobility) {
        sentences.push(format!("It may move only to {}.", by_side(rules, piece.regions.mobility)));
    }
    let is_of_kind = |square| rules.start.board[square].is_some_and(|piece| piece.kind() == kind);
    if rules.castlings.iter().any(|castling| is_of_kind(castling.king_from)) {
        sentences.push("It may castle.".into());
    }
    if sentences.is_empty() {
        sentences.push("It cannot move.".into());
    }
    sentences
}

/// One sentence for each combination of moving, capturing and first move that the piece has.
fn movement(rules: &Rules, movement: &Movement, opening: &str) -> Vec<String> {
    let mut groups: BTreeMap<(bool, Ends), BTreeMap<MoveShape, Directions>> = BTreeMap::new();
    for ((first, legs), ends) in movement.ends_by_route() {
        let shape = match *legs {
            [] => continue,
            [leg] => MoveShape::Short(unturned(leg), String::new()),
            [leg, next] => MoveShape::Short(unturned(leg), second_leg(leg, next)),
            _ => MoveShape::Long(legs[1..].iter().map(|leg| leg.start).collect()),
        };
        groups.entry((first, ends)).or_default().entry(shape).or_default().insert(legs[0].step);
    }
    let sentence = |((first, ends), shapes): ((bool, Ends), BTreeMap<MoveShape, Directions>)| {
        let phrases = shapes.iter().map(|(shape, steps)| phrase(&rules.geometry, shape, steps));
        let opening = if first { "If it has never moved, it also" } else { opening };
        format!("{opening} {} {}.", verb(ends), joined(phrases.collect()))
    };
    groups.into_iter().map(sentence).collect()
}

pub(super) fn verb(ends: Ends) -> String {
    let capture = match (ends.has(Ends::CAPTURE), ends.has(Ends::CHECK)) {
        (true, true) => Some("captures"),
        (true, false) => Some("captures (but never the royal piece)"),
        (false, true) => Some("attacks only the royal piece"),
        (false, false) => None,
    };
    let en_passant = ends.has(Ends::EN_PASSANT);
    let capture = match capture {
        Some(capture) if en_passant => Some(format!("{capture}, also en passant,")),
        None if en_passant => Some("captures only en passant".into()),
        other => other.map(String::from),
    };
    match capture {
        Some(capture) if ends.has(Ends::MOVE) => format!("moves or {capture}"),
        Some(capture) => capture,
        None => "moves, but does not capture,".into(),
    }
}

/// Joins phrases, making one of two that differ only in being orthogonal and diagonal.
pub(super) fn joined(mut phrases: Vec<String>) -> String {
    let mut index = 0;
    while let Some(phrase) = phrases.get(index).filter(|_| index < MOST_PHRASES) {
        let twin = phrase.replacen("orthogonally", "diagonally", 1);
        if let Some(at) = phrases[index + 1..].iter().position(|other| *other == twin) {
            phrases[index] = phrase.replacen("orthogonally", "orthogonally or diagonally", 1);
            phrases.remove(index + 1 + at);
        }
        index += 1;
    }
    if phrases.len() > MOST_PHRASES {
        phrases.truncate(MOST_PHRASES - 1);
        phrases.push("in the other ways that the diagram shows".into());
    }
    phrases.join(if phrases.iter().any(|phrase| phrase.contains(", ")) { "; or " } else { ", or " })
}

fn phrase(geometry: &Geometry, shape: &MoveShape, steps: &Directions) -> String {
    match shape {
        MoveShape::Short(leg, rest) => stretch(*leg, direction(geometry, leg.step, steps)) + rest,
        MoveShape::Long(needs) if needs.contains(&Needs::Occupied) => {
            "along a longer path that hops over a piece".into()
        }
        MoveShape::Long(needs) if !needs.contains(&Needs::Empty) => {
            "along a longer path that passes over anything".into()
        }
        MoveShape::Long(needs) if needs.len() > 1 => {
            "along a longer path that can be blocked on some squares".into()
        }
        MoveShape::Long(_) => "along a longer path over empty squares, as in the diagram".into(),
    }
}

/// The leg with its step in the form `(2,1)`, whichever way it points.
pub(super) fn unturned(leg: Leg) -> Leg {
    let (x, y) = (leg.step.0.abs(), leg.step.1.abs());
    Leg { step: (x.max(y), x.min(y)), ..leg }
}

pub(super) fn second_leg(first: Leg, second: Leg) -> String {
    let (a, b) = (first.step, second.step);
    let across = i32::from(a.0) * i32::from(b.1) - i32::from(a.1) * i32::from(b.0);
    let along = i32::from(a.0) * i32::from(b.0) + i32::from(a.1) * i32::from(b.1);
    let turn = match (across, along.signum()) {
        (0, 1) => "straight on",
        (0, _) => "straight back",
        (_, 1) => "outward",
        (_, 0) => "at a right angle",
        _ => "at a sharp angle",
    };
    let corner = corner(second);
    let mut second = unturned(second);
    if (first.range, second.range) == (Range::UNLIMITED, Range::Remainder) {
        second.range = Range::UNLIMITED;
    }
    let line = match second.step {
        _ if across == 0 => "",
        (1, 0) => "orthogonally ",
        (1, 1) => "diagonally ",
        _ => "",
    };
    format!(" {corner}, then {}", stretch(second, format!("{line}{turn}")))
}

/// What stands where a later leg begins.
pub(super) fn corner(leg: Leg) -> &'static str {
    match (leg.takes, leg.start) {
        (Takes::Enemy, _) => "to an enemy that it captures",
        (Takes::Friend, _) => "to a friend that it captures",
        (Takes::Over, _) => "to a friend that goes on in its place",
        (_, Needs::Empty) => "to an empty square",
        (_, Needs::Occupied) => "to a piece that it hops over",
        (_, Needs::Nothing) => "to any square",
    }
}

/// One leg, such as `up to 4 squares diagonally` or `by a (2,1) leap`.
pub(super) fn stretch(leg: Leg, direction: String) -> String {
    let (long, short) = leg.step;
    let leap = format!("({long},{short})");
    let is_lame = leg.range == Range::ONCE && leg.under != Needs::Nothing;
    let line = if short == 0 { "orthogonally" } else { "diagonally" };
    let direction = match direction.as_str() {
        "" if is_lame => line.into(),
        way if is_lame && short > 0 => format!("{line} {way}"),
        _ => direction,
    };
    let mut text = match (leg.range, long) {
        (Range::ONCE, 1) => "one square".into(),
        (Range::ONCE, _) if is_lame => format!("exactly {long} squares"),
        (Range::ONCE, _) => format!("by a {leap} leap"),
        (Range::UNLIMITED, 1) => "any distance".into(),
        (Range::UNLIMITED, _) => format!("by any number of {leap} leaps in one line"),
        (Range::UpTo(most), 1) => format!("up to {most} squares"),
        (Range::UpTo(most), _) => format!("by up to {most} {leap} leaps in one line"),
        (Range::OwnHalf, 1) => "one square, or as far as its own half of the board goes,".into(),
        (Range::OwnHalf, _) => format!("by one {leap} leap, or more inside its own half,"),
        (Range::SameAsSlide, 1) => "as far again".into(),
        (Range::SameAsSlide, _) => format!("by as many {leap} leaps"),
        (Range::Remainder, 1) => "up to the rest of its range".into(),
        (Range::Remainder, _) => format!("by {leap} leaps up to the rest of its range"),
    };
    let notes = [
        (!direction.is_empty(), direction.as_str()),
        (long > 1 && leg.under == Needs::Empty, "over empty squares"),
        (long > 1 && leg.under == Needs::Occupied, "over occupied squares"),
        (leg.skips_first, "(jumping the first square)"),
        (leg.wraps_files, "(the side edges join)"),
        (leg.wraps_ranks, "(the top and bottom edges join)"),
    ];
    for (_, note) in notes.iter().filter(|note| note.0) {
        text = format!("{text} {note}");
    }
    text
}

/// Names a set of directions of the step `(long, short)`.
pub(super) fn direction(
    geometry: &Geometry,
    (long, short): WordedStep,
    steps: &Directions,
) -> String {
    const NAMED: [(&str, StepTest); 9] = [
        ("", |_| true),
        ("forward", |(_, y)| y > 0),
        ("backward", |(_, y)| y < 0),
        ("sideways", |(_, y)| y == 0),
        ("to the left", |(x, _)| x < 0),
        ("to the right", |(x, _)| x > 0),
        ("forward or backward", |(x, _)| x == 0),
        ("forward or sideways", |(_, y)| y >= 0),
        ("backward or sideways", |(_, y)| y <= 0),
    ];
    // Steps that are too long for the board may have been left out.
    let fits = |step: &WordedStep| {
        steps.contains(step)
            || step.0.unsigned_abs() < geometry.files && step.1.unsigned_abs() < geometry.ranks
    };
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    let all: Directions =
        signs.flat_map(|(x, y)| [(x * long, y * short), (x * short, y * long)]).collect();
    let describes = |test: StepTest| all.iter().filter(|s| fits(s) && test(**s)).eq(steps);
    let Some(&(name, _)) = NAMED.iter().find(|(_, test)| describes(*test)) else {
        return format!("(only {})", steps.iter().map(offset).collect::<Vec<_>>().join(" / "));
    };
    match ((long, short), name) {
        ((1, 0), "") => "orthogonally".into(),
        ((1, 1), _) => format!("diagonally {name}").trim_end().into(),
        ((_, 0), "forward" | "backward") => format!("straight {name}"),
        _ => name.into(),
    }
}

/// Such as `2 forward 1 left`.
fn offset(&(x, y): &WordedStep) -> String {
    let parts = [(y, "forward", "back"), (x, "right", "left")].into_iter().filter(|p| p.0 != 0);
    let words =
        parts.map(|(by, on, back)| format!("{} {}", by.abs(), if by > 0 { on } else { back }));
    words.collect::<Vec<_>>().join(" ")
}
