//! Writes a piece's moves in the older Betza notation that XBoard reads.
//!
//! That dialect has nine leaps, and chains of them with one kind of leap throughout.
//! Any other move is spelled as king steps, over squares that may or must be empty.

use std::collections::BTreeMap;

use crate::board::{Bitboard, Geometry, Kind, Piece};
use crate::rules::Rules;
use crate::rules::xbetza::{Ends, Leg, Needs, Range, Takes};

/// The sizes of XBoard's buffers for a piece's moves and for one chain, less a margin.
const LONGEST_TEXT: usize = 500;
const LONGEST_CHAIN: usize = 76;
/// More ways to unroll one route than this could never fit in the text.
const MOST_UNROLLINGS: usize = 64;
/// Stands for a piece whose moves cannot be told at all: this does nothing.
const NO_MOVE: &str = "dO";

/// King steps, clockwise from forward. A direction is an index into this.
const COMPASS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const COMPASS_NAMES: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
/// An oblique leap counts as the direction before it.
const OBLIQUE_NAMES: [&str; 8] = ["rf", "fr", "br", "rb", "lb", "bl", "fl", "lf"];

#[derive(Clone)]
pub struct Translation {
    /// Shortest first.
    terms: Vec<String>,
    castling: String,
    /// XBoard would allow every legal move, and see no attack that is not there.
    pub is_exact: bool,
}

/// One term, without the directions of its first leg.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct XBoardTerm {
    initial: bool,
    modifiers: String,
    atom: char,
    range: String,
}

/// One leg of a chain.
#[derive(Clone, Copy)]
struct Link {
    start: Needs,
    /// An enemy is captured where it begins.
    takes: bool,
    direction: usize,
    slides: bool,
}

struct Translator<'a> {
    geometry: &'a Geometry,
    /// With one bit for each first direction.
    terms: BTreeMap<XBoardTerm, u8>,
    is_exact: bool,
}

pub fn translate(rules: &Rules, kind: Kind) -> Translation {
    let geometry = &rules.geometry;
    let mut translator = Translator { geometry, terms: BTreeMap::new(), is_exact: true };
    for ((initial, legs), ends) in rules.piece(kind).movement.ends_by_route() {
        let is_told = translator.add(initial, legs, ends).is_some();
        // XBoard counts a piece that has come back to its square as unmoved.
        translator.is_exact &= is_told && !(initial && ends.has(Ends::CHECK));
    }
    // In loading a game XBoard loses a piece whose move in legs it takes to be illegal.
    for route in &rules.piece(kind).movement.side_routes {
        let only_captures =
            |leg: &Leg| [Takes::Nothing, Takes::Enemy].contains(&leg.takes) && !leg.unloads;
        if route.legs.iter().all(only_captures) && captures_on_the_way(&route.legs) {
            translator.add(route.initial, &route.legs, route.ends);
        }
    }
    // XBoard has no regions. A pawn's longer steps are first moves to it, and the rest are always there.
    for zone in &rules.piece(kind).regions.zone_moves {
        for ((_, legs), ends) in zone.movement.ends_by_route() {
            translator.add(rules.is_pawn(kind) && ends == Ends::MOVE, legs, ends);
        }
    }
    translator.merge_mirrors();
    translator.merge_kings();

    let castling = castling(rules, kind);
    let mut terms: Vec<String> =
        translator.terms.iter().map(|(term, &set)| term.spell(set)).collect();
    terms.sort_by_key(String::len);
    let count = terms.len();
    terms.retain(|term| term.len() <= LONGEST_CHAIN);
    while terms.concat().len() + castling.len() > LONGEST_TEXT && terms.pop().is_some() {}
    Translation { is_exact: translator.is_exact && terms.len() == count, terms, castling }
}

/// Drops the longest terms until all pieces' moves fit in the tag that XBoard saves with a game.
/// It cuts that tag off blindly, and then cannot read the game back.
pub fn shorten_for_saving(pieces: &mut [Translation]) {
    // Each piece also takes a letter and two signs.
    while pieces.iter().map(|piece| piece.text().len() + 3).sum::<usize>() > LONGEST_TEXT {
        let longest = pieces.iter_mut().max_by_key(|piece| piece.terms.last().map(String::len));
        if longest.and_then(|piece| piece.terms.pop()).is_none() {
            break;
        }
    }
}

