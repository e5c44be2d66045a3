//! Turns terms into routes, by trying every direction and mode of every leg.

use super::atom::{Atom, AtomShape};
use super::direction::directions;
use super::modifiers::Modifiers;
use super::pattern::{
    Extent, Pattern, PatternProgress, allowed_points, concrete_leg, doubtful_flip, flip, landings,
    opening_turn, plain_leg, points_of,
};
use super::syntax::{BetzaTerm, BracketLeg, ModifierLetter, TermBody};
use super::{
    BetzaError, CastlingStep, Ends, Leg, Movement, Needs, Range, Route, Takes, side_routes,
    special_atoms,
};
use crate::rules::work;

/// The most routes that one piece's move string may expand to.
pub const MAX_ROUTES: usize = 4096;
/// The most legs in one route.
const MAX_LEGS: usize = 40;
/// The most legs tried for one piece, counting those that lead off the board.
const MAX_TRIALS: usize = 40_000;
/// The longest leap that a [`Leg`] can hold. Only joined edges keep a longer one on the board.
const MAX_LEAP: i32 = i8::MAX as i32;
const MOVE_OR_CAPTURE: Ends = Ends::MOVE.with(Ends::ATTACK);

pub struct Expander {
    files: i32,
    ranks: i32,
    movement: Movement,
    trials: usize,
    /// The term being expanded: its place, whether it has `i`, and its legs so far.
    offset: usize,
    initial: bool,
    legs: Vec<Leg>,
}

