//! The host's side of UCI.

use super::adapter::{EngineMessage, MoveRequest, ProtocolAdapter};
use super::error::PlayerError;
use super::game_setup::{GameSetup, VARIANT_PATH, set_up_position, unknown_game};
use super::options::DeclaredOptions;
use super::process::Process;
use super::search_report::SearchReport;
use crate::game::{Game, Move};
use crate::notation::xboard::native;
use crate::text::excerpt;
use crate::tournament::clock::{PlayerClock, TimeControl};
use crate::tournament::verdict::Verdict;

const VARIANT_OPTION: &str = "UCI_Variant";
const CHESS960_OPTION: &str = "UCI_Chess960";
const PONDER_OPTION: &str = "Ponder";

#[derive(Default)]
pub struct Uci {
    /// The `position` command up to its moves.
    start: String,
    /// Each after a blank.
    moves: String,
    shares_start: bool,
    can_ponder: bool,
    /// As the engine wrote it after its last move.
    expected_reply: Option<String>,
    /// While the engine ponders: `moves` and the reply that it expects.
    pondered_moves: Option<String>,
}

/// The answer to `uci`.
#[derive(Default)]
struct Identity {
    name: Option<String>,
    options: DeclaredOptions,
}

/// Also returns the engine's name for itself.
pub fn handshake(process: &mut Process) -> Result<(Uci, Option<String>), PlayerError> {
    let Identity { name, options: mut declared } = Identity::ask(process, &[])?;
    let setup = GameSetup::new(process, &declared);
    let (files, mut options): (Vec<_>, Vec<_>) = setup
        .options
        .iter()
        .cloned()
        .partition(|option| option.0.eq_ignore_ascii_case(VARIANT_PATH));
    if !files.is_empty() {
        // An engine lists its new games if asked again. Some play chess when told an unknown one.
        declared.set_all(process, &files)?;
        declared = Identity::ask(process, &files)?.options;
    }
    if process.spec.ponders {
        options.insert(0, (PONDER_OPTION.into(), "true".into()));
    }
    let rules = process.context.game.rules();
    let sets_chess960 = rules.is_chess960() && declared.find(CHESS960_OPTION).is_some();
    if sets_chess960 {
        options.insert(0, (CHESS960_OPTION.into(), "true".into()));
    }
    // An engine that knows only chess needs no more than that option.
    let is_shuffled_chess = sets_chess960 && rules.xboard_name.as_deref() == Some(native::CHESS960);
    if !options.iter().any(|option| option.0.eq_ignore_ascii_case(VARIANT_OPTION)) {
        let listed = declared.find(VARIANT_OPTION).map(|option| option.choices());
        let takes_any = listed.is_some_and(<[_]>::is_empty).then(|| setup.names[0].clone());
        match setup.listed_name(listed.unwrap_or_default()).or(takes_any) {
            Some(name) => declared.set(process, VARIANT_OPTION, &name)?,
            None if setup.is_default_game || is_shuffled_chess => {}
            None => return Err(unknown_game(process.spec, &setup.names[0])),
        }
    }
    declared.set_all(process, &options)?;
    process.send("isready");
    process.await_options(&options, |line| line == "readyok")?;
    // With dice, the search would need a roll that is yet to come.
    let has_dice = process.context.game.rules().dice.is_some();
    let can_ponder = declared.find(PONDER_OPTION).is_some() && !has_dice;
    Ok((Uci { can_ponder, shares_start: setup.shares_start, ..Uci::default() }, name))
}

impl Identity {
    /// `options` are those that have just been sent.
    fn ask(process: &mut Process, options: &[(String, String)]) -> Result<Identity, PlayerError> {
        process.send("uci");
        let mut identity = Identity::default();
        process.await_options(options, |line| {
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["id", "name", _, ..] => identity.name = Some(excerpt(&words[2..].join(" "))),
                ["option", "name", ref rest @ ..] => identity.options.declare_uci(rest),
                _ => {}
            }
            words.first() == Some(&"uciok")
        })?;
        Ok(identity)
    }
}

impl Uci {
    fn position(&self, moves: &str) -> String {
        let keyword = if moves.is_empty() { "" } else { " moves" };
        format!("position {}{keyword}{moves}", self.start)
    }

