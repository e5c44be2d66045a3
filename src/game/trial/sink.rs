//! The sink that stands between the direct generator and the caller's, and picks the moves to try.

use crate::board::{Bitboard, Color, Kind, Square};
use crate::game::pseudo_royals::Royals;
use crate::game::{Move, MoveSink, Position};

/// The caller's sink is not generic here, so the generator is compiled only once more.
pub struct Trial<'a, B> {
    position: &'a Position<B>,
    sink: &'a mut dyn MoveSink<B>,
    royals: Royals<B>,
    /// Any move from one of these, or to one of those, is tried.
    origins: B,
    targets: B,
    /// The moves from these have extended forms, with the duck or by gating.
    extended: B,
    /// Where checks are banned, the squares from which each kind could give one.
    checking: &'a [B],
}

impl<'a, B: Bitboard> Trial<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, sink: &'a mut dyn MoveSink<B>) -> Self {
        let (rules, us, royals) = (position.rules(), position.side, position.royals());
        let mut guarded = royals.ours | royals.candidates;
        if position.tables.tries_royals {
            guarded |= position.royal_pieces(us);
        }
        let none = B::EMPTY;
        let mut trial = Trial {
            position,
            sink,
            royals,
            origins: guarded,
            targets: none,
            extended: none,
            checking: &[],
        };
        for royal in guarded.squares() {
            trial.watch_lines(royal, !us);
        }
        if position.state.check_info.is_pseudo_check || position.in_check() && guarded.any() {
            trial.targets = position.tables.board;
        } else if rules.blast.is_some() || !rules.mutually_immune.is_empty() {
            trial.targets |= position.of_color(!us);
        }
        let bans_drop_checks = rules.drops.as_ref().is_some_and(|drops| drops.bans_checks);
        if (rules.checks.is_banned || bans_drop_checks) && position.can_be_checked[(!us).index()] {
            trial.watch_lines(position.king(!us), us);
            trial.checking = position.tables.origins[us.index()].by_kind(position.king(!us));
        }
        if position.tables.has_rare_rules {
            trial.watch_rare_rules(guarded);
        }
        trial
    }

    /// Marks the squares on which a change could open one of a side's attacks on a square.
    #[inline(always)]
    fn watch_lines(&mut self, square: Square, by: Color) {
        let position = self.position;
        for from in position.pseudo_attackers(square, by).squares() {
            let Some(piece) = position.board[from] else { continue };
            let move_table = position.tables.move_table(piece);
            let between = move_table.between(from, square);
            if move_table.needs_path_walk() {
                self.origins |= between;
                self.targets |= between;
            } else if !(between & position.occupied()).several() {
                self.origins |= between;
            }
        }
    }

    #[inline(always)]
    fn watch_rare_rules(&mut self, guarded: B) {
        let (position, tables, us) = (self.position, &self.position.tables, self.position.side);
        let (rules, enemies) = (position.rules(), position.of_color(!us));
        self.extended = if rules.has_duck { tables.board } else { position.gates(us) };
        self.origins |= position.of_kinds(tables.changers);
        self.targets |= position.of_kinds(tables.limited_victims) & enemies;
        if rules.petrifying.is_some() {
            self.targets |= enemies;
        }
        if rules.leap_needs_safe_way {
            self.origins |= position.royal_pieces(us);
        }
        if rules.checks.bans_facing && tables.tries_royals {
            self.origins |= position.facing_squares(us, position.occupied());
        }
        let is_near = |from: Square| {
            position.board[from]
                .is_some_and(|piece| (tables.piece(piece).odd_range(from) & guarded).any())
        };
        // Attacks that the tables do not hold could be opened by any move.
        if position.is_bikjang()
            || !position.compulsory_drops().is_empty()
            || !self.checking.is_empty() && tables.has_odd_attacks
            || (position.of_kinds(tables.odd_attackers) & enemies).squares().any(is_near)
        {
            self.targets = tables.board;
        }
    }

    #[inline(always)]
    fn doubtful_targets(&self, kind: Kind) -> B {
        self.checking.get(kind.index()).map_or(self.targets, |&checks| checks | self.targets)
    }

    /// The targets without those that are doubtful and whose moves fail.
    #[inline(always)]
    fn passing(&self, mut targets: B, doubtful: B, move_to: impl Fn(Square) -> Move) -> B {
        for to in (targets & doubtful).squares() {
            if !self.position.try_move(&self.royals, move_to(to)) {
                targets ^= B::single(to);
            }
        }
        targets
    }

    /// Adds all the forms of a move. `is_legal` is about its base.
    fn add_forms(&mut self, base: Move, is_legal: bool) {
        let Trial { position, royals, sink, .. } = self;
        let rules = position.rules();
        if rules.has_duck && rules.pseudo_royals.is_some() {
            // The duck may be what shields them.
            let forms = position.duck_squares(base).squares().map(|square| base.extended(square.0));
            forms.filter(|&mv| position.try_move(royals, mv)).for_each(|mv| sink.add(mv));
        } else if is_legal && rules.has_duck {
            sink.add_with_duck(base, position.duck_squares(base));
        } else if is_legal {
            sink.add(base);
            position.for_each_gating(base, |mv| {
                // The entering piece may be a hopper's screen, but shields nothing.
                if !position.tables.has_hoppers && !position.tables.needs_trial
                    || position.try_move(royals, mv)
                {
                    sink.add(mv);
                }
            });
        }
    }
}

