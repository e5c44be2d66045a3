//! What the command line asks for.

use std::fmt;
use std::path::PathBuf;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::adjudication::Adjudication;
use super::clock::Allowance;
use crate::statistics::Sprt;

pub struct Plan {
    /// A built-in name or a definition file.
    pub variant: String,
    pub engines: Vec<EngineSpec>,
    pub format: Format,
    /// In each encounter.
    pub games: u64,
    pub rounds: u64,
    /// How often each opening is played.
    pub repeat: Option<u64>,
    pub concurrency: u64,
    pub openings: Option<OpeningFile>,
    pub pgn: Option<PgnOutput>,
    pub sprt: Option<Sprt>,
    pub adjudication: Adjudication,
    pub seed: Seed,
    pub debug: bool,
    /// What is odd about the command line without being wrong.
    pub warnings: Vec<String>,
}

pub struct EngineSpec {
    pub command: String,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
    pub name: Option<String>,
    pub protocol: Protocol,
    /// The engine's name for the game.
    pub variant: Option<String>,
    pub options: Vec<(String, String)>,
    pub allowance: Allowance,
    /// Whether it may think in its opponent's time.
    pub ponders: bool,
}

#[derive(Clone, Copy)]
pub enum Protocol {
    Uci,
    XBoard,
}

#[derive(Clone, Copy)]
pub enum Format {
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
}

pub struct OpeningFile {
    pub path: PathBuf,
    pub is_pgn: bool,
    pub shuffled: bool,
    pub plies: usize,
    /// The first opening to play, from 1.
    pub start: usize,
    pub policy: Policy,
}

/// When the next opening is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// After its repetitions, and for each new pair of engines.
    Default,
    Encounter,
    Round,
}

pub struct PgnOutput {
    pub path: PathBuf,
    /// No comments, and only the tags that a reader needs.
    pub minimal: bool,
    /// Moves in the notation that XBoard can replay in every game, instead of SAN.
    pub for_xboard: bool,
}

#[derive(Clone, Copy)]
pub struct Seed(pub u64);

#[derive(Clone, Copy)]
pub enum Purpose {
    OpeningOrder,
    Opening,
    Rolls,
}

impl Seed {
    /// Random numbers that do not depend on the order in which games happen to be played.
    pub fn stream(self, purpose: Purpose, number: u64) -> Xoshiro256PlusPlus {
        let scramble = |value| Xoshiro256PlusPlus::seed_from_u64(value).random::<u64>();
        Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(self.0) ^ purpose as u64) ^ number)
    }
}

impl fmt::Display for EngineSpec {
    /// For messages.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "engine '{}'", self.name.as_ref().unwrap_or(&self.command))
    }
}
