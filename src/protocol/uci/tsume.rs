//! USI's `go mate`. It asks for a mate by an unbroken run of checks, where the engine's own search
//! would take any win.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::UciDialect;
use super::errand::Errand;
use crate::game::{Game, Move, each_width};

const TIMEOUT: &str = "checkmate timeout";
const MOST_CHECKS: u8 = 100;
const MOST_REMEMBERED: usize = 1 << 21;

pub fn start(game: Game, time: Option<Duration>) -> Errand {
    Errand::start(TIMEOUT, move |stop| {
        let deadline = time.map(|time| Instant::now() + time);
        let mut solver = TsumeSolver { game: game.clone(), stop, deadline, known: HashMap::new() };
        match solver.solve() {
            Some(line) if line.is_empty() => "checkmate nomate".into(),
            Some(line) => {
                format!("checkmate {}", UciDialect::Usi.write_line(&game, &line).join(" "))
            }
            None => TIMEOUT.into(),
        }
    })
}

/// From the attacker's worst to its best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    NoMate,
    /// More checks are needed to tell.
    Open,
    Mate,
}

/// Its methods give `None` when time is up.
struct TsumeSolver<'a> {
    game: Game,
    stop: &'a AtomicBool,
    deadline: Option<Instant>,
    /// By the key of a position with the attacker to move: what so many checks have shown.
    known: HashMap<u64, (u8, Prospect)>,
}

impl TsumeSolver<'_> {
    /// The shortest mate against the longest defence. The line is empty if there is none.
    fn solve(&mut self) -> Option<Vec<Move>> {
        let mut checks = 1;
        loop {
            match self.attack(checks)? {
                Prospect::NoMate => return Some(Vec::new()),
                Prospect::Open if checks == MOST_CHECKS => return None,
                Prospect::Open => checks += 1,
                Prospect::Mate => break,
            }
        }
        for left in (0..checks).rev() {
            self.play_first(|solver| Some(solver.defend(left)? == Prospect::Mate))?;
            if left > 0 {
                self.play_first(|solver| Some(solver.attack(left - 1)? != Prospect::Mate))?;
            }
        }
        let made = self.game.moves_made();
        Some(made[made.len() + 1 - 2 * usize::from(checks)..].to_vec())
    }

    /// Plays the first move after which `suits` holds.
    fn play_first(&mut self, suits: impl Fn(&mut Self) -> Option<bool>) -> Option<()> {
        for mv in self.game.legal_moves(None) {
            self.game.play(mv);
            if suits(self)? {
                return Some(());
            }
            self.game.undo();
        }
        None
    }

    fn attack(&mut self, checks: u8) -> Option<Prospect> {
        let key = each_width!(self.game.position(), position => position.key());
        match self.known.get(&key) {
            Some(&(_, Prospect::NoMate)) => return Some(Prospect::NoMate),
            Some(&(tried, Prospect::Open)) if checks <= tried => return Some(Prospect::Open),
            Some(&(needed, Prospect::Mate)) if checks >= needed => return Some(Prospect::Mate),
            _ if checks == 0 => return Some(Prospect::Open),
            _ if self.stop.load(Relaxed) => return None,
            _ if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) => return None,
            _ => {}
        }
        let mut best = Prospect::NoMate;
        for mv in self.game.legal_moves(None) {
            self.game.play(mv);
            best = best.max(self.defend(checks - 1)?);
            self.game.undo();
            if best == Prospect::Mate {
                break;
            }
        }
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, (checks, best));
        Some(best)
    }

    /// `checks` more may follow the move just made.
    fn defend(&mut self, checks: u8) -> Option<Prospect> {
        if !self.game.in_check() {
            return Some(Prospect::NoMate);
        }
        let replies = self.game.legal_moves(None);
        if replies.is_empty() {
            let winner = self.game.outcome().and_then(|outcome| outcome.winner);
            let is_won = winner == Some(!self.game.side_to_move());
            return Some(if is_won { Prospect::Mate } else { Prospect::NoMate });
        }
        for reply in replies {
            self.game.play(reply);
            let prospect = self.attack(checks)?;
            self.game.undo();
            if prospect != Prospect::Mate {
                return Some(prospect);
            }
        }
        Some(Prospect::Mate)
    }
}
