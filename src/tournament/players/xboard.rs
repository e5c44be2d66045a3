//! The host's side of the XBoard protocol.

use std::mem;
use std::time::Instant;

use super::briefing::{VARIANT_PATH, listed_name, set_up_position, unknown_game};
use super::features::Features;
use super::process::Process;
use super::xboard_notation::{edit_commands, read_move, write_move};
use super::{Context, Dialect, Evaluation, Heard, Identity, PATIENCE, Trouble, Turn};
use crate::board::Color;
use crate::engine::Game;
use crate::game::Move;
use crate::search::Score;
use crate::text::excerpt;
use crate::tournament::clock::{Clock, TimeControl, in_seconds};
use crate::tournament::plan::EngineSpec;
use crate::tournament::verdict::{Fault, Verdict};

/// The protocol has no way to say that time is unlimited.
const AMPLE_SECONDS: u32 = 36_000;
/// A mate in n moves is reported as this plus n.
const MATE_SCORE: i32 = 100_000;

pub struct XBoard<'a> {
    spec: &'a EngineSpec,
    features: Features,
    /// The name to send, unless the game is the engine's default.
    variant: Option<String>,
    pings: u64,
    /// The opponent's move, until the engine's turn begins.
    unsent: Option<String>,
    in_force_mode: bool,
    /// The start of a move that comes in several lines.
    legs: String,
}

pub fn greet<'a>(
    process: &mut Process,
    context: &Context,
    spec: &'a EngineSpec,
    identity: &mut Identity,
) -> Result<XBoard<'a>, Trouble> {
    let mut features = Features::negotiate(process)?;
    identity.name = features.name.take();
    let options = context.options(spec, features.option_command(VARIANT_PATH, "").is_some());
    let mut may_have_new_games = false;
    for (name, value) in options {
        let Some(command) = features.option_command(&name, &value) else {
            identity.warnings.push(format!("has no option '{name}'"));
            continue;
        };
        may_have_new_games |= name.to_ascii_lowercase().contains("variant");
        process.send(command);
    }
    let names = context.variant_names(spec);
    let variant = match listed_name(&names, &features.variants) {
        _ if context.is_default_game(spec) && !may_have_new_games => None,
        Some(name) => Some(name),
        None if features.variants.is_empty() || may_have_new_games => Some(names[0].into()),
        None => return Err(unknown_game(spec, names[0])),
    };
    if context.game.variant().rules.dice.is_some() && !features.takes_rolls {
        return Err(Trouble::Unfit(format!(
            "{spec} cannot be told the die's rolls over XBoard: it does not announce `feature roll=1`"
        )));
    }
    let allowance = &spec.allowance;
    if allowance.nodes.is_some() && node_rate(spec, &features).is_none() {
        let why = "cannot keep to nodes=: over XBoard that needs the nps feature and no clock";
        if allowance.time == TimeControl::Unlimited && allowance.depth.is_none() {
            return Err(Trouble::Unfit(format!("{spec} {why}")));
        }
        identity.warnings.push(why.into());
    }
    let legs = String::new();
    Ok(XBoard { spec, features, variant, pings: 0, unsent: None, in_force_mode: true, legs })
}

/// A node limit is sent as one second a move, at so many nodes a second.
fn node_rate(spec: &EngineSpec, features: &Features) -> Option<u64> {
    let is_possible = spec.allowance.time == TimeControl::Unlimited && !features.refuses_node_rate;
    spec.allowance.nodes.filter(|_| is_possible)
}

impl XBoard<'_> {
    fn move_command(&self, game: &Game, chosen: Move) -> String {
        let prefix = if self.features.usermove { "usermove " } else { "" };
        format!("{prefix}{}", write_move(game, chosen))
    }

    fn send_position(&self, process: &mut Process, start: &Game) {
        if self.features.setboard {
            return process.send(format!("setboard {}", start.fen()));
        }
        // `edit` keeps the side to move, and only a move changes that in every engine.
        let fresh = start.restarted();
        let any_move = fresh.legal_moves(None).first().copied();
        if let Some(chosen) = any_move.filter(|_| fresh.side_to_move() != start.side_to_move()) {
            process.send(self.move_command(&fresh, chosen));
        }
        process.send(edit_commands(start));
    }

    fn send_limits(&self, process: &mut Process) {
        process.send(match (self.spec.allowance.time, node_rate(self.spec, &self.features)) {
            (_, Some(nodes)) => format!("st 1\nnps {nodes}"),
            (TimeControl::Unlimited, _) => format!("st {AMPLE_SECONDS}"),
            (TimeControl::PerMove(time), _) => format!("st {}", in_seconds(time)),
            (TimeControl::Session { moves, base, increment }, _) => {
                let (moves, seconds) = (moves.unwrap_or(0), base.as_secs().max(1));
                let base = match (seconds / 60, seconds % 60) {
                    (minutes, 0) => minutes.to_string(),
                    (minutes, seconds) => format!("{minutes}:{seconds:02}"),
                };
                format!("level {moves} {base} {}", in_seconds(increment))
            }
        });
        if let Some(depth) = self.spec.allowance.depth {
            process.send(format!("sd {depth}"));
        }
    }

    /// Waits until the engine has dealt with all it was sent, and returns its complaints.
    fn synchronise(&mut self, process: &mut Process) -> Result<Vec<String>, Trouble> {
        let mut complaints = Vec::new();
        if !self.features.ping {
            return Ok(complaints);
        }
        self.pings += 1;
        process.send(format!("ping {}", self.pings));
        let (pong, deadline) = (format!("pong {}", self.pings), Instant::now() + PATIENCE);
        loop {
            match process.expect(deadline)? {
                line if line.ends_with(&pong) => return Ok(complaints),
                line if is_complaint(&line) => complaints.push(excerpt(&line)),
                _ => {}
            }
        }
    }

    fn hear_move(&mut self, text: &str, turn: &Turn) -> Result<Heard, Trouble> {
        self.legs += text;
        if text.ends_with(',') {
            return Ok(Heard::Nothing);
        }
        Ok(Heard::Move(read_move(turn.game, &mem::take(&mut self.legs), turn.roll)?))
    }
}