impl Translation {
    pub fn text(&self) -> String {
        let text = self.terms.concat() + &self.castling;
        if text.is_empty() { NO_MOVE.into() } else { text }
    }
}

/// Both ways for each distance: the engine refuses the wrong one.
fn castling(rules: &Rules, kind: Kind) -> String {
    let geometry = &rules.geometry;
    let mut terms = Vec::new();
    let is_granted = rules.drops.as_ref().is_some_and(|drops| drops.grants_castling);
    let granting = rules.castling_rule.filter(|rule| is_granted && rule.kings[0].has(kind));
    let granted: Vec<_> = granting.iter().flat_map(|rule| rule.with_corners(geometry)).collect();
    for castling in rules.castlings.iter().chain(&granted) {
        let king = rules.start.board[castling.king_from].map(Piece::kind);
        if king == Some(kind) || granted.contains(castling) {
            let (partner, outward) =
                (castling.partner_from, if castling.is_kingside() { 1 } else { -1 });
            let beyond = (1..)
                .map_while(|n| {
                    geometry.at(geometry.file(partner) + n * outward, geometry.rank(partner))
                })
                .take_while(|&square| !geometry.is_hole(square));
            let distance = geometry.distance(castling.king_from, castling.king_to);
            terms.push(format!("is{}O{distance}", "j".repeat(beyond.count())));
        }
    }
    terms.sort();
    terms.dedup();
    terms.concat()
}