impl<B: Bitboard> MoveSink<B> for Trial<'_, B> {
    fn add(&mut self, found: Move) {
        let is_legal = self.position.try_move(&self.royals, found);
        if self.extended.any() {
            self.add_forms(found, is_legal);
        } else if is_legal {
            self.sink.add(found);
        }
    }

    #[inline(always)]
    fn add_from(&mut self, from: Square, mut targets: B) {
        let Some(piece) = self.position.board[from].filter(|_| targets.any()) else { return };
        targets = self.position.unhopped(piece, from, targets);
        let doubtful =
            if self.origins.has(from) { targets } else { self.doubtful_targets(piece.kind()) };
        let legal = self.passing(targets, doubtful, |to| Move::new(from, to));
        if self.extended.has(from) {
            targets.squares().for_each(|to| self.add_forms(Move::new(from, to), legal.has(to)));
        } else {
            self.sink.add_from(from, legal);
        }
    }

    #[inline(always)]
    fn add_steps(&mut self, step: i32, targets: B) {
        if targets.none() {
            return;
        }
        let places = step.unsigned_abs();
        let shifted = |origins: B| match step {
            0 => origins,
            1.. => origins.shift_up(places),
            _ => origins.shift_down(places),
        };
        let doubtful =
            shifted(self.origins) | self.doubtful_targets(self.position.tables.pawns.kind);
        let move_to = |to: Square| Move::new(to.offset(-step), to);
        let (legal, extended) = (self.passing(targets, doubtful, move_to), shifted(self.extended));
        (targets & extended).squares().for_each(|to| self.add_forms(move_to(to), legal.has(to)));
        self.sink.add_steps(step, legal & !extended);
    }

    fn add_drops(&mut self, kind: Kind, targets: B) {
        let mut groups = self.position.rules().pseudo_royals.iter().flat_map(|rule| &rule.groups);
        let may_be_royal =
            groups.any(|group| group.has(kind)) || self.position.tables.royal_kinds.has(kind);
        let changes_attacks = !self.position.tables.imitators.is_empty();
        let doubtful =
            if may_be_royal || changes_attacks { targets } else { self.doubtful_targets(kind) };
        self.sink.add_drops(kind, self.passing(targets, doubtful, |to| Move::drop(kind, to)));
    }
}
