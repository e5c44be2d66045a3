//! What a search has found. The hidden lines of the examples search the position after 1. f3 e5 2. g4.

use std::time::Duration;

use super::LegalMove;
use crate::game::Game;
use crate::search::{PvLine, Report, Score};

/// A search's result, or its state after a depth.
///
/// ```
/// # use caravan::*;
/// let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
/// let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
/// assert_eq!(analysis.lines()[0].san(), ["Qh4#"]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    depth: u32,
    nodes: u64,
    time: Duration,
    lines: Vec<Variation>,
    is_before_roll: bool,
}

/// One move, the play that is expected after it, and its score for the side that makes it.
///
/// ```
/// # use caravan::*;
/// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
/// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
/// let best: &Variation = &analysis.lines()[0];
/// assert_eq!((best.mate(), best.centipawns()), (Some(1), None));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variation {
    found: PvLine,
    moves: Vec<LegalMove>,
    san: Vec<String>,
}

impl Analysis {
    pub(super) fn new(game: &Game, is_before_roll: bool, report: &Report) -> Analysis {
        let line = |found: &PvLine| Variation {
            moves: LegalMove::line(game, &found.moves),
            san: game.spell_line(&found.moves, Game::san),
            found: found.clone(),
        };
        let Report { depth, nodes, time, .. } = *report;
        Analysis {
            depth,
            nodes,
            time,
            lines: report.lines.iter().map(line).collect(),
            is_before_roll,
        }
    }

    /// `None` if the game is over, or the die has not been rolled.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.best_move().unwrap().to_string(), "d8h4");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_move(&self) -> Option<&LegalMove> {
        self.lines.first().filter(|_| !self.is_before_roll).map(|line| &line.moves[0])
    }

    /// The best first; or one for each face, before the roll. There are none if the game is over.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.lines().len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn lines(&self) -> &[Variation] {
        &self.lines
    }

    /// In plies.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.depth(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Moves made, by all threads.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert!(analysis.nodes() >= 30);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Since the search began.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert!(!analysis.time().is_zero());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl Variation {
    /// At least one.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.lines()[0].moves()[0].to_string(), "d8h4");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moves(&self) -> &[LegalMove] {
        &self.moves
    }

    /// The same moves in SAN.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.lines()[0].san(), ["Qh4#"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn san(&self) -> &[String] {
        &self.san
    }

    /// `None` if the win or loss is forced.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let analysis = analyser.search(&board, &SearchLimits::new().depth(5))?;
    /// assert!(analysis.lines()[0].centipawns().unwrap().abs() < 200);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn centipawns(&self) -> Option<i32> {
        if let Score::Centipawns(value) = self.found.score { Some(value) } else { None }
    }

    /// The moves to a forced win of any kind; negative for a loss.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.lines()[0].mate(), Some(1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mate(&self) -> Option<i32> {
        if let Score::Mate(moves) = self.found.score { Some(moves) } else { None }
    }

    /// The estimated chances of a win, a draw and a loss, in thousandths.
    ///
    /// ```
    /// # use caravan::*;
    /// # let board = Board::from_pgn("1. f3 e5 2. g4", None)?;
    /// # let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(3))?;
    /// assert_eq!(analysis.lines()[0].wdl(), [1000, 0, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wdl(&self) -> [u16; 3] {
        self.found.wdl
    }

    /// With dice, the face that the first move is for.
    ///
    /// ```
    /// # use caravan::*;
    /// # let mut analyser = Analyser::new();
    /// let board = Board::new(&Variant::named("oblong-dice")?);
    /// let analysis = analyser.search(&board, &SearchLimits::new().depth(1))?;
    /// assert_eq!(analysis.lines()[5].roll(), Some(6));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn roll(&self) -> Option<u8> {
        self.found.roll.map(|roll| roll.face())
    }
}
