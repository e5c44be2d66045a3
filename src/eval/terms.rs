//! The terms of the evaluation, and where each one's weights lie in one flat list.

use crate::board::Kind;

/// A middle-game and an endgame weight, in centipawns, for every slot.
pub type Weights = Vec<[f32; 2]>;

/// Keeps every sum of weights inside 32 bits.
pub const HEAVIEST: f32 = 5000.0;

/// Pawns are told apart up to this many steps from promotion.
pub const PAWN_STEPS: usize = 8;

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident $name:literal $rows:tt x $width:expr, spread $spread:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term { $($(#[$doc])* $term),* }

        impl Term {
            pub const ALL: &[Term] = &[$(Term::$term),*];
            const SHAPES: &[(&str, usize, usize)] = &[$(($name, $rows, $width)),*];
            const SPREADS: &[u8] = &[$($spread),*];
        }
    };
}

const KINDS: usize = Kind::SLOTS;

terms! {
    Material "material" KINDS x 1, spread 60,
    /// Counted from the owner's edge.
    Rank "rank" KINDS x 16, spread 11,
    /// Counted from the nearer edge.
    File "file" KINDS x 8, spread 9,
    /// The square root of the number of safe moves, and that number.
    Mobility "mobility" KINDS x 2, spread 3,
    Pair "pair" KINDS x 1, spread 15,
    /// No pawn of its own on the file, and none at all.
    OpenFile "open-file" KINDS x 2, spread 9,
    /// Guarded by a pawn where no enemy pawn can ever attack it.
    Outpost "outpost" KINDS x 1, spread 10,
    /// Steps to its own king and to the enemy's.
    KingDistance "king-distance" KINDS x 2, spread 2,
    /// Attacked by a pawn, by another cheaper piece, and while unguarded.
    Threatened "threatened" KINDS x 3, spread 15,
    /// Squares next to the enemy king that it attacks.
    KingRing "king-ring" KINDS x 1, spread 3,
    SafeCheck "safe-check" KINDS x 1, spread 14,
    /// By the number of pieces that attack the enemy king's ring.
    KingAttackers "king-attackers" 1 x 8, spread 18,
    /// Attacked ring squares that only the king guards, by the number of attackers.
    WeakRing "weak-ring" 1 x 4, spread 7,
    /// Own pawns one and two ranks ahead of the king, files by it with none, and enemy pawns near.
    Shelter "shelter" 1 x 4, spread 7,
    PawnPushThreat "pawn-push-threat" 1 x 1, spread 7,
    Doubled "doubled" 1 x 1, spread 8,
    Isolated "isolated" 1 x 1, spread 7,
    Supported "supported" 1 x PAWN_STEPS, spread 7,
    Phalanx "phalanx" 1 x PAWN_STEPS, spread 7,
    Passed "passed" 1 x PAWN_STEPS, spread 16,
    /// The square ahead is empty and not attacked.
    PassedFree "passed-free" 1 x PAWN_STEPS, spread 14,
    PassedOwnKing "passed-own-king" 1 x PAWN_STEPS, spread 3,
    PassedEnemyKing "passed-enemy-king" 1 x PAWN_STEPS, spread 4,
    /// By the number of pieces left, where losing the last loses the game.
    LastPieces "last-men" 1 x 4, spread 40,
    Tempo "tempo" 1 x 1, spread 8,
    /// For each in hand, and more for the first.
    Hand "hand" KINDS x 2, spread 40,
    /// It is in hand, and can be dropped safely with check.
    DropCheck "drop-check" KINDS x 1, spread 20,
    /// Empty squares next to the enemy king that only it guards, by the force in hand.
    Holes "holes" 1 x 8, spread 7,
    /// Attacked squares next to the enemy king, by the force in hand.
    Pressure "pressure" 1 x 8, spread 9,
    /// A capture would blow up the enemy king; own pieces next to its own king.
    Blast "blast" 1 x 2, spread 30,
    /// An enemy of this kind would go up in some capture.
    BlastThreat "blast-threat" KINDS x 1, spread 15,
    /// By the checks still needed, from 1.
    ChecksLeft "checks-left" 1 x 8, spread 80,
    /// Checks that could be given, up to two, by the checks still needed.
    CheckChances "check-chances" 1 x 8, spread 25,
    /// By the moves that the nearest piece needs to reach the flag, from 0.
    FlagSteps "flag-steps" 1 x 8, spread 60,
    /// That piece has a safe move that brings it nearer.
    FlagOpen "flag-open" 1 x 8, spread 30,
    /// The same, and it is that side's turn.
    FlagTempo "flag-tempo" 1 x 8, spread 30,
    /// The moves that all its pieces have gained on the flag.
    FlagProgress "flag-progress" 1 x 1, spread 8,
    /// For each type that must not die out, by how many of it can still be lost.
    Spare "spare" 1 x 6, spread 50,
    /// One piece that cannot be spared is attacked; several are.
    VitalAttacked "vital-attacked" 1 x 2, spread 40,
    /// It is aimed at a king in a palace, by the number of pieces in the way.
    Aimed "aimed" KINDS x 3, spread 15,
    /// By the gates that it has beyond those that its pieces in hand need.
    SpareGates "spare-gates" 1 x 4, spread 25,
    /// By its royals beyond the first: where it may lose them, and where it must guard each.
    SpareRoyals "spare-royals" 1 x 3, spread 60,
    GuardedRoyals "guarded-royals" 1 x 3, spread 60,
    /// It would win on points.
    PointsLead "points-lead" 1 x 1, spread 30,
    /// By the pieces and attacked squares in the way of a castling that wins.
    CastlingWay "castling-way" 1 x 6, spread 60,
}

impl Term {
    const STARTS: [usize; Term::ALL.len() + 1] = {
        let (mut starts, mut index) = ([0; Term::ALL.len() + 1], 0);
        while index < Term::ALL.len() {
            starts[index + 1] = starts[index] + Term::SHAPES[index].1 * Term::SHAPES[index].2;
            index += 1;
        }
        starts
    };
    pub const SLOTS: usize = Term::STARTS[Term::ALL.len()];

    pub fn name(self) -> &'static str {
        Term::SHAPES[self as usize].0
    }

    /// For each slot, how far its derived weight is likely to be from the best one.
    pub fn spreads() -> Vec<f32> {
        let of_term = |&term: &Term| term.slots().map(move |_| Term::SPREADS[term as usize].into());
        Term::ALL.iter().flat_map(of_term).collect()
    }

    /// Whether only games with some family of rules have it.
    pub fn is_for_a_family(self) -> bool {
        self as usize > Term::Tempo as usize
    }

    pub fn is_by_kind(self) -> bool {
        Term::SHAPES[self as usize].1 == KINDS
    }

    /// The number of weights for each kind, or in all.
    #[inline(always)]
    pub fn width(self) -> usize {
        Term::SHAPES[self as usize].2
    }

    pub fn slots(self) -> std::ops::Range<usize> {
        Term::STARTS[self as usize]..Term::STARTS[self as usize + 1]
    }

    /// A column past the last counts as the last.
    #[inline(always)]
    pub fn at(self, column: usize) -> usize {
        Term::STARTS[self as usize] + column.min(self.width() - 1)
    }

    #[inline(always)]
    pub fn of(self, kind: Kind, column: usize) -> usize {
        self.at(column) + kind.index() * self.width()
    }
}
