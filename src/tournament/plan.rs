//! What the command line asks for.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::clock::EngineLimits;
use crate::arena::{Adjudication, OpeningStyle};
use crate::statistics::Sprt;
use crate::variant::builtin;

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
    /// How many of the first engines are seeded; 0 if not given.
    pub seeds: usize,
    /// Whether the engines keep their colours throughout an encounter.
    pub no_swap: bool,
    /// Whether the schedule's colours are reversed.
    pub reverse: bool,
    pub concurrency: u64,
    /// Between games.
    pub wait: Duration,
    pub openings: Option<OpeningFile>,
    /// Of the openings that are generated when there is no file.
    pub opening_style: OpeningStyle,
    pub pgn: Option<PgnOutput>,
    pub epd_out: Option<EpdOutput>,
    /// Whether to go on from the games in the PGN file.
    pub resume: bool,
    pub event: Option<String>,
    pub site: Option<String>,
    pub output: Option<OutputFormat>,
    /// Games between reports of each kind, if given. 0 turns the report off.
    pub rating_interval: Option<u64>,
    pub outcome_interval: Option<u64>,
    pub score_interval: Option<u64>,
    /// One of cutechess-cli's names for a table of results, or a list of its fields.
    pub result_format: Option<String>,
    /// Whether to report the pentanomial counts.
    pub report_penta: bool,
    pub sprt: Option<Sprt>,
    pub adjudication: Adjudication,
    pub seed: Seed,
    pub seed_given: bool,
    pub timeouts: Timeouts,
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
    pub limits: EngineLimits,
    /// Whether it may think in its opponent's time.
    pub ponders: bool,
    pub restart: Restart,
    /// The file that its standard error is appended to.
    pub stderr: Option<PathBuf>,
    /// Sent before the protocol starts.
    pub init_strings: Vec<String>,
    /// Whether its scores are from White's point of view.
    pub white_pov: bool,
    /// Whether its claims of a result are taken on trust.
    pub trusted: bool,
    /// Multiplies the timeouts.
    pub timeout_scale: f64,
    pub debug: bool,
}

/// Whether an engine gets a new process for each game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restart {
    /// If it asks for one.
    Auto,
    On,
    Off,
}

/// How long an engine has for an answer that needs no thought.
#[derive(Clone, Copy)]
pub struct Timeouts {
    pub startup: Duration,
    pub new_game: Duration,
    pub ping: Duration,
}

/// Whose lines of progress and results are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputFormat {
    Cutechess,
    Fastchess,
}

#[derive(Clone, Copy)]
pub enum Protocol {
    Uci,
    XBoard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    RoundRobin,
    /// The first engine, or each seeded one, against each of the others.
    Gauntlet,
    Knockout,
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
    /// Whether the games that the file already holds are kept.
    pub append: bool,
    /// No comments, and only the tags that a reader needs.
    pub minimal: bool,
    /// Moves in the notation that XBoard can replay in every game, instead of SAN.
    pub for_xboard: bool,
    /// What a move's comment gives after the score, depth and time.
    pub details: Vec<MoveDetail>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveDetail {
    TimeLeft,
    /// The time on the clock less the time that the engine reported.
    Latency,
    Nodes,
    SelDepth,
    Nps,
    HashFull,
    TbHits,
    Pv,
}

/// The file for each game's last position.
pub struct EpdOutput {
    pub path: PathBuf,
    pub append: bool,
}

impl Default for Plan {
    fn default() -> Plan {
        let timeout = Duration::from_secs(15);
        Plan {
            variant: builtin::DEFAULT.into(),
            engines: Vec::new(),
            format: Format::RoundRobin,
            games: 1,
            rounds: 1,
            repeat: None,
            seeds: 0,
            no_swap: false,
            reverse: false,
            concurrency: 1,
            wait: Duration::ZERO,
            openings: None,
            opening_style: OpeningStyle::Balanced,
            pgn: None,
            epd_out: None,
            resume: false,
            event: None,
            site: None,
            output: None,
            rating_interval: None,
            outcome_interval: None,
            score_interval: None,
            result_format: None,
            report_penta: true,
            sprt: None,
            adjudication: Adjudication::default(),
            seed: Seed(rand::random::<u32>().into()),
            seed_given: false,
            timeouts: Timeouts { startup: timeout, new_game: timeout, ping: timeout },
            debug: false,
            warnings: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Seed(pub u64);

#[derive(Clone, Copy)]
pub enum RandomStream {
    OpeningOrder,
    Opening,
    Rolls,
    Bracket,
}

impl Seed {
    /// Random numbers that do not depend on the order in which games happen to be played.
    pub fn stream(self, purpose: RandomStream, number: u64) -> Xoshiro256PlusPlus {
        let scramble = |value| Xoshiro256PlusPlus::seed_from_u64(value).random::<u64>();
        Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(self.0) ^ purpose as u64) ^ number)
    }
}

impl Timeouts {
    pub fn scaled(self, factor: f64) -> Timeouts {
        let [startup, new_game, ping] =
            [self.startup, self.new_game, self.ping].map(|time| time.mul_f64(factor));
        Timeouts { startup, new_game, ping }
    }
}

impl fmt::Display for EngineSpec {
    /// For messages.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "engine '{}'", self.name.as_ref().unwrap_or(&self.command))
    }
}
