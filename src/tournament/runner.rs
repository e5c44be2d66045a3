//! Runs a tournament: one thread for each game in progress, and this one for the results.

use std::io::{Write, stdout};
use std::sync::atomic::AtomicBool;

use super::context::MatchContext;
use super::director::{Director, GameOrder};
use super::error::MatchError;
use super::identity::identify;
use super::openings::Openings;
use super::plan::{Plan, Seed};
use super::players::{Player, PlayerError};
use super::progress::{Progress, SavedGame};
use super::record::{Recorder, unwritable};
use super::referee::Referee;
use super::report::Reporter;
use super::resume::{EarlierRun, unfinished_run};
use super::schedule::Schedule;
use super::tags::MatchId;
use crate::arena::WorkerPool;
use crate::files::RunLock;
use crate::game::Game;

/// A referee does not search, so the usual size is enough.
const STACK_BYTES: usize = 2 << 20;

/// Plays until the schedule or the SPRT ends, or `stop` is set. Every engine has gone on return.
pub fn run(
    plan: &Plan,
    game: &Game,
    stop: &AtomicBool,
    warn: &(dyn Fn(&str) + Sync),
) -> Result<(), MatchError> {
    let reporter = Reporter::new(plan).map_err(MatchError::BadInput)?;
    let mut context = MatchContext::new(plan, game, stop, warn);
    let names = introduce(&context, warn)?;
    let mut id = identify(plan, game);
    let (_lock, saved) =
        earlier_games(plan, &mut id, &names, warn).map_err(MatchError::BadInput)?;
    context.seed = Seed(id.seed);

    let slots = Schedule::new(plan, context.seed).slots();
    let openings = Openings::new(&context, slots).map_err(MatchError::BadInput)?;
    openings.warnings().iter().for_each(|text| warn(text));
    let recorder = Recorder::open(plan, id, &names).map_err(MatchError::BadInput)?;
    let progress = Progress::new(plan, context.seed, &names, &saved);
    let total = progress.schedule.total();
    let games = if total == 1 { "game" } else { "games" };
    writeln!(
        stdout(),
        "Playing {total} {games} of {}, seed {}",
        game.rules().name,
        context.seed.0
    )?;
    if !saved.is_empty() {
        writeln!(stdout(), "Resuming with {} already played", saved.len())?;
    }

    let mut director = Director::new(&context, progress, openings, recorder, reporter);
    let pool =
        WorkerPool { threads: plan.concurrency.min(total) as usize, stack_bytes: STACK_BYTES };
    let ended = pool.run(&mut director, || {
        let (context, mut referee) = (&context, Referee::new(&context));
        move |GameOrder { pairing, opening, wait }| {
            context.stops_within(wait);
            referee.play(pairing, opening)
        }
    });
    director.close(ended)
}

/// The games that `-resume` goes on from, whose seed `id` takes. No other run resumes them while
/// the lock is held.
fn earlier_games(
    plan: &Plan,
    id: &mut MatchId,
    names: &[String],
    warn: &dyn Fn(&str),
) -> Result<(Option<RunLock>, Vec<SavedGame>), String> {
    let Some(output) = &plan.pgn else { return Ok((None, Vec::new())) };
    let (path, file) = (&output.path, output.path.display());
    if !plan.resume {
        if let Some(games) = output.append.then(|| unfinished_run(path, plan, *id, names)).flatten()
        {
            warn(&format!(
                "{file} holds an unfinished run of this match, with {games} played; \
                 this run starts again after it, and -resume would go on with it"
            ));
        }
        return Ok((None, Vec::new()));
    }
    let lock =
        RunLock::take(path).map_err(|error| format!("cannot resume from {file}: {error}"))?;
    let run = EarlierRun::read(path, plan, *id, names)?;
    if run.remove_torn_game(path).map_err(unwritable(path))? {
        warn(&format!("{file} ended in a half-written game, which is taken out and played again"));
    }
    if run.left_out > 0 {
        let count = run.left_out;
        warn(&format!(
            "{file} also has games that are cut short or of other runs: {count} not counted"
        ));
    }
    *id = run.id;
    Ok((Some(lock), run.games))
}

/// Starts each engine once, to learn its name and that it can play the game.
fn introduce(context: &MatchContext, warn: &dyn Fn(&str)) -> Result<Vec<String>, MatchError> {
    let mut names: Vec<String> = Vec::new();
    for (engine, spec) in context.plan.engines.iter().enumerate() {
        let mut own_name = None;
        let tried = Player::start(context, engine).and_then(|mut player| {
            own_name = player.name.take();
            player.new_game(context.game)
        });
        match tried {
            Err(PlayerError::Unusable(why)) => return Err(MatchError::BadInput(why)),
            Err(PlayerError::Forfeit(fault, _)) => {
                warn(&format!("{spec} {fault} before its first game; is its proto= right?"));
            }
            _ => {}
        }
        let name = spec.name.clone().or(own_name).unwrap_or_else(|| spec.command.clone());
        let name = name.replace(char::is_control, " ");
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        names.extend([name.clone()].into_iter().chain(numbered).find(|new| !names.contains(new)));
    }
    Ok(names)
}
