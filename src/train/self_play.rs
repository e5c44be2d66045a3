//! Quick games of the engine against itself, each from a start that no other game has.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::crew::{Crew, SeededRng, Until};
use super::record::Record;
use super::targets::WON;
use crate::board::{Color, Piece};
use crate::engine::{Engine, Game};
use crate::search::{Limits, Score};

/// A longer game is called a draw.
const MOST_PLIES: usize = 600;
/// A lead that is held for this many plies is called a win.
const DECISIVE_PLIES: usize = 4;
pub const CRUSHING_LEAD: i16 = 1200;
/// This much wins about 97 games in 100, and ending them there saves a fifth of the time.
const CLEAR_LEAD: i16 = 620;
/// No lead above this many centipawns for this many plies, with no capture or pawn move, is called a draw.
const LIFELESS: (i16, usize) = (25, 30);
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 4..=11;

#[derive(Clone, Copy)]
pub struct Style {
    /// No new depth is begun after this many.
    pub nodes: u64,
    /// The share of games in which each side starts without some men, so that unlike ones meet.
    pub odds_share: f64,
    /// The share of games that go on past a clear lead, in case the evaluation is wrong about it.
    pub played_out_share: f64,
}

impl Style {
    /// A network gains more from the number of games than from their quality.
    pub const TRAINING: Style = Style { nodes: 150, odds_share: 0.2, played_out_share: 0.125 };
    pub const TUNING: Style = Style { nodes: 500, odds_share: 0.4, played_out_share: 1.0 };

    pub(super) fn limits(self) -> Limits {
        Limits { enough_nodes: Some(self.nodes), nodes: Some(8 * self.nodes), ..Limits::default() }
    }
}

pub struct SelfPlay<'a> {
    pub rules: &'a Game,
    pub style: Style,
    pub crew: Crew,
}

impl SelfPlay<'_> {
    /// Plays the games with these numbers, as far as time allows, and hands each to `keep`.
    pub fn run(
        &self,
        numbers: std::ops::Range<u64>,
        until: Until<'_>,
        keep: &mut dyn FnMut(&Record) -> Result<(), String>,
    ) -> Result<(), String> {
        let job = |engines: &mut [Engine; 2], rng: &mut SeededRng| {
            let start = opening(self.rules, self.style.odds_share, rng);
            let lead = if rng.random_bool(self.style.played_out_share) {
                CRUSHING_LEAD
            } else {
                CLEAR_LEAD
            };
            vec![play(&start, &[self.rules], engines, &self.style.limits(), lead)]
        };
        self.crew.run(numbers, until, &job, &mut |games| games.iter().try_for_each(&mut *keep))
    }
}

/// `judges` are White's evaluation and Black's, or one for both, which then share an engine.
/// A steady `lead` of this many centipawns wins.
pub fn play(
    start: &Game,
    judges: &[&Game],
    engines: &mut [Engine; 2],
    limits: &Limits,
    lead: i16,
) -> Record {
    let mut views: Vec<Game> = judges.iter().map(|judge| start.judged_as(judge)).collect();
    engines.iter_mut().for_each(Engine::new_game);
    let mut plies = Vec::new();
    let winner = loop {
        let mover = views[0].side_to_move().index() % views.len();
        let game = &views[mover];
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        if let Some(winner) = verdict(game, lead, plies.iter().map(|&(_, score)| score)) {
            break winner;
        }
        let report = engines[mover].think(game, limits);
        let Some(line) = report.lines.first() else { break None };
        let score = match line.score {
            Score::Centipawns(value) => value.clamp((1 - WON).into(), (WON - 1).into()) as i16,
            Score::Mate(moves) => WON * moves.signum() as i16,
        };
        plies.push((line.moves[0], score * game.side_to_move().sign() as i16));
        views.iter_mut().for_each(|view| view.play(line.moves[0]));
    };
    Record { start: start.clone(), plies, winner }
}

/// The winner, if any, of a game that has nothing more to teach.
fn verdict(
    game: &Game,
    lead: i16,
    scores: impl DoubleEndedIterator<Item = i16> + ExactSizeIterator + Clone,
) -> Option<Option<Color>> {
    let has_held = |plies: usize, test: &dyn Fn(i16) -> bool| {
        scores.len() >= plies && scores.clone().rev().take(plies).all(test)
    };
    let leads =
        |color: &Color| has_held(DECISIVE_PLIES, &|score| score * color.sign() as i16 >= lead);
    let is_lifeless = game.quiet_plies() as usize >= LIFELESS.1
        && has_held(LIFELESS.1, &|score| score.abs() <= LIFELESS.0);
    let winner = Color::BOTH.into_iter().find(leads);
    (winner.is_some() || is_lifeless || scores.len() >= MOST_PLIES).then_some(winner)
}

pub fn opening(rules: &Game, odds_share: f64, rng: &mut impl Rng) -> Game {
    let mut game = rules.shuffled(rng);
    if rng.random_bool(odds_share) {
        let mut array = game.placement().clone();
        for color in Color::BOTH.repeat(rng.random_range(1..=2)) {
            let (variant, spares_pawns) = (game.variant(), rng.random_bool(0.7));
            let may_go = |&(_, piece): &(_, Piece)| {
                let is_spared =
                    piece.kind() == variant.royal || spares_pawns && variant.is_pawn(piece.kind());
                piece.color() == color && !is_spared
            };
            if let Some((square, _)) = array.pieces().filter(may_go).choose(rng) {
                array[square] = None;
            }
        }
        game = game.starting_from(&array).unwrap_or(game);
    }
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        if let Some(&chosen) = game.legal_moves(None).choose(rng) {
            game.play(chosen);
        }
    }
    // Read afresh, as it will be from the file, with no history to repeat.
    game.with_fen(&game.fen()).map_or(game, |(read, _)| read)
}
