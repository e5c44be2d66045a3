//! Reads the `go` command.

use std::collections::HashMap;
use std::time::Duration;

use super::UciDialect;
use crate::board::Color;
use crate::game::{Game, Move, Roll};
use crate::search::{Clock, Limits};
use crate::text::excerpt;

const NUMBER_WORDS: [&str; 10] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"];
const OTHER_WORDS: [&str; 4] = ["searchmoves", "roll", "ponder", "infinite"];
const USI_WORDS: [&str; 1] = ["byoyomi"];
const UCCI_WORDS: [&str; 6] =
    ["time", "increment", "opptime", "oppincrement", "oppmovestogo", "draw"];
/// With byoyomi, a move takes that and this part of the main time.
const MAIN_TIME_SHARE: u32 = 30;
const DEEPEST_PERFT: u32 = 64;
/// A year. Longer times are cut to this, so that sums of them cannot overflow.
const MOST_MILLISECONDS: f64 = 365.0 * 24.0 * 3600.0 * 1000.0;
/// Beyond any depth or move count that a search can reach, and safe to multiply.
const LARGEST_COUNT: f64 = 10_000.0;

pub enum Task {
    Search(Limits),
    Perft {
        depth: u32,
        first_moves: Vec<Move>,
    },
    /// A mate by checks alone, within this time.
    Tsume(Option<Duration>),
    /// Every move is banned.
    NoMove,
}

impl Task {
    pub fn without(self, banned: &[Move], game: &Game) -> Task {
        match self {
            Task::Search(mut limits) if !banned.is_empty() => {
                if limits.search_moves.is_empty() {
                    limits.search_moves = game.legal_moves(limits.roll);
                }
                limits.search_moves.retain(|mv| !banned.contains(mv));
                if limits.search_moves.is_empty() { Task::NoMove } else { Task::Search(limits) }
            }
            other => other,
        }
    }
}

/// Takes what follows `go`, and also returns a warning for each word that was passed over.
pub fn read(
    text: &str,
    game: &Game,
    dialect: UciDialect,
    uses_milliseconds: bool,
) -> Result<(Task, Vec<String>), String> {
    let own_words: &[&str] = match dialect {
        UciDialect::Uci => &[],
        UciDialect::Usi => &USI_WORDS,
        UciDialect::Ucci => &UCCI_WORDS,
    };
    let is_keyword = |word: &&str| {
        [&NUMBER_WORDS, &OTHER_WORDS[..], own_words].iter().any(|list| list.contains(word))
    };
    let mut words = text.split_whitespace().peekable();
    let (mut limits, mut numbers) = (Limits::default(), Numbers::default());
    let (mut candidates, mut unknown) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        // USI's `mate infinite` and UCCI's `depth infinite`.
        if dialect != UciDialect::Uci
            && ["mate", "depth"].contains(&word)
            && words.peek() == Some(&"infinite")
        {
            continue;
        }
        let mut value = || words.next_if(|next| !is_keyword(next));
        match word {
            "ponder" => limits.ponder = true,
            "infinite" => limits.infinite = true,
            // An offer, which a move declines.
            "draw" if is_keyword(&word) => {}
            "searchmoves" => candidates.extend(std::iter::from_fn(value)),
            "roll" => {
                let roll = Roll::parse(value().unwrap_or_default(), game.rules());
                limits.roll = Some(roll.map_err(|error| error.to_string())?);
            }
            _ if is_keyword(&word) => numbers.insert(word, value().unwrap_or_default())?,
            _ => unknown.push(word),
        }
    }

    let mut warnings = Vec::new();
    if !unknown.is_empty() {
        warnings.push(format!("go ignores '{}'", excerpt(&unknown.join(" "))));
    }
    for candidate in candidates {
        match dialect.read_move(game, candidate, limits.roll) {
            Ok(legal) if limits.search_moves.contains(&legal) => {}
            Ok(legal) => limits.search_moves.push(legal),
            Err(error) => warnings.push(format!("searchmoves ignores the {error}")),
        }
    }
    let (move_time, clock) = match dialect {
        UciDialect::Uci => (None, numbers.clock(game.side_to_move())),
        UciDialect::Usi => numbers.usi_times(game.side_to_move()),
        UciDialect::Ucci => {
            (None, numbers.ucci_clock(uses_milliseconds).or(numbers.clock(game.side_to_move())))
        }
    };
    let task = match numbers.get("perft") {
        Some(depth) => perft(depth, game, limits)?,
        None if dialect == UciDialect::Usi
            && text.split_whitespace().any(|word| word == "mate") =>
        {
            Task::Tsume(numbers.time("mate"))
        }
        None => Task::Search(Limits {
            depth: numbers.count("depth"),
            nodes: numbers.get("nodes").map(|nodes| (nodes as u64).max(1)),
            move_time: numbers.time("movetime").or(move_time),
            clock,
            mate: numbers.count("mate"),
            ..limits
        }),
    };
    Ok((task, warnings))
}

