//! Endings, solved.

use super::{Analyser, Board, Canceller, Error, ErrorKind, LegalMove, Variant};
use crate::board::Color;
use crate::endgame::{EndgameError, EndingShares, Material, TableVerdict};

/// A position's result with best play, for the side to move.
///
/// ```
/// # use caravan::*;
/// # let chess = Variant::named("chess")?;
/// # let mut analyser = Analyser::new();
/// let board = Board::from_fen(&chess, "4k3/8/4K3/8/8/8/8/7R w")?;
/// let solution = analyser.solve(&board, &Canceller::new())?;
/// assert_eq!(solution.mate(), Some(1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) verdict: TableVerdict,
    pub(crate) moves: Vec<(LegalMove, TableVerdict)>,
}

/// How an ending's legal placements end, with White to move.
///
/// ```
/// # use caravan::*;
/// # let chess = Variant::named("chess")?;
/// # let mut analyser = Analyser::new();
/// let rook = analyser.solve_ending(&chess, "KRvK", &Canceller::new())?;
/// assert_eq!(rook.longest_win().unwrap().0, 16);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EndingStatistics(EndingShares);

impl Analyser {
    /// Looks a position up, and first solves its ending if need be. That takes a fraction of a second
    /// for three pieces and seconds for four. Later searches of the game use the tables too.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let board = Board::from_fen(&chess, "4k3/8/4K3/8/8/8/8/7R w")?;
    /// let solution = analyser.solve(&board, &Canceller::new())?;
    /// assert_eq!(board.san(solution.moves().next().unwrap().0)?, "Rh8#");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve(&mut self, board: &Board, canceller: &Canceller) -> Result<Solution, Error> {
        let (game, goes_on) = (&board.game, || !canceller.is_cancelled());
        let solved = self.0.solve(game, &goes_on, |tables, host| tables.solve_position(game, host));
        let (verdict, moves) = solved.map_err(refusal)?;
        let moves = moves.into_iter().map(|(mv, verdict)| (LegalMove::new(game, mv), verdict));
        Ok(Solution { verdict, moves: moves.collect() })
    }

    /// Solves an ending that is written as White's pieces, `v`, and Black's.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let knight = analyser.solve_ending(&chess, "KNvK", &Canceller::new())?;
    /// assert_eq!(knight.longest_win(), None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve_ending(
        &mut self,
        variant: &Variant,
        ending: &str,
        canceller: &Canceller,
    ) -> Result<EndingStatistics, Error> {
        let solved = self.0.solve(&variant.0, &|| !canceller.is_cancelled(), |tables, host| {
            tables.solve_shares(&Material::parse(ending, variant.0.rules())?, Color::White, host)
        });
        solved.map(EndingStatistics).map_err(refusal)
    }
}

fn refusal(why: EndgameError) -> Error {
    match why {
        EndgameError::Interrupted(_) => ErrorKind::Cancelled.because(why),
        _ => ErrorKind::Ending.because(why),
    }
}

impl Solution {
    /// The moves to the win, by whatever rule wins; negative or 0 for a loss, and `None` for a draw.
    /// It ignores the move-count rule.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let board = Board::from_fen(&chess, "4k3/8/4K3/8/8/8/8/7R w")?;
    /// let solution = analyser.solve(&board, &Canceller::new())?;
    /// assert_eq!(solution.mate(), Some(1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mate(&self) -> Option<i32> {
        self.verdict.value.moves()
    }

    /// Whether the move-count rule lets that result happen.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let board = Board::from_fen(&chess, "4k3/8/4K3/8/8/8/8/7R w")?;
    /// let solution = analyser.solve(&board, &Canceller::new())?;
    /// assert!(solution.is_within_move_rule());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_within_move_rule(&self) -> bool {
        self.verdict.within_move_rule != Some(false)
    }

    /// Each legal move with its own [`Solution::mate`], the best first.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let board = Board::from_fen(&chess, "4k3/8/4K3/8/8/8/8/7R w")?;
    /// let solution = analyser.solve(&board, &Canceller::new())?;
    /// assert!(solution.moves().all(|(_, mate)| mate >= Some(1)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = (&LegalMove, Option<i32>)> {
        self.moves.iter().map(|(mv, verdict)| (mv, verdict.value.moves()))
    }
}

impl EndingStatistics {
    /// Won, drawn and lost, with no move-count rule.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let rook = analyser.solve_ending(&chess, "KRvK", &Canceller::new())?;
    /// assert_eq!(rook.percentages(), [100.0, 0.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn percentages(&self) -> [f64; 3] {
        self.0.percentages
    }

    /// Its length in moves, and its FEN.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut analyser = Analyser::new();
    /// let rook = analyser.solve_ending(&chess, "KRvK", &Canceller::new())?;
    /// let (moves, fen) = rook.longest_win().unwrap();
    /// let board = Board::from_fen(&chess, fen)?;
    /// assert_eq!(analyser.solve(&board, &Canceller::new())?.mate(), Some(moves));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn longest_win(&self) -> Option<(i32, &str)> {
        self.0.longest.as_ref().map(|(moves, fen)| (*moves, fen.as_str()))
    }
}
