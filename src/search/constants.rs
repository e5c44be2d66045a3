//! The search's fixed limits. Values are in centipawns and depths in plies.

/// Reductions are in parts of a ply.
pub const PLY: i32 = 1024;

pub const ASPIRATION_DEPTH: i32 = 4;

pub const NMP_DEPTH_PER_PLY: i32 = 4;
/// From this depth a null move's cutoff is verified, for zugzwang.
pub const NMP_VERIFICATION_DEPTH: i32 = 12;

pub const PROBCUT_REDUCTION: i32 = 4;

/// The number of moves in a position for which the move counts here are meant.
pub const USUAL_MOVES: i32 = 35;

pub const SINGULAR_MARGIN_PER_PLY: i32 = 1;
pub const MOST_DOUBLE_EXTENSIONS: u8 = 6;

/// When more than this many of the moves just tried were refuted, the next will be too.
pub const LMR_CUTOFF_COUNT: u32 = 2;

/// With this many pieces or fewer, every position is evaluated in full.
pub const ENDGAME_PIECES: u32 = 8;
/// The budget of one quiescence search, in nodes.
pub const QSEARCH_NODES: u64 = 1000;
/// The first iteration's budgets together. A move may be searched twice, and each search may take
/// twice its budget, which keeps depth 1 under 100,000 nodes.
pub const QSEARCH_FIRST_ITERATION: u64 = 20_000;
/// The nodes of each of them, once the first iteration has run out of time.
pub const QSEARCH_NODES_WHEN_LATE: u64 = 12;

/// A move that leaves a piece this near the flag is a threat.
pub const FLAG_THREAT_STEPS: u8 = 2;
/// This many plies into quiescence search, only the likeliest forced capture is tried.
pub const QSEARCH_FORCED_PLIES: i32 = 1;
/// A node whose side must make one of this many captures or fewer is extended.
pub const MOST_EXTENDED_CAPTURES: usize = 3;

/// Quiescence search tries a capture with the duck on this many squares, unless they all lose.
pub const QSEARCH_PLACEMENTS: u32 = 2;
/// A quiet move that wins this much is searched as a promotion is.
pub const QUIET_GAIN: i32 = 150;

/// With this many plies or fewer left on the halfmove clock, the clock is part of the TT key.
pub const CLOCK_IN_KEY: u32 = 10;

pub const HISTORY_LIMIT: i32 = 16_384;
pub const EVAL_BONUS_LIMIT: i32 = 250;
/// For MVV-LVA, no capturing piece is dearer than this.
pub const DEAREST_ATTACKER: i32 = 1000;

pub const CORRECTION_LIMIT: i32 = 1024;
/// The sum of the correction tables, over this, is in centipawns.
pub const CORRECTION_DIVISOR: i32 = 21;
