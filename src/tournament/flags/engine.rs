//! The keys of `-engine` and `-each`.

use super::configuration;
use super::words::{KeyValues, MatchFlag};
use crate::text::excerpt;
use crate::tournament::clock::{self, EngineLimits, TimeControl};
use crate::tournament::plan::{EngineSpec, Protocol, Restart};

const KEYS: [&str; 19] = [
    "cmd",
    "conf",
    "name",
    "proto",
    "arg",
    "args",
    "dir",
    "option.",
    "variant",
    "tc",
    "st",
    "depth",
    "plies",
    "nodes",
    "timemargin",
    "restart",
    "stderr",
    "initstr",
    "tscale",
];
const SWITCHES: [&str; 4] = ["ponder", "whitepov", "trust", "debug"];
/// Keys whose values add up instead of replacing each other.
const LISTS: [&str; 2] = ["arg", "initstr"];
const PROTOCOLS: [(&str, Protocol); 2] = [("uci", Protocol::Uci), ("xboard", Protocol::XBoard)];
const RESTARTS: [(&str, Restart); 3] =
    [("auto", Restart::Auto), ("on", Restart::On), ("off", Restart::Off)];

pub fn read(
    engine: &MatchFlag,
    each: &[&MatchFlag],
    warnings: &mut Vec<String>,
) -> Result<EngineSpec, String> {
    let mut keys = keys_of(engine)?;
    for flag in each {
        // -each has the last word in cutechess-cli, which surprises people.
        for (key, value) in keys_of(flag)?.all {
            let own = keys.get(key).filter(|own| !LISTS.contains(&key) && own.text != value);
            if let Some(own) = own {
                warnings.push(format!("-each {key}={value} overrides {key}={}", own.text));
            }
            keys.all.push((key, value));
        }
    }
    let stored = keys.read("conf", |name| configuration::keys(name.text))?.unwrap_or_default();
    keys.all.splice(..0, stored.iter().map(|(key, value)| (key.as_str(), value.as_str())));
    spec(&keys)
}

fn keys_of<'a>(flag: &MatchFlag<'a>) -> Result<KeyValues<'a>, String> {
    let mut keys = flag.keys_and_switches(&KEYS, &SWITCHES)?;
    // fastchess's name for it.
    keys.all.iter_mut().filter(|pair| pair.0 == "plies").for_each(|pair| pair.0 = "depth");
    Ok(keys)
}

fn spec(keys: &KeyValues) -> Result<EngineSpec, String> {
    let text = |key| keys.get(key).map(|value| value.text.to_owned()).filter(|t| !t.is_empty());
    Ok(EngineSpec {
        command: text("cmd").ok_or("-engine needs cmd= or conf=")?,
        arguments: arguments(keys)?,
        directory: text("dir").map(Into::into),
        name: text("name"),
        protocol: keys.read("proto", |value| value.choice(&PROTOCOLS))?.unwrap_or(Protocol::Uci),
        variant: text("variant"),
        options: options(keys)?,
        limits: limits(keys)?,
        ponders: keys.get("ponder").is_some(),
        restart: keys.read("restart", |value| value.choice(&RESTARTS))?.unwrap_or(Restart::Auto),
        stderr: text("stderr").map(Into::into),
        init_strings: keys.every("initstr").map(|text| text.replace("\\n", "\n")).collect(),
        white_pov: keys.get("whitepov").is_some(),
        trusted: keys.get("trust").is_some(),
        timeout_scale: keys.read("tscale", |value| value.number(0.01..=1000.0))?.unwrap_or(1.0),
        debug: keys.get("debug").is_some(),
    })
}

fn arguments(keys: &KeyValues) -> Result<Vec<String>, String> {
    let several = keys.read("args", |value| {
        shlex::split(value.text).ok_or_else(|| value.refusal("words with their quotes closed"))
    })?;
    Ok(several.into_iter().flatten().chain(keys.every("arg").map(Into::into)).collect())
}

/// In order, but without those that a later key replaces.
fn options(keys: &KeyValues) -> Result<Vec<(String, String)>, String> {
    let mut options: Vec<(String, String)> = Vec::new();
    for (key, value) in &keys.all {
        let Some(name) = key.strip_prefix("option.") else { continue };
        // The engine would take the rest for another command.
        if [name, value].iter().any(|text| text.contains(['\n', '\r'])) {
            return Err(format!("option.{} has a line break in it", excerpt(name)));
        }
        options.retain(|earlier| !earlier.0.eq_ignore_ascii_case(name));
        options.push((name.into(), (*value).into()));
    }
    Ok(options)
}

fn limits(keys: &KeyValues) -> Result<EngineLimits, String> {
    let control = keys.read("tc", |value| {
        TimeControl::parse(value.text)
            .ok_or_else(|| value.refusal("inf or [MOVES/][MINUTES:]SECONDS[+INCREMENT]"))
    })?;
    let per_move = keys.read("st", |value| {
        let time = clock::seconds(value.text).filter(|time| !time.is_zero());
        time.map(TimeControl::PerMove).ok_or_else(|| value.refusal("a positive number of seconds"))
    })?;
    if control.is_some() && per_move.is_some() {
        return Err("an engine cannot have both tc= and st=".into());
    }
    let limits = EngineLimits {
        time: control.or(per_move).unwrap_or_default(),
        margin: keys.read("timemargin", |value| value.milliseconds(0))?.unwrap_or_default(),
        depth: keys.read("depth", |value| value.number(1..=10_000))?,
        nodes: keys.read("nodes", |value| value.number(1..=u64::MAX))?,
    };
    match limits {
        EngineLimits { time: TimeControl::Unlimited, depth: None, nodes: None, .. } => {
            Err("each engine needs a limit: a time in tc= or st=, or depth= or nodes=".into())
        }
        _ => Ok(limits),
    }
}