fn perft(depth: f64, game: &Game, limits: Limits) -> Result<Task, String> {
    let depth = (0..=DEEPEST_PERFT).find(|&whole| f64::from(whole) == depth);
    Ok(Task::Perft {
        depth: depth.ok_or(format!("go perft needs a depth from 0 to {DEEPEST_PERFT}"))?,
        first_moves: if limits.search_moves.is_empty() {
            game.legal_moves(limits.roll)
        } else {
            limits.search_moves
        },
    })
}

/// Hosts send negative clocks, fractions and numbers of any size. Each is brought into range,
/// because a host whose `go` is refused waits for a move in vain.
#[derive(Default)]
struct Numbers<'a>(HashMap<&'a str, f64>);

impl<'a> Numbers<'a> {
    fn insert(&mut self, name: &'a str, text: &str) -> Result<(), String> {
        let number = text.parse().ok().filter(|number: &f64| !number.is_nan());
        let refusal = || format!("go {name} needs a number, not '{}'", excerpt(text));
        self.0.insert(name, number.ok_or_else(refusal)?);
        Ok(())
    }

    fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied()
    }

    fn count(&self, name: &str) -> Option<u32> {
        self.get(name).map(|count| count.clamp(1.0, LARGEST_COUNT) as u32)
    }

    fn time(&self, name: &str) -> Option<Duration> {
        self.get(name).map(milliseconds)
    }

    fn clock(&self, mover: Color) -> Option<Clock> {
        let remaining = |color: Color| self.time(["wtime", "btime"][color.index()]);
        let increment = self.time(["winc", "binc"][mover.index()]);
        Some(Clock {
            // A host that names any time expects a move, even if it leaves the mover's clock out.
            remaining: remaining(mover).or(increment).or(remaining(!mover))?,
            increment: increment.unwrap_or_default(),
            moves_to_go: self.moves_to_go(),
        })
    }

    /// Some hosts send `movestogo 0` for a game with no further time control.
    fn moves_to_go(&self) -> Option<u32> {
        self.count("movestogo").filter(|_| self.get("movestogo") >= Some(1.0))
    }

    /// A time for this move, or else a clock. To USI the first player is Black.
    fn usi_times(&self, mover: Color) -> (Option<Duration>, Option<Clock>) {
        let main_time = self.time(["btime", "wtime"][mover.index()]).unwrap_or_default();
        let clock = self.clock(!mover);
        match self.time("byoyomi") {
            // Byoyomi that is not used is lost.
            Some(byoyomi) if !byoyomi.is_zero() || clock.is_none() => {
                (Some(byoyomi + main_time / MAIN_TIME_SHARE), None)
            }
            _ => (None, clock),
        }
    }

    fn ucci_clock(&self, uses_milliseconds: bool) -> Option<Clock> {
        let unit = if uses_milliseconds { 1.0 } else { 1000.0 };
        let time = |name| self.get(name).map(|number| milliseconds(number * unit));
        Some(Clock {
            remaining: time("time").or(time("increment")).or(time("opptime"))?,
            increment: time("increment").unwrap_or_default(),
            moves_to_go: self.moves_to_go(),
        })
    }
}

