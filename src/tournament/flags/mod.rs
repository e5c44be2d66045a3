//! Reads cutechess-cli's command line.

mod engine;
mod words;

use std::path::PathBuf;

use super::adjudication::{Adjudication, DrawRule, ResignRule};
use super::plan::{Format, OpeningFile, PgnOutput, Plan, Policy, Seed};
use crate::statistics::Sprt;
use crate::text::excerpt;
use crate::variant::builtin;
use words::Flag;

pub const USAGE: &str = include_str!("usage.txt");

const MOST: u64 = 1_000_000_000;
const MOST_CONCURRENT_GAMES: u64 = 1024;

pub fn parse(words: &[String]) -> Result<Plan, String> {
    let mut plan = Plan {
        variant: builtin::DEFAULT.into(),
        engines: Vec::new(),
        format: Format::RoundRobin,
        games: 1,
        rounds: 1,
        repeat: None,
        concurrency: 1,
        openings: None,
        pgn: None,
        sprt: None,
        adjudication: Adjudication::default(),
        seed: Seed(rand::random::<u32>().into()),
        debug: false,
        warnings: Vec::new(),
    };
    let flags = words::split(words)?;
    flags.iter().try_for_each(|flag| apply(flag, &mut plan))?;
    let each: Vec<&Flag> = flags.iter().filter(|flag| flag.name == "each").collect();
    for flag in flags.iter().filter(|flag| flag.name == "engine") {
        plan.engines.push(engine::read(flag, &each, &mut plan.warnings)?);
    }
    match plan.engines.len() {
        0 | 1 => Err("a match needs at least two -engine flags; see `caravan match -help`".into()),
        3.. if plan.sprt.is_some() => Err("-sprt needs exactly two engines".into()),
        _ => Ok(plan),
    }
}

fn apply(flag: &Flag, plan: &mut Plan) -> Result<(), String> {
    match flag.name {
        "engine" | "each" => {}
        "variant" => plan.variant = flag.value()?.text.into(),
        "tournament" => {
            let formats = [("round-robin", Format::RoundRobin), ("gauntlet", Format::Gauntlet)];
            plan.format = flag.value()?.choice(&formats)?;
        }
        "games" => plan.games = flag.value()?.number(1..=MOST)?,
        "rounds" => plan.rounds = flag.value()?.number(1..=MOST)?,
        "repeat" if flag.words.is_empty() => plan.repeat = Some(2),
        "repeat" => plan.repeat = Some(flag.value()?.number(1..=MOST)?),
        "concurrency" => plan.concurrency = flag.value()?.number(1..=MOST_CONCURRENT_GAMES)?,
        "openings" => plan.openings = Some(opening_file(flag)?),
        "srand" => plan.seed = Seed(flag.value()?.number(0..=u64::MAX)?),
        "pgnout" => {
            let path = flag.words.first().ok_or("-pgnout needs a file")?.into();
            flag.allow_only(1, &["min", "fi", "xboard"])?;
            let has = |word| flag.words[1..].contains(&word);
            plan.pgn = Some(PgnOutput { path, minimal: has("min"), for_xboard: has("xboard") });
        }
        "sprt" => plan.sprt = Some(sprt(flag)?),
        "draw" => plan.adjudication.draw = Some(draw_rule(flag)?),
        "resign" => plan.adjudication.resign = Some(resign_rule(flag)?),
        "maxmoves" => {
            let moves = flag.value()?.number(0..=MOST)?;
            plan.adjudication.max_moves = (moves > 0).then_some(moves);
        }
        "recover" => flag.allow_only(0, &[])?,
        "debug" => plan.debug = flag.allow_only(0, &["all"]).map(|()| true)?,
        other => {
            let other = excerpt(other);
            return Err(format!(
                "-{other} is not supported; `caravan match -help` lists the flags"
            ));
        }
    }
    Ok(())
}

fn opening_file(flag: &Flag) -> Result<OpeningFile, String> {
    let keys = flag.keys(&["file", "format", "order", "plies", "start", "policy"])?;
    let path = PathBuf::from(keys.need("file")?.text);
    let extension = path.extension().unwrap_or_default();
    let is_named_epd = ["epd", "fen"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let (formats, orders) =
        ([("epd", false), ("pgn", true)], [("sequential", false), ("random", true)]);
    let policies =
        [("default", Policy::Default), ("encounter", Policy::Encounter), ("round", Policy::Round)];
    let count = |key| keys.read(key, |value| value.number(1..=MOST as usize));
    Ok(OpeningFile {
        is_pgn: keys.read("format", |value| value.choice(&formats))?.unwrap_or(!is_named_epd),
        shuffled: keys.read("order", |value| value.choice(&orders))?.unwrap_or(false),
        plies: count("plies")?.unwrap_or(usize::MAX),
        start: count("start")?.unwrap_or(1),
        policy: keys.read("policy", |value| value.choice(&policies))?.unwrap_or(Policy::Default),
        path,
    })
}

fn sprt(flag: &Flag) -> Result<Sprt, String> {
    let keys = flag.keys(&["elo0", "elo1", "alpha", "beta"])?;
    let elo = |key| keys.need(key)?.number(-2000.0..=2000.0);
    let risk = |key| keys.need(key)?.number(1e-9..=0.5);
    let sprt =
        Sprt { elo0: elo("elo0")?, elo1: elo("elo1")?, alpha: risk("alpha")?, beta: risk("beta")? };
    if sprt.elo0 >= sprt.elo1 {
        return Err("-sprt elo0 must be less than elo1".into());
    }
    if sprt.alpha + sprt.beta >= 1.0 {
        return Err("-sprt alpha and beta must add up to less than 1".into());
    }
    Ok(sprt)
}

fn draw_rule(flag: &Flag) -> Result<DrawRule, String> {
    let keys = flag.keys(&["movenumber", "movecount", "score"])?;
    Ok(DrawRule {
        after_move: keys.need("movenumber")?.number(0..=MOST)?,
        moves: keys.need("movecount")?.number(1..=MOST)?,
        score: keys.need("score")?.number(0..=MOST as i32)?,
    })
}

fn resign_rule(flag: &Flag) -> Result<ResignRule, String> {
    let keys = flag.keys(&["movecount", "score", "twosided"])?;
    let two_sided =
        keys.read("twosided", |value| value.choice(&[("true", true), ("false", false)]));
    Ok(ResignRule {
        moves: keys.need("movecount")?.number(1..=MOST)?,
        score: keys.need("score")?.number(0..=MOST as i32)?,
        two_sided: two_sided?.unwrap_or(false),
    })
}
