//! Sides, kinds of piece, and the pieces that stand on squares.

use std::fmt;
use std::ops::Not;

/// The most kinds of piece in one game.
pub const MAX_KINDS: usize = Kind::SLOTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const BOTH: [Color; 2] = [Color::White, Color::Black];

    /// Whose a letter is in a FEN: capitals are White's.
    pub fn of_letter(letter: char) -> Color {
        if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black: the sign of a step forward.
    #[inline(always)]
    pub fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["White", "Black"][self.index()])
    }
}

/// A kind of piece: its place in the game's list of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u8);

impl Kind {
    /// An array of this length can be indexed by any kind without a bounds check.
    pub const SLOTS: usize = 64;
    /// A slot that no piece uses, so that hot code needs no test for a game without a king or pawn.
    /// A game that fills every slot has no use for it: it must have a king, and is given a pawn.
    pub const NONE: Kind = Kind(Self::SLOTS as u8 - 1);

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::SLOTS
    }
}

/// A set of kinds. Iterating empties it, lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(u64);

impl KindSet {
    pub const EMPTY: KindSet = KindSet(0);
    pub const ALL: KindSet = KindSet(u64::MAX);

    #[inline(always)]
    pub fn with(self, kind: Kind) -> KindSet {
        KindSet(self.0 | 1 << kind.index())
    }

    #[inline(always)]
    pub fn without(self, kind: Kind) -> KindSet {
        KindSet(self.0 & !(1 << kind.index()))
    }

    #[inline(always)]
    pub fn union(self, other: KindSet) -> KindSet {
        KindSet(self.0 | other.0)
    }

    #[inline(always)]
    pub fn common(self, other: KindSet) -> KindSet {
        KindSet(self.0 & other.0)
    }

    #[inline(always)]
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for KindSet {
    type Item = Kind;

    #[inline(always)]
    fn next(&mut self) -> Option<Kind> {
        (self.0 != 0).then(|| {
            let kind = Kind(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            kind
        })
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(KindSet::EMPTY, KindSet::with)
    }
}

/// A kind of piece in one side's colour. `Option<Piece>` is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(std::num::NonZeroU8);

impl Piece {
    /// An array of this length can be indexed by any piece without a bounds check.
    pub const SLOTS: usize = 2 * Kind::SLOTS;
    const PRESENT: std::num::NonZeroU8 = std::num::NonZeroU8::new(Self::SLOTS as u8).unwrap();

    #[inline(always)]
    pub fn new(color: Color, kind: Kind) -> Piece {
        Piece(Self::PRESENT | (kind.index() << 1 | color.index()) as u8)
    }

    /// Below twice the game's number of kinds.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) % Self::SLOTS
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind((self.index() >> 1) as u8)
    }

    #[inline(always)]
    pub fn color(self) -> Color {
        // Indexing `Color::BOTH` would cost a load.
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }
}