impl Translator<'_> {
    /// `None` if the dialect cannot say it.
    fn add(&mut self, initial: bool, legs: &[Leg], ends: Ends) -> Option<()> {
        self.is_exact &= ends.has(Ends::CAPTURE) == ends.has(Ends::CHECK);
        let modes = [(Ends::MOVE, 'm'), (Ends::CAPTURE, 'c'), (Ends::EN_PASSANT, 'e')];
        let mode: String =
            modes.iter().filter(|mode| ends.has(mode.0)).map(|mode| mode.1).collect();
        let mode = match mode.as_str() {
            "" => return None,
            "mc" => "",
            other => other,
        };
        let counts = self.counts(legs)?;
        let found = match self.single_leap(legs, counts[0], mode) {
            Some(found) => vec![found],
            None if legs.iter().any(|leg| leg.wraps_files || leg.wraps_ranks) => return None,
            None => match self.links(legs, &counts) {
                Some(links) => vec![chain(length(&legs[0]), &links, mode)],
                None if captures_on_the_way(legs) => return None,
                None => {
                    self.unroll(legs, &counts)?.iter().map(|links| chain(1, links, mode)).collect()
                }
            },
        };
        for (direction, term) in found {
            *self.terms.entry(XBoardTerm { initial, ..term }).or_default() |= 1 << direction;
        }
        Some(())
    }

    /// The most leaps of a leg that the board has room for.
    fn room(&self, leg: &Leg) -> u8 {
        let fit =
            |size: u8, step: i8| (size - 1).checked_div(step.unsigned_abs()).unwrap_or(u8::MAX);
        let files = if leg.wraps_files {
            self.geometry.files
        } else {
            fit(self.geometry.files, leg.step.0)
        };
        files.min(fit(self.geometry.ranks, leg.step.1))
    }

    /// How often each leg may leap, with `u8::MAX` for any number of times.
    fn counts(&mut self, legs: &[Leg]) -> Option<Vec<u8>> {
        let mut counts = Vec::new();
        for leg in legs {
            counts.push(match leg.range {
                Range::UpTo(most) if most >= self.geometry.files.max(self.geometry.ranks) - 1 => {
                    u8::MAX
                }
                Range::UpTo(most) => most,
                Range::Remainder if counts.last() == Some(&u8::MAX) => u8::MAX,
                Range::OwnHalf => {
                    self.is_exact = false;
                    1
                }
                Range::Remainder | Range::SameAsSlide => return None,
            });
        }
        Some(counts)
    }

    fn single_leap(&self, legs: &[Leg], count: u8, mode: &str) -> Option<(usize, XBoardTerm)> {
        let [leg] = legs else { return None };
        let (x, y) = (i32::from(leg.step.0), i32::from(leg.step.1));
        let atom = atom(x.abs().min(y.abs()), length(leg))?;
        let under = match (leg.under, atom) {
            _ if leg.skips_first || leg.wraps_ranks => return None,
            (Needs::Nothing, _) | (_, 'W' | 'F') => "",
            // XBoard looks at one square only.
            (Needs::Empty, 'D' | 'A') => "n",
            (Needs::Occupied, 'D' | 'A') => "j",
            _ => return None,
        };
        let direction = match direction(x, y) {
            diagonal if !"NCZ".contains(atom) => diagonal,
            diagonal => diagonal - usize::from((x.abs() < y.abs()) == (x * y > 0)),
        };
        let modifiers = format!("{mode}{}{under}", if leg.wraps_files { "o" } else { "" });
        Some((direction, XBoardTerm::new(modifiers, atom, count)))
    }

    /// The legs as they are, if all have one straight leap that each makes once or at will.
    fn links(&self, legs: &[Leg], counts: &[u8]) -> Option<Vec<Link>> {
        let mut links: Vec<Link> = Vec::new();
        for (leg, &count) in legs.iter().zip(counts) {
            let (x, y, slides) = (i32::from(leg.step.0), i32::from(leg.step.1), count == u8::MAX);
            let takes = leg.takes == Takes::Enemy;
            let changes_range = links.last().is_some_and(|last| last.slides != slides);
            let is_plain = (x == 0 || y == 0 || x.abs() == y.abs())
                && length(leg) == length(&legs[0])
                && length(leg) <= 3
                && (leg.under == Needs::Nothing || length(leg) == 1)
                && !leg.skips_first
                && (slides || count == 1)
                && !(changes_range && (leg.start == Needs::Nothing || takes));
            is_plain.then(|| {
                links.push(Link { start: leg.start, takes, direction: direction(x, y), slides })
            })?;
        }
        Some(links)
    }

    /// Every way to take the legs, in king steps.
    fn unroll(&mut self, legs: &[Leg], counts: &[u8]) -> Option<Vec<Vec<Link>>> {
        let mut paths = vec![Vec::new()];
        for (leg, &count) in legs.iter().zip(counts) {
            let mut longer = Vec::new();
            for mut path in paths {
                for leap in 1..=count.min(self.room(leg)) {
                    let start = match leap {
                        1 => leg.start,
                        2 if leg.skips_first => Needs::Nothing,
                        _ => Needs::Empty,
                    };
                    path.extend(king_steps(leg, start));
                    if self.fits(&path) && !(leap == 1 && leg.skips_first) {
                        longer.push(path.clone());
                    }
                }
            }
            paths = Some(longer).filter(|paths| paths.len() <= MOST_UNROLLINGS)?;
        }
        // XBoard's steps stop at a missing square, which a leap passes over.
        let leaps =
            paths.iter().any(|path| path[1..].iter().any(|link| link.start == Needs::Nothing));
        self.is_exact &= !leaps || self.geometry.holes.none();
        Some(paths)
    }

    fn fits(&self, path: &[Link]) -> bool {
        let steps = path.iter().map(|link| COMPASS[link.direction]);
        let (x, y) = steps.fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
        self.geometry.at(x.abs(), y.abs()).is_some()
    }

    /// Joins chains that differ only in the side of their one turn.
    fn merge_mirrors(&mut self) {
        for (left, set) in self.terms.clone() {
            let turned =
                |side| XBoardTerm { modifiers: left.modifiers.replace('l', side), ..left.clone() };
            let has_one_turn = left.modifiers.matches(['l', 'r']).eq(["l"]);
            if has_one_turn && self.terms.get(&turned("r")) == Some(&set) {
                self.terms.remove(&left);
                self.terms.remove(&turned("r"));
                self.terms.insert(turned("s"), set);
            }
        }
    }

    /// Writes W and F as K, and R and B as Q.
    fn merge_kings(&mut self) {
        for (term, set) in self.terms.clone() {
            let with = |atom| XBoardTerm { atom, ..term.clone() };
            let (diagonal, both) = if term.atom == 'W' { ('F', 'K') } else { ('B', 'Q') };
            if "WR".contains(term.atom)
                && !term.modifiers.contains('a')
                && set == 0x55
                && self.terms.get(&with(diagonal)) == Some(&0xAA)
            {
                self.terms.remove(&term);
                self.terms.remove(&with(diagonal));
                self.terms.insert(with(both), 0xFF);
            }
        }
    }
}