fn milliseconds(number: f64) -> Duration {
    Duration::from_millis(number.clamp(0.0, MOST_MILLISECONDS) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(text: &str, moves: &[&str]) -> Limits {
        limits_in(UciDialect::Uci, true, text, moves)
    }

    fn limits_in(dialect: UciDialect, in_ms: bool, text: &str, moves: &[&str]) -> Limits {
        let mut game = Game::load("chess").unwrap();
        moves.iter().for_each(|text| game.play(game.parse_move(text, None).unwrap()));
        match read(text, &game, dialect, in_ms).unwrap().0 {
            Task::Search(limits) => limits,
            _ => panic!("'{text}' is no search"),
        }
    }

    fn clock(text: &str, moves: &[&str]) -> (u128, u128, Option<u32>) {
        let clock = limits(text, moves).clock.unwrap();
        (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
    }

    #[test]
    fn the_mover_gets_its_own_clock() {
        let text = "wtime 600000 btime 300 winc 70 binc 5 movestogo 12";
        assert_eq!(clock(text, &[]), (600_000, 70, Some(12)));
        assert_eq!(clock(text, &["e2e4"]), (300, 5, Some(12)));
    }

    #[test]
    fn usi_calls_the_first_player_black() {
        let read = |text, moves| limits_in(UciDialect::Usi, true, text, moves);
        let seconds = |clock: Clock| (clock.remaining.as_secs(), clock.increment.as_secs());
        let text = "btime 60000 wtime 9000 binc 2000 winc 1000 byoyomi 0";
        assert_eq!(read(text, &[]).clock.map(seconds), Some((60, 2)));
        assert_eq!(read(text, &["e2e4"]).clock.map(seconds), Some((9, 1)));
        let text = "btime 60000 wtime 0 byoyomi 5000";
        assert_eq!(read(text, &[]).move_time, Some(Duration::from_secs(7)));
        let last = read(text, &["e2e4"]);
        assert!(last.move_time == Some(Duration::from_secs(5)) && last.clock.is_none());
    }

    #[test]
    fn ucci_gives_the_movers_time_in_either_unit() {
        for (in_ms, unit) in [(true, 1), (false, 1000)] {
            let text = "draw time 300 increment 2 opptime 9 oppincrement 7";
            let clock = limits_in(UciDialect::Ucci, in_ms, text, &["e2e4"]).clock.unwrap();
            assert_eq!(
                [clock.remaining, clock.increment].map(|t| t.as_millis()),
                [300 * unit, 2 * unit]
            );
        }
        assert!(limits_in(UciDialect::Ucci, true, "depth infinite", &[]).infinite);
    }

    #[test]
    fn odd_numbers_are_brought_into_range() {
        assert_eq!(clock("wtime -20 btime 9 winc -1 movestogo 0", &[]), (0, 0, None));
        assert_eq!(clock("wtime 1e40 winc 2.5", &[]), (31_536_000_000, 2, None));
        assert_eq!(clock("btime 800", &[]), (800, 0, None));
        let odd = limits("depth 0 nodes -3 mate 99999999999", &[]);
        assert_eq!((odd.depth, odd.nodes, odd.mate), (Some(1), Some(1), Some(10_000)));
        assert!(odd.clock.is_none());
    }

    #[test]
    fn a_move_list_ends_at_the_next_keyword() {
        let read = limits("searchmoves e2e4 d2d4 e2e4 depth 3 ponder", &[]);
        assert_eq!((read.search_moves.len(), read.depth, read.ponder), (2, Some(3), true));
    }
}
