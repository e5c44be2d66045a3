//! The host's side of UCI.

use std::time::Instant;

use super::briefing::{VARIANT_PATH, listed_name, set_up_position, unknown_game};
use super::process::Process;
use super::{Context, Dialect, Evaluation, Heard, Identity, PATIENCE, Trouble, Turn};
use crate::engine::Game;
use crate::game::Move;
use crate::search::Score;
use crate::text::excerpt;
use crate::tournament::clock::TimeControl;
use crate::tournament::plan::EngineSpec;
use crate::tournament::verdict::Verdict;

const VARIANT_OPTION: &str = "UCI_Variant";

#[derive(Default)]
pub struct Uci {
    /// The `position` command up to its moves.
    start: String,
    /// Each after a blank.
    moves: String,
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
    set_all(process, &offer, &options);
    synchronise(process)?;
    Ok(Uci::default())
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
    fn position(&self) -> String {
        let keyword = if self.moves.is_empty() { "" } else { " moves" };
        format!("position {}{keyword}{}", self.start, self.moves)
    }
}

impl Dialect for Uci {
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), Trouble> {
        let start = set_up_position(opening);
        self.start = start.map_or("startpos".into(), |start| format!("fen {}", start.fen()));
        let spell = |game: &mut Game, chosen| format!(" {}", game.coordinates(chosen));
        self.moves = opening.rewound().spell_line(&opening.moves_made(), spell).concat();
        process.send(format!("ucinewgame\n{}", self.position()));
        synchronise(process)
    }

    fn tell_move(&mut self, game: &Game, chosen: Move) {
        self.moves.push(' ');
        self.moves += &game.coordinates(chosen);
    }

    fn prompt(&mut self, turn: &Turn) -> String {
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
                        limits.extend(
                            (!increment.is_zero()).then_some((name, increment.as_millis())),
                        );
                    }
                }
                limits.extend(own.moves_to_go.map(|moves| ("movestogo", moves.into())));
            }
        }
        limits.extend(own.allowance.depth.map(|depth| ("depth", depth.into())));
        limits.extend(own.allowance.nodes.map(|nodes| ("nodes", nodes.into())));
        limits.extend(turn.roll.map(|roll| ("roll", roll.face().into())));
        let go = format!("{}\ngo", self.position());
        limits.iter().fold(go, |text, (name, value)| text + &format!(" {name} {value}"))
    }

    fn hear(&mut self, line: &str, turn: &Turn) -> Result<Heard, Trouble> {
        let mut words = line.split_whitespace();
        Ok(match words.next() {
            Some("bestmove") => {
                let chosen = turn.game.parse_move(words.next().unwrap_or_default(), turn.roll)?;
                self.tell_move(turn.game, chosen);
                Heard::Move(chosen)
            }
            Some("info") => evaluation(words).map_or(Heard::Nothing, Heard::Evaluation),
            _ => Heard::Nothing,
        })
    }

    fn probe(&self) -> Option<(&'static str, &'static str)> {
        Some(("isready", "readyok"))
    }

    fn end_game(&mut self, _: &mut Process, _: &Verdict) -> bool {
        true
    }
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
