//! The host's side of UCI.

use std::time::Instant;

use super::briefing::{VARIANT_PATH, listed_name, set_up_position, unknown_game};
use super::process::Process;
use super::{Context, Dialect, Evaluation, Heard, Identity, PATIENCE, Trouble, Turn};
use crate::engine::Game;
use crate::game::Move;
use crate::search::Score;
use crate::text::excerpt;
use crate::tournament::clock::{Clock, TimeControl};
use crate::tournament::plan::EngineSpec;
use crate::tournament::verdict::Verdict;

const VARIANT_OPTION: &str = "UCI_Variant";
const PONDER_OPTION: &str = "Ponder";

#[derive(Default)]
pub struct Uci {
    /// The `position` command up to its moves.
    start: String,
    /// Each after a blank.
    moves: String,
    can_ponder: bool,
    /// As the engine wrote it after its last move.
    expected_reply: Option<String>,
    /// While the engine ponders: `moves` and the reply that it expects.
    pondered_moves: Option<String>,
}

/// The answer to `uci`.
#[derive(Default)]
struct Offer {
    name: Option<String>,
    options: Vec<String>,
    variants: Vec<String>,
}

pub fn greet(
    process: &mut Process,
    context: &Context,
    spec: &EngineSpec,
    identity: &mut Identity,
) -> Result<Uci, Trouble> {
    let mut offer = Offer::ask(process)?;
    identity.name = offer.name.take();
    let (files, options): (Vec<_>, Vec<_>) = context
        .options(spec, offer.option(VARIANT_PATH).is_some())
        .into_iter()
        .partition(|option| option.0.eq_ignore_ascii_case(VARIANT_PATH));
    let mut set_all = |process: &mut Process, offer: &Offer, options: &[(String, String)]| {
        for (name, value) in options {
            match offer.option(name) {
                Some(name) if value.is_empty() => process.send(format!("setoption name {name}")),
                Some(name) => process.send(format!("setoption name {name} value {value}")),
                None => identity.warnings.push(format!("has no option '{name}'")),
            }
        }
    };
    if !files.is_empty() {
        // An engine lists its new games if asked again. Some play chess when told an unknown one.
        set_all(process, &offer, &files);
        offer = Offer::ask(process)?;
    }
    if !options.iter().any(|option| option.0.eq_ignore_ascii_case(VARIANT_OPTION)) {
        let names = context.variant_names(spec);
        let takes_any = offer.variants.is_empty() && offer.option(VARIANT_OPTION).is_some();
        match listed_name(&names, &offer.variants).or(takes_any.then(|| names[0].into())) {
            Some(name) => set_all(process, &offer, &[(VARIANT_OPTION.into(), name)]),
            None if context.is_default_game(spec) => {}
            None => return Err(unknown_game(spec, names[0])),
        }
    }
    if spec.ponders {
        set_all(process, &offer, &[(PONDER_OPTION.into(), "true".into())]);
    }
    set_all(process, &offer, &options);
    synchronise(process)?;
    // With dice, the search would need a roll that is yet to come.
    let has_dice = context.game.variant().rules.dice.is_some();
    Ok(Uci { can_ponder: offer.option(PONDER_OPTION).is_some() && !has_dice, ..Uci::default() })
}

impl Offer {
    fn ask(process: &mut Process) -> Result<Offer, Trouble> {
        process.send("uci");
        let (mut offer, deadline) = (Offer::default(), Instant::now() + PATIENCE);
        loop {
            let line = process.expect(deadline)?;
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["uciok", ..] => return Ok(offer),
                ["id", "name", _, ..] => offer.name = Some(excerpt(&words[2..].join(" "))),
                ["option", "name", ref rest @ ..] => {
                    let name = rest.split(|&word| word == "type").next().unwrap_or(rest).join(" ");
                    if name.eq_ignore_ascii_case(VARIANT_OPTION) {
                        let choices = rest.windows(2).filter(|pair| pair[0] == "var");
                        offer.variants = choices.map(|pair| pair[1].into()).collect();
                    }
                    offer.options.push(name);
                }
                _ => {}
            }
        }
    }

    /// The engine's spelling of an option's name.
    fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|own| own.eq_ignore_ascii_case(name))
    }
}

fn synchronise(process: &mut Process) -> Result<(), Trouble> {
    process.send("isready");
    let deadline = Instant::now() + PATIENCE;
    while process.expect(deadline)? != "readyok" {}
    Ok(())
}

impl Uci {
    fn position(&self, moves: &str) -> String {
        let keyword = if moves.is_empty() { "" } else { " moves" };
        format!("position {}{keyword}{moves}", self.start)
    }