impl Dialect for XBoard<'_> {
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), Trouble> {
        (self.unsent, self.in_force_mode) = (None, true);
        self.legs.clear();
        process.send("new");
        if let Some(name) = &self.variant {
            process.send(format!("variant {name}"));
        }
        process.send("force");
        let complaints = self.synchronise(process)?;
        let is_named = |name: &&String| complaints.iter().any(|line| line.contains(*name));
        if let Some(name) = self.variant.as_ref().filter(is_named) {
            return Err(unknown_game(self.spec, name));
        }
        if let Some(start) = set_up_position(opening) {
            self.send_position(process, &start);
        }
        let spell = |game: &mut Game, chosen| self.move_command(game, chosen);
        for command in opening.rewound().spell_line(&opening.moves_made(), spell) {
            process.send(command);
        }
        if let Some(complaint) = self.synchronise(process)?.into_iter().next() {
            return Err(Trouble::Forfeit(Fault::RefusedMove, complaint));
        }
        self.send_limits(process);
        process.send(if self.spec.ponders { "post\nhard" } else { "post\neasy" });
        self.synchronise(process).map(drop)
    }

    fn tell_move(&mut self, game: &Game, chosen: Move) {
        self.unsent = Some(self.move_command(game, chosen));
    }

    /// After `hard` the engine sees to it alone.
    fn ponder(&mut self, _: &mut Process, _: &Game, _: [Clock; 2]) {}

    fn prompt(&mut self, _: &mut Process, turn: &Turn) -> Result<String, Trouble> {
        let mut lines = Vec::new();
        if let Some(own) = turn.own_clock().remaining.filter(|_| !self.features.refuses_clocks) {
            let other = turn.clocks[(!turn.game.side_to_move()).index()].remaining.unwrap_or(own);
            lines.push(format!("time {}\notim {}", own.as_millis() / 10, other.as_millis() / 10));
        }
        // The roll comes just before the line that starts the turn.
        let opponents_move = self.unsent.take();
        let (before, start) = match mem::take(&mut self.in_force_mode) {
            true => (opponents_move, Some("go".into())),
            false => (None, opponents_move),
        };
        let roll = turn.roll.map(|roll| format!("roll {roll}"));
        lines.extend([before, roll, start].into_iter().flatten());
        Ok(lines.join("\n"))
    }

    fn hear(&mut self, line: &str, turn: &Turn) -> Result<Heard, Trouble> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let own_loss = if turn.game.side_to_move() == Color::White { "0-1" } else { "1-0" };
        match words[..] {
            ["move", text, ..] | [_, "...", text] | ["My", "move", "is:", text] => {
                self.hear_move(text, turn)
            }
            ["resign", ..] => Err(Trouble::Resigns),
            [result, ..] if result == own_loss => Err(Trouble::Resigns),
            // The rules would have ended the game already if the claim were true.
            ["1-0" | "0-1" | "1/2-1/2", ..] => {
                Err(Trouble::Forfeit(Fault::FalseClaim, excerpt(line)))
            }
            ["Illegal", ..] if !line.contains("time") && !line.contains("otim") => {
                Err(Trouble::Forfeit(Fault::RefusedMove, excerpt(line)))
            }
            _ => Ok(evaluation(&words).map_or(Heard::Nothing, Heard::Evaluation)),
        }
    }

    /// `pong` comes only after the move.
    fn probe(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn end_game(&mut self, process: &mut Process, verdict: &Verdict) -> bool {
        process.send("force");
        if let Some(last_move) = self.unsent.take() {
            process.send(last_move);
        }
        process.send(format!("result {} {{{}}}", verdict.result(), verdict.kind()));
        // Without `ping`, a late claim about this game could not be told from one about the next.
        self.features.ping && !self.features.plays_one_game
    }
}

fn is_complaint(line: &str) -> bool {
    ["Illegal", "Error", "tellusererror"].iter().any(|start| line.starts_with(start))
}

/// Reads thinking output: depth, score, time, nodes and a line.
fn evaluation(words: &[&str]) -> Option<Evaluation> {
    let [depth, score, time, _nodes, ..] = words else { return None };
    time.parse::<f64>().ok()?;
    let depth = depth.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
    let score = match score.parse::<i32>().ok()? {
        mate if mate > MATE_SCORE => Score::Mate(mate - MATE_SCORE),
        mated if mated <= -MATE_SCORE => Score::Mate(mated + MATE_SCORE),
        centipawns => Score::Centipawns(centipawns),
    };
    Some(Evaluation { score, depth })
}
