//! Reads cutechess-cli's command line, and fastchess's spellings of the same things.

mod configuration;
mod engine;
mod files;
mod foreign;
mod rules;
mod words;

use super::plan::{Format, OutputFormat, Plan, Seed};
use crate::statistics::Sprt;
use words::{MOST, MatchFlag};

pub const USAGE: &str = include_str!("usage.txt");

const MOST_CONCURRENT_GAMES: u64 = 1024;
const FORMATS: [(&str, Format); 4] = [
    ("round-robin", Format::RoundRobin),
    ("roundrobin", Format::RoundRobin),
    ("gauntlet", Format::Gauntlet),
    ("knockout", Format::Knockout),
];
const OUTPUTS: [(&str, OutputFormat); 2] =
    [("cutechess", OutputFormat::Cutechess), ("fastchess", OutputFormat::Fastchess)];

pub fn parse(words: &[String]) -> Result<Plan, String> {
    let mut plan = Plan::default();
    let flags = words::split(words)?;
    flags.iter().try_for_each(|flag| apply(flag, &mut plan))?;
    let each: Vec<&MatchFlag> = flags.iter().filter(|flag| flag.name == "each").collect();
    for flag in flags.iter().filter(|flag| flag.name == "engine") {
        plan.engines.push(engine::read(flag, &each, &mut plan.warnings)?);
    }
    foreign::warn_of_differences(&flags, &mut plan);
    match contradiction(&plan) {
        Some(why) => Err(why.into()),
        None => Ok(plan),
    }
}

/// Reads the words that follow `-sprt`.
pub fn parse_sprt(words: &[&str]) -> Result<Sprt, String> {
    rules::sprt(&MatchFlag { name: "sprt", words: words.into() })
}

fn contradiction(plan: &Plan) -> Option<&'static str> {
    let engines = plan.engines.len();
    let overwrites = plan.pgn.as_ref().is_some_and(|pgn| !pgn.append);
    let checks = [
        (engines < 2, "a match needs at least two -engine flags; see `caravan match -help`"),
        (engines > 2 && plan.sprt.is_some(), "-sprt needs exactly two engines"),
        (plan.format == Format::Knockout && plan.rounds > 1, "a knockout takes no -rounds"),
        (plan.resume && plan.pgn.is_none(), "-resume needs the -pgnout file to go on from"),
        (
            plan.resume && overwrites,
            "-resume needs the games that -pgnout append=false would erase",
        ),
    ];
    checks.into_iter().find(|check| check.0).map(|check| check.1)
}

fn apply(flag: &MatchFlag, plan: &mut Plan) -> Result<(), String> {
    let count = |least| flag.value()?.number(least..=MOST);
    match flag.name {
        "engine" | "each" => {}
        "variant" => plan.variant = flag.value()?.text.into(),
        "tournament" => plan.format = flag.value()?.choice(&FORMATS)?,
        "games" => plan.games = count(1)?,
        "rounds" => plan.rounds = count(1)?,
        "repeat" if flag.words.is_empty() => plan.repeat = Some(2),
        "repeat" => plan.repeat = Some(count(1)?),
        "seeds" => plan.seeds = count(0)? as usize,
        "noswap" => plan.no_swap = flag.switch()?,
        "reverse" => plan.reverse = flag.switch()?,
        "concurrency" => plan.concurrency = flag.value()?.number(1..=MOST_CONCURRENT_GAMES)?,
        "wait" => plan.wait = flag.value()?.milliseconds(0)?,
        "openings" => files::openings(flag, plan)?,
        "srand" => (plan.seed, plan.seed_given) = (Seed(flag.value()?.number(0..=u64::MAX)?), true),

        "sprt" => plan.sprt = Some(rules::sprt(flag)?),
        "draw" => {
            plan.adjudication.draw = rules::draw_rule(flag)?;
            if plan.adjudication.draw.is_none() {
                plan.warnings.push("-draw movenumber=0 turns draw adjudication off".into());
            }
        }
        "resign" => plan.adjudication.resign = Some(rules::resign_rule(flag)?),
        "maxmoves" => plan.adjudication.max_moves = Some(count(0)?).filter(|&moves| moves > 0),

        "pgnout" => plan.pgn = Some(files::pgn_output(flag, &mut plan.warnings)?),
        "epdout" => plan.epd_out = Some(files::epd_output(flag, &mut plan.warnings)?),
        "resume" => plan.resume = flag.switch()?,
        "event" => plan.event = Some(flag.phrase()?),
        "site" => plan.site = Some(flag.phrase()?),
        "output" => plan.output = Some(flag.keys(&["format"])?.need("format")?.choice(&OUTPUTS)?),
        "ratinginterval" => plan.rating_interval = Some(count(0)?),
        "outcomeinterval" => plan.outcome_interval = Some(count(0)?),
        "scoreinterval" => plan.score_interval = Some(count(0)?),
        "resultformat" => plan.result_format = Some(flag.value()?.text.trim().into()),
        "report" => plan.report_penta = flag.keys(&["penta"])?.need("penta")?.boolean()?,
        "debug" => plan.debug = flag.allow_only(&["all"]).map(|()| true)?,

        "startup-ms" => plan.timeouts.startup = flag.value()?.milliseconds(1)?,
        "ucinewgame-ms" => plan.timeouts.new_game = flag.value()?.milliseconds(1)?,
        "ping-ms" => plan.timeouts.ping = flag.value()?.milliseconds(1)?,
        // Both are always done.
        "recover" | "force-concurrency" => flag.allow_only(&[])?,
        _ => foreign::ignore_or_refuse(flag, &mut plan.warnings)?,
    }
    Ok(())
}