    /// Throws away the move that the search ends with, lest it be taken for the next one's.
    fn stop_pondering(&mut self, process: &mut Process) -> Result<(), Trouble> {
        if self.pondered_moves.take().is_some() {
            process.send("stop");
            let deadline = Instant::now() + PATIENCE;
            while process.expect(deadline)?.split(' ').next() != Some("bestmove") {}
        }
        Ok(())
    }
}

impl Dialect for Uci {
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), Trouble> {
        let start = set_up_position(opening);
        self.start = start.map_or("startpos".into(), |start| format!("fen {}", start.fen()));
        let spell = |game: &mut Game, chosen| format!(" {}", game.coordinates(chosen));
        self.moves = opening.rewound().spell_line(&opening.moves_made(), spell).concat();
        process.send(format!("ucinewgame\n{}", self.position(&self.moves)));
        synchronise(process)
    }

    fn tell_move(&mut self, game: &Game, chosen: Move) {
        self.moves.push(' ');
        self.moves += &game.coordinates(chosen);
    }

    fn ponder(&mut self, process: &mut Process, game: &Game, clocks: [Clock; 2]) {
        let named = self.expected_reply.take().filter(|_| self.can_ponder);
        let Some(reply) = named.and_then(|text| game.parse_move(&text, None).ok()) else { return };
        let mut expected = game.clone();
        expected.play(reply);
        if expected.outcome().is_none() {
            let moves = format!("{} {}", self.moves, game.coordinates(reply));
            let limits = limits(&Turn { game: &expected, clocks, roll: None });
            process.send(format!("{}\ngo ponder{limits}", self.position(&moves)));
            self.pondered_moves = Some(moves);
        }
    }

    fn prompt(&mut self, process: &mut Process, turn: &Turn) -> Result<String, Trouble> {
        if self.pondered_moves.take_if(|moves| *moves == self.moves).is_some() {
            return Ok("ponderhit".into());
        }
        self.stop_pondering(process)?;
        Ok(format!("{}\ngo{}", self.position(&self.moves), limits(turn)))
    }

    fn hear(&mut self, line: &str, turn: &Turn) -> Result<Heard, Trouble> {
        let mut words = line.split_whitespace();
        Ok(match words.next() {
            Some("bestmove") => {
                let chosen = turn.game.parse_move(words.next().unwrap_or_default(), turn.roll)?;
                self.tell_move(turn.game, chosen);
                self.expected_reply =
                    words.skip_while(|&word| word != "ponder").nth(1).map(Into::into);
                Heard::Move(chosen)
            }
            Some("info") => evaluation(words).map_or(Heard::Nothing, Heard::Evaluation),
            _ => Heard::Nothing,
        })
    }

    fn probe(&self) -> Option<(&'static str, &'static str)> {
        Some(("isready", "readyok"))
    }

    fn end_game(&mut self, process: &mut Process, _: &Verdict) -> bool {
        self.stop_pondering(process).is_ok()
    }
}

/// The words of a `go` command, each after a blank.
fn limits(turn: &Turn) -> String {
    let own = turn.own_clock();
    let mut limits: Vec<(&str, u128)> = Vec::new();
    match own.allowance.time {
        TimeControl::Unlimited => {}
        TimeControl::PerMove(time) => limits.push(("movetime", time.as_millis())),
        TimeControl::Session { .. } => {
            // To some engines a time of 0 means that there is no clock.
            let time = |side: usize| turn.clocks[side].remaining.or(own.remaining);
            let time = |side| time(side).unwrap_or_default().as_millis().max(1);
            limits.extend([("wtime", time(0)), ("btime", time(1))]);
            for (name, clock) in ["winc", "binc"].into_iter().zip(&turn.clocks) {
                if let TimeControl::Session { increment, .. } = clock.allowance.time {
                    limits.extend((!increment.is_zero()).then_some((name, increment.as_millis())));
                }
            }
            limits.extend(own.moves_to_go.map(|moves| ("movestogo", moves.into())));
        }
    }
    limits.extend(own.allowance.depth.map(|depth| ("depth", depth.into())));
    limits.extend(own.allowance.nodes.map(|nodes| ("nodes", nodes.into())));
    limits.extend(turn.roll.map(|roll| ("roll", roll.face().into())));
    limits.iter().map(|(name, value)| format!(" {name} {value}")).collect()
}

/// The score in an `info` line about the best move.
fn evaluation<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Evaluation> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(Evaluation { score: score?, depth })
}