impl Expander {
    pub fn new(files: u8, ranks: u8) -> Self {
        Expander {
            files: files.into(),
            ranks: ranks.into(),
            movement: Movement::default(),
            trials: 0,
            offset: 0,
            initial: false,
            legs: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Movement {
        self.movement.routes.sort();
        self.movement.routes.dedup();
        self.movement.side_routes.sort();
        self.movement.side_routes.dedup();
        self.movement.imitations.sort();
        self.movement.imitations.dedup();
        self.movement.castling.sort();
        self.movement.castling.dedup();
        self.movement
    }

    pub fn add(&mut self, term: &BetzaTerm) -> Result<(), BetzaError> {
        self.offset = term.offset;
        let Some(group) = &term.group else {
            return self.add_body(&term.modifiers, &term.body);
        };
        let adds_legs = group.letters.iter().any(|letter| letter.1 == 'a');
        let most = group.most_repeats.unwrap_or(if adds_legs { usize::MAX } else { 2 });
        let mut letters = term.modifiers.clone();
        for repeats in 0..=most {
            let before = self.route_count();
            self.add_body(&letters, &term.body)?;
            if repeats > 1 && self.route_count() == before {
                break;
            }
            letters.splice(group.index..group.index, group.letters.iter().copied());
        }
        Ok(())
    }

    fn add_body(&mut self, letters: &[ModifierLetter], body: &TermBody) -> Result<(), BetzaError> {
        work::count(letters.len());
        let legs: Vec<Modifiers> = letters
            .split(|letter| letter.1 == 'a')
            .map(Modifiers::read)
            .collect::<Result<_, _>>()?;
        self.initial = legs[0].has('i');
        match (body, legs.as_slice()) {
            (TermBody::Imitator, [only]) => {
                self.movement.imitations.extend(special_atoms::imitations(only, self.offset)?);
                Ok(())
            }
            (&TermBody::Drop { ranks }, [_]) => {
                self.movement.drops.push(special_atoms::drop(letters, ranks)?);
                Ok(())
            }
            (&TermBody::Leap { atom, written_range }, _) => {
                self.add_leap(legs, atom, written_range)
            }
            (TermBody::Brackets(inner), [_]) => self.add_brackets(letters, inner),
            (&TermBody::Castling { distance }, [only]) => self.add_castling(only, distance),
            (TermBody::AnySquare, [only]) => self.add_any_square(only),
            _ => Err(BetzaError::unsupported(
                self.offset,
                "several legs (a) on O, U, I, @ or brackets",
            )),
        }
    }

    fn add_leap(
        &mut self,
        legs: Vec<Modifiers>,
        atom: Atom,
        written_range: Option<Range>,
    ) -> Result<(), BetzaError> {
        let pattern = |modifiers| Pattern { modifiers, atom, range: atom.range, bracketed: false };
        let mut patterns: Vec<Pattern> = legs.into_iter().map(pattern).collect();
        patterns[0].range = written_range.unwrap_or(atom.range);
        let curve = ['z', 'q'].into_iter().find(|&c| patterns[0].modifiers.has_direction(c));
        match (curve, patterns.as_slice()) {
            (Some(curve), [only]) => self.add_curved_rider(only, curve, written_range),
            (None, [only]) if only.is_lame_knight() => self.add_horse(only),
            _ => self.add_patterns(&patterns),
        }
    }

    /// `nN` as XBoard reads it: a step along the leap's long side, then a diagonal one.
    fn add_horse(&mut self, horse: &Pattern) -> Result<(), BetzaError> {
        let allowed =
            directions(&horse.modifiers.direction_runs, AtomShape::Oblique).unwrap_or(0xFF);
        if allowed == 0 {
            return Err(self.no_direction());
        }
        self.assume(
            "nN has no agreed path; it is played as the xiangqi horse (afsW), blocked on the square beside it",
        );
        for (x, y) in points_of(allowed).map(|point| horse.atom.step(point)) {
            let legs = [(Needs::Nothing, (x / 2, y / 2)), (Needs::Empty, (x.signum(), y.signum()))];
            self.legs = legs.map(|(start, step)| plain_leg(start, step)).into();
            self.emit(horse.modifiers.ends().unwrap_or(MOVE_OR_CAPTURE))?;
        }
        Ok(())
    }

    /// `zB` and `qN`: a rider that turns after every step, written out leg by leg.
    fn add_curved_rider(
        &mut self,
        rider: &Pattern,
        curve: char,
        written_range: Option<Range>,
    ) -> Result<(), BetzaError> {
        if let Some(offset) = rider.modifiers.offset_of(&['y', 'n', 'j', 'u']) {
            return Err(BetzaError::unsupported(offset, "y, n, j or u on z and q riders"));
        }
        check_wrapped_leap(rider)?;
        let (wraps_files, wraps_ranks) = (rider.modifiers.has('o'), rider.modifiers.count('o') > 1);
        let longest = if curve == 'q' { 7 } else { self.files.max(self.ranks) as usize * 2 };
        let steps = match written_range {
            Some(Range::UpTo(limit)) => longest.min(limit.into()),
            _ => longest,
        };
        let mut runs = rider.modifiers.direction_runs.clone();
        runs.iter_mut().for_each(|run| run.retain(|&letter| letter != curve));
        let firsts = directions(&runs, rider.atom.shape).unwrap_or(0xFF) & rider.atom.points();
        if firsts == 0 {
            return Err(self.no_direction());
        }
        for (first, side) in points_of(firsts).flat_map(|point| [(point, 1), (point, 7)]) {
            self.legs.clear();
            let mut extent = Extent::default();
            for count in 0..steps {
                let turn = if curve == 'q' { side * count } else { side * 2 * (count % 2) };
                let step = rider.atom.step((first + turn) % 8);
                extent = extent.after(step);
                if !wraps_files && !self.fits(extent) {
                    break;
                }
                let start = if count == 0 { Needs::Nothing } else { Needs::Empty };
                self.legs.push(Leg { wraps_files, wraps_ranks, ..plain_leg(start, step) });
                self.end_curve(&rider.modifiers)?;
            }
        }
        Ok(())
    }

    /// Ends a curved ride. A hopper crosses one piece: anywhere with `p`, and last of all with `g`.
    fn end_curve(&mut self, modifiers: &Modifiers) -> Result<(), BetzaError> {
        let (ends, legs) = (modifiers.ends().unwrap_or(MOVE_OR_CAPTURE), self.legs.len());
        let nearest = match (modifiers.has('p'), modifiers.has('g')) {
            (false, false) => return self.emit(ends),
            (true, false) => 1,
            (_, true) => (legs - 1).max(1),
        };
        for after_hop in nearest..legs {
            self.legs[after_hop].start = Needs::Occupied;
            self.emit(ends)?;
            self.legs[after_hop].start = Needs::Empty;
        }
        Ok(())
    }

    fn add_brackets(
        &mut self,
        prefix: &[ModifierLetter],
        legs: &[BracketLeg],
    ) -> Result<(), BetzaError> {
        // Before the bracket, modes say how the move ends; the rest is the first leg's.
        let (for_last, for_first): (Vec<ModifierLetter>, Vec<ModifierLetter>) =
            prefix.iter().partition(|letter| "mckedx".contains(letter.1));
        if let Some(letter) = for_first.iter().find(|letter| "pgyonju".contains(letter.1)) {
            let what = format!("{} before brackets, where it could mean any leg", letter.1);
            return Err(BetzaError::unsupported(letter.0, what));
        }
        for last in (0..legs.len()).filter(|&index| legs[index].may_stop) {
            let mut patterns: Vec<Pattern> = Vec::new();
            for (index, leg) in legs[..=last].iter().enumerate() {
                if let Some(letter) = leg.modifiers.iter().find(|letter| letter.1 == 'a') {
                    return Err(BetzaError::unsupported(
                        letter.0,
                        "several legs (a) inside brackets",
                    ));
                }
                let before = if index == 0 { &for_first[..] } else { &[] };
                let after = if index == last { &for_last[..] } else { &[] };
                let modifiers = Modifiers::read(&[before, &leg.modifiers, after].concat())?;
                if let Some(offset) = modifiers.offset_of(&['p', 'g'])
                    && leg.may_stop
                    && index < last
                {
                    let what = "a hop before '?', which has no agreed meaning";
                    return Err(BetzaError::unsupported(offset, what));
                }
                if index == 1
                    && modifiers.has_direction('z')
                    && legs[0].atom.shape == AtomShape::Diagonal
                {
                    self.assume("z after a diagonal leg in brackets has no agreed meaning; it is played as the opposite of q, towards the rank");
                }
                patterns.push(Pattern {
                    modifiers,
                    atom: leg.atom,
                    range: leg.range,
                    bracketed: true,
                });
            }
            self.initial = patterns[0].modifiers.has('i');
            self.add_patterns(&patterns)?;
        }
        Ok(())
    }

    fn add_castling(&mut self, modifiers: &Modifiers, distance: u8) -> Result<(), BetzaError> {
        if let Some(offset) =
            modifiers.offset_of(&['p', 'g', 'y', 'c', 'k', 'e', 'n', 'o', 'd', 'u', 'x'])
        {
            return Err(BetzaError::unsupported(offset, "castling with modes other than i and j"));
        }
        if !self.initial {
            return Err(BetzaError::unsupported(
                self.offset,
                "castling after moving (O without i)",
            ));
        }
        let sides = directions(&modifiers.direction_runs, AtomShape::Orthogonal).unwrap_or(0x44);
        if sides == 0 {
            return Err(self.no_direction());
        }
        if sides & 0x11 != 0 {
            return Err(BetzaError::unsupported(self.offset, "castling along a file"));
        }
        for point in points_of(sides) {
            let files = if point == 2 { distance as i8 } else { -(distance as i8) };
            let partner_inset = modifiers.count('j').min(16) as u8;
            self.movement.castling.push(CastlingStep { files, partner_inset });
        }
        Ok(())
    }

    fn add_any_square(&mut self, modifiers: &Modifiers) -> Result<(), BetzaError> {
        if !modifiers.direction_runs.is_empty()
            || modifiers.offset_of(&['p', 'g', 'y', 'n', 'j']).is_some()
        {
            return Err(BetzaError::unsupported(self.offset, "directions or hops on U"));
        }
        for x in 1 - self.files..self.files {
            for y in (1 - self.ranks..self.ranks).filter(|&y| (x, y) != (0, 0)) {
                let unloads = modifiers.has('u');
                self.legs = vec![Leg { unloads, ..plain_leg(Needs::Nothing, (x, y)) }];
                self.emit(modifiers.ends().unwrap_or(MOVE_OR_CAPTURE))?;
            }
        }
        Ok(())
    }

    fn add_patterns(&mut self, patterns: &[Pattern]) -> Result<(), BetzaError> {
        if patterns.len() > MAX_LEGS {
            return Err(BetzaError::unsupported(self.offset, format!("more than {MAX_LEGS} legs")));
        }
        for (index, Pattern { modifiers, atom, .. }) in patterns.iter().enumerate() {
            if let Some(offset) = modifiers.offset_of(&['k', 'e'])
                && index + 1 < patterns.len()
            {
                return Err(BetzaError::unsupported(offset, "k or e before the last leg"));
            }
            if let Some(offset) = modifiers.offset_of(&['n', 'j'])
                && atom.shape == AtomShape::Oblique
            {
                let what = "n or j on an oblique leap, whose path is not agreed \
                            (spell out the legs: afsW is the xiangqi horse)";
                return Err(BetzaError::unsupported(offset, what));
            }
        }
        patterns.iter().try_for_each(check_wrapped_leap)?;
        for (pattern, number) in patterns.iter().zip(1..) {
            if let Some(reading) = doubtful_flip(pattern, number == patterns.len()) {
                self.assume(reading);
            }
        }
        self.legs.clear();
        let start = PatternProgress {
            start: Needs::Nothing,
            takes: Takes::Nothing,
            bearing: None,
            turned_right: None,
            flipped: false,
            extent: Some(Extent::default()),
        };
        self.extend(patterns, start)
    }

    /// Tries each direction of the first pattern, then the patterns after it.
    fn extend(&mut self, patterns: &[Pattern], so_far: PatternProgress) -> Result<(), BetzaError> {
        let (pattern, later) = patterns.split_first().expect("a term has a leg");
        let allowed = allowed_points(pattern, so_far);
        if allowed == 0 {
            return Err(self.no_direction());
        }
        for point in points_of(allowed) {
            work::count(1);
            self.trials += 1;
            if self.trials > MAX_TRIALS {
                return Err(self.too_many_routes());
            }
            let leg = concrete_leg(pattern, point, so_far);
            let Some(progress) = self.advance(so_far, pattern.atom, point, leg) else { continue };
            self.legs.push(leg);
            if later.is_empty() {
                self.end_route(&pattern.modifiers, leg)?;
            } else {
                let flipped = progress.flipped != pattern.modifiers.flips();
                let turned_right = opening_turn(patterns, point, so_far).or(progress.turned_right);
                for (start, takes) in landings(&pattern.modifiers) {
                    let next = PatternProgress { start, takes, flipped, turned_right, ..progress };
                    self.extend(later, next)?;
                }
            }
            self.legs.pop();
        }
        Ok(())
    }

    /// The progress after `leg`, unless the route has outgrown the board.
    fn advance(
        &self,
        so_far: PatternProgress,
        atom: Atom,
        point: usize,
        leg: Leg,
    ) -> Option<PatternProgress> {
        let (step, bearing) = (atom.step(point), atom.bearing(point));
        if step.0.abs().max(step.1.abs()) > MAX_LEAP {
            return None;
        }
        let mut extent = so_far.extent.filter(|_| !leg.wraps_files).map(|e| e.after(step));
        // A slide's length is open, so only legs straight on keep a known extent.
        if so_far.bearing.is_some_and(|before| before != bearing)
            && self.legs.iter().any(|earlier| earlier.range != Range::ONCE)
        {
            extent = None;
        }
        if extent.is_some_and(|extent| !self.fits(extent)) {
            return None;
        }
        let turned_right = match so_far.bearing.map(|before| (bearing + 16 - before) % 16) {
            Some(0 | 8) => so_far.turned_right,
            Some(turn) => Some(turn < 8),
            // An oblique first leg counts as a turn away from its long side.
            None => (atom.shape == AtomShape::Oblique).then_some(point.is_multiple_of(2)),
        };
        Some(PatternProgress { bearing: Some(bearing), turned_right, extent, ..so_far })
    }

    /// Ends the route with `leg`, or with the part of it after a hop.
    fn end_route(&mut self, modifiers: &Modifiers, leg: Leg) -> Result<(), BetzaError> {
        let ends = modifiers.ends().unwrap_or(MOVE_OR_CAPTURE);
        if !modifiers.hops() {
            return self.emit(ends);
        }
        let range = if modifiers.flips() { flip(leg.range) } else { Range::Remainder };
        let hopped = Leg { start: Needs::Occupied, takes: Takes::Nothing, unloads: false, ..leg };
        self.legs.push(Leg { range, skips_first: false, ..hopped });
        self.emit(ends)?;
        self.legs.pop();
        Ok(())
    }

    fn assume(&mut self, reading: &'static str) {
        if !self.movement.assumptions.contains(&reading) {
            self.movement.assumptions.push(reading);
        }
    }

    fn emit(&mut self, ends: Ends) -> Result<(), BetzaError> {
        if self.route_count() >= MAX_ROUTES {
            return Err(self.too_many_routes());
        }
        let route = Route { initial: self.initial, legs: self.legs.clone(), ends };
        side_routes::file(route, &mut self.movement)
            .map_err(|what| BetzaError::unsupported(self.offset, what))
    }

    fn route_count(&self) -> usize {
        self.movement.routes.len() + self.movement.side_routes.len()
    }

    fn fits(&self, extent: Extent) -> bool {
        extent.high.0 - extent.low.0 < self.files && extent.high.1 - extent.low.1 < self.ranks
    }

    fn no_direction(&self) -> BetzaError {
        BetzaError::syntax(self.offset, "the direction letters leave no way to go")
    }

    fn too_many_routes(&self) -> BetzaError {
        BetzaError::unsupported(self.offset, format!("a move with more than {MAX_ROUTES} paths"))
    }
}

fn check_wrapped_leap(pattern: &Pattern) -> Result<(), BetzaError> {
    match pattern.modifiers.offset_of(&['o']) {
        Some(offset) if pattern.atom.long > MAX_LEAP => {
            let what = format!("a leap of more than {MAX_LEAP} squares round joined edges");
            Err(BetzaError::unsupported(offset, what))
        }
        _ => Ok(()),
    }
}