impl XBoardTerm {
    fn new(modifiers: String, atom: char, count: u8) -> XBoardTerm {
        let (atom, range) = match (atom, count) {
            (_, 1) => (atom, String::new()),
            ('W', u8::MAX) => ('R', String::new()),
            ('F', u8::MAX) => ('B', String::new()),
            (_, u8::MAX) => (atom, "0".into()),
            _ => (atom, count.to_string()),
        };
        XBoardTerm { initial: false, modifiers, atom, range }
    }

    fn spell(&self, set: u8) -> String {
        let XBoardTerm { initial, modifiers, atom, range } = self;
        let is_oblique = "NCZ".contains(*atom);
        let names = if is_oblique { OBLIQUE_NAMES } else { COMPASS_NAMES };
        let directions: String = match set {
            0xFF => "".into(),
            0x55 | 0xAA if !is_oblique => "".into(),
            0x82 if !is_oblique => "f".into(),
            0x28 if !is_oblique => "b".into(),
            _ => (0..8).filter(|bit| set >> bit & 1 == 1).map(|bit| names[bit]).collect(),
        };
        format!("{}{directions}{modifiers}{atom}{range}", if *initial { "i" } else { "" })
    }
}

/// A term whose legs all leap this far, orthogonally or diagonally, and its first direction.
fn chain(length: i32, links: &[Link], mode: &str) -> (usize, XBoardTerm) {
    let mut modifiers = String::new();
    for pair in links.windows(2) {
        modifiers += match (pair[1].start, pair[0].slides == pair[1].slides) {
            _ if pair[1].takes => "ca",
            (Needs::Nothing, _) => "mpa",
            (Needs::Empty, true) => "a",
            (Needs::Empty, false) => "ya",
            (Needs::Occupied, true) => "pa",
            (Needs::Occupied, false) => "ga",
        };
        modifiers += COMPASS_NAMES[(8 + pair[1].direction - pair[0].direction) % 8];
    }
    let Link { direction, slides, .. } = links[0];
    let is_cannon = slides && modifiers == "paf";
    let modifiers = if is_cannon { format!("{mode}p") } else { modifiers + mode };
    let atom = atom(length * (direction % 2) as i32, length).unwrap_or('W');
    (direction, XBoardTerm::new(modifiers, atom, if slides { u8::MAX } else { 1 }))
}

/// One leap as diagonal steps and then orthogonal ones.
fn king_steps(leg: &Leg, start: Needs) -> impl Iterator<Item = Link> {
    let (x, y, under) = (i32::from(leg.step.0), i32::from(leg.step.1), leg.under);
    (0..length(leg)).map(move |made| {
        let left = |part: i32| if made < part.abs() { part } else { 0 };
        let start = if made == 0 { start } else { under };
        Link { start, takes: false, direction: direction(left(x), left(y)), slides: false }
    })
}

fn captures_on_the_way(legs: &[Leg]) -> bool {
    legs.iter().any(|leg| leg.takes == Takes::Enemy)
}

fn length(leg: &Leg) -> i32 {
    i32::from(leg.step.0.abs().max(leg.step.1.abs()))
}

fn direction(x: i32, y: i32) -> usize {
    COMPASS.iter().position(|&step| step == (x.signum(), y.signum())).unwrap_or_default()
}

fn atom(short: i32, long: i32) -> Option<char> {
    let row = ["WF", "DNA", "HCZG"].get(usize::try_from(long - 1).ok()?)?;
    row.chars().nth(short as usize)
}