    /// Throws away the move that the search ends with, lest it be taken for the next one's.
    fn stop_pondering(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        if self.pondered_moves.take().is_some() {
            process.send("stop");
            process.await_line(process.timeouts.ping, |line| {
                line.split(' ').next() == Some("bestmove")
            })?;
        }
        Ok(())
    }
}

impl ProtocolAdapter for Uci {
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), PlayerError> {
        let start = set_up_position(opening, self.shares_start);
        self.start = start.map_or("startpos".into(), |start| format!("fen {}", start.fen()));
        let spell = |game: &mut Game, mv| format!(" {}", game.coordinates(mv));
        self.moves = opening.rewound().spell_line(&opening.moves_made(), spell).concat();
        process.send(format!("ucinewgame\n{}\nisready", self.position(&self.moves)));
        process.await_line(process.timeouts.new_game, |line| line == "readyok").map(drop)
    }

    fn tell_move(&mut self, game: &Game, mv: Move) {
        self.moves.push(' ');
        self.moves += &game.coordinates(mv);
    }

    fn ponder(&mut self, process: &mut Process, game: &Game, clocks: [PlayerClock; 2]) {
        let named = self.expected_reply.take().filter(|_| self.can_ponder);
        let Some(reply) = named.and_then(|text| game.parse_move(&text, None).ok()) else { return };
        let mut expected = game.clone();
        expected.play(reply);
        if expected.outcome().is_none() {
            let moves = format!("{} {}", self.moves, game.coordinates(reply));
            let limits = limits(&MoveRequest { game: &expected, clocks, roll: None });
            process.send(format!("{}\ngo ponder{limits}", self.position(&moves)));
            self.pondered_moves = Some(moves);
        }
    }

    fn prompt(&mut self, process: &mut Process, turn: &MoveRequest) -> Result<String, PlayerError> {
        if self.pondered_moves.take_if(|moves| *moves == self.moves).is_some() {
            return Ok("ponderhit".into());
        }
        self.stop_pondering(process)?;
        Ok(format!("{}\ngo{}", self.position(&self.moves), limits(turn)))
    }

    fn parse_line(&mut self, line: &str, turn: &MoveRequest) -> Result<EngineMessage, PlayerError> {
        let mut words = line.split_whitespace();
        Ok(match words.next() {
            Some("bestmove") => {
                let mv = turn.game.parse_move(words.next().unwrap_or_default(), turn.roll)?;
                self.tell_move(turn.game, mv);
                self.expected_reply =
                    words.skip_while(|&word| word != "ponder").nth(1).map(Into::into);
                EngineMessage::Move(mv)
            }
            Some("info") => SearchReport::from_uci(words)
                .map_or(EngineMessage::Nothing, EngineMessage::Thinking),
            _ => EngineMessage::Nothing,
        })
    }

    fn probe(&self) -> Option<(&'static str, &'static str)> {
        Some(("isready", "readyok"))
    }

    fn wants_restart(&self) -> bool {
        false
    }

    fn end_game(&mut self, process: &mut Process, _: &Verdict) -> bool {
        self.stop_pondering(process).is_ok()
    }
}

/// The words of a `go` command, each after a blank.
fn limits(turn: &MoveRequest) -> String {
    let own = turn.own_clock();
    let mut limits: Vec<(&str, u128)> = Vec::new();
    match own.limits.time {
        TimeControl::Unlimited => {}
        TimeControl::PerMove(time) => limits.push(("movetime", time.as_millis())),
        TimeControl::Session { .. } => {
            // To some engines a time of 0 means that there is no clock.
            let time = |side: usize| turn.clocks[side].remaining.or(own.remaining);
            let time = |side| time(side).unwrap_or_default().as_millis().max(1);
            limits.extend([("wtime", time(0)), ("btime", time(1))]);
            for (name, clock) in ["winc", "binc"].into_iter().zip(&turn.clocks) {
                if let TimeControl::Session { increment, .. } = clock.limits.time {
                    limits.extend((!increment.is_zero()).then_some((name, increment.as_millis())));
                }
            }
            limits.extend(own.moves_to_go.map(|moves| ("movestogo", moves.into())));
        }
    }
    limits.extend(own.limits.depth.map(|depth| ("depth", depth.into())));
    limits.extend(own.limits.nodes.map(|nodes| ("nodes", nodes.into())));
    limits.extend(turn.roll.map(|roll| ("roll", roll.face().into())));
    limits.iter().map(|(name, value)| format!(" {name} {value}")).collect()
}
