//! When a search ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A search ends at the first limit that it reaches, or once it has nothing left to find.
///
/// ```
/// # use caravan::*;
/// # let chess = Variant::named("chess")?;
/// # let mut board = Board::new(&chess);
/// # let mut analyser = Analyser::new();
/// let limits = SearchLimits::new().depth(4).time(std::time::Duration::from_secs(60));
/// assert_eq!(analyser.search(&board, &limits)?.depth(), 4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SearchLimits {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) lines: Option<u32>,
    pub(super) canceller: Canceller,
}

/// Ends a search from another thread or from its progress function. Clones share one state.
///
/// ```
/// # use caravan::*;
/// # let chess = Variant::named("chess")?;
/// # let mut board = Board::new(&chess);
/// # let mut analyser = Analyser::new();
/// let canceller = Canceller::new();
/// let limits = SearchLimits::new().canceller(&canceller);
/// std::thread::spawn(move || canceller.cancel());
/// assert!(analyser.search(&board, &limits)?.best_move().is_some());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Canceller(pub(crate) Arc<AtomicBool>);

impl SearchLimits {
    /// No limit at all: give it one, or a canceller.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// assert!(analyser.search(&board, &SearchLimits::new().nodes(500))?.best_move().is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new() -> SearchLimits {
        SearchLimits::default()
    }

    /// In plies. Depth 1 is always searched.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// assert_eq!(analyser.search(&board, &SearchLimits::new().depth(2))?.depth(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn depth(self, plies: u32) -> SearchLimits {
        SearchLimits { depth: Some(plies), ..self }
    }

    /// Moves made, by all threads. Depth 1 may take 2,000 whatever the limit.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// assert!(analyser.search(&board, &SearchLimits::new().nodes(5000))?.nodes() <= 5100);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn nodes(self, nodes: u64) -> SearchLimits {
        SearchLimits { nodes: Some(nodes), ..self }
    }

    /// How long to think. A forced move is answered sooner.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let limits = SearchLimits::new().time(std::time::Duration::from_millis(20));
    /// assert!(analyser.search(&board, &limits)?.best_move().is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn time(self, time: Duration) -> SearchLimits {
        SearchLimits { time: Some(time), ..self }
    }

    /// How many of the best moves get a line of their own; one by default.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let limits = SearchLimits::new().depth(2).lines(3);
    /// assert_eq!(analyser.search(&board, &limits)?.lines().len(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn lines(self, count: u32) -> SearchLimits {
        SearchLimits { lines: Some(count), ..self }
    }

    /// A cancelled search returns what it has found.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let canceller = Canceller::new();
    /// canceller.cancel();
    /// assert!(analyser.search(&board, &SearchLimits::new().canceller(&canceller))?.depth() <= 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn canceller(self, canceller: &Canceller) -> SearchLimits {
        SearchLimits { canceller: canceller.clone(), ..self }
    }
}

impl Canceller {
    /// One that has not been used.
    ///
    /// ```
    /// # use caravan::*;
    /// assert!(!Canceller::new().is_cancelled());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new() -> Canceller {
        Canceller::default()
    }

    /// Ends all work that was given it, now or later.
    ///
    /// ```
    /// # use caravan::*;
    /// let canceller = Canceller::new();
    /// canceller.clone().cancel();
    /// assert!(canceller.is_cancelled());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Canceller::cancel`] has been called.
    ///
    /// ```
    /// # use caravan::*;
    /// assert!(!Canceller::default().is_cancelled());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}
