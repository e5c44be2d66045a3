//! The keys of `-engine` and `-each`.

use std::time::Duration;

use super::words::{Flag, Keys};
use crate::tournament::clock::{self, Allowance, TimeControl};
use crate::tournament::plan::{EngineSpec, Protocol};

const KEYS: [&str; 12] = [
    "cmd",
    "name",
    "proto",
    "arg",
    "dir",
    "option.",
    "variant",
    "tc",
    "st",
    "depth",
    "nodes",
    "timemargin",
];
const SWITCHES: [&str; 1] = ["ponder"];

pub fn read(
    engine: &Flag,
    each: &[&Flag],
    warnings: &mut Vec<String>,
) -> Result<EngineSpec, String> {
    let mut keys = engine.keys_and_switches(&KEYS, &SWITCHES)?;
    for flag in each {
        // -each has the last word in cutechess-cli, which surprises people.
        for (key, value) in flag.keys_and_switches(&KEYS, &SWITCHES)?.all {
            if let Some(own) = keys.get(key).filter(|own| key != "arg" && own.text != value) {
                warnings.push(format!("-each {key}={value} overrides {key}={}", own.text));
            }
            keys.all.push((key, value));
        }
    }
    let text = |key| keys.get(key).map(|value| value.text.to_owned()).filter(|t| !t.is_empty());
    let arguments = keys.all.iter().filter(|pair| pair.0 == "arg").map(|pair| pair.1.to_owned());
    let option = |&(key, value): &(&str, &str)| {
        Some((key.strip_prefix("option.")?.to_owned(), value.to_owned()))
    };
    let protocols = [("uci", Protocol::Uci), ("xboard", Protocol::XBoard)];
    Ok(EngineSpec {
        command: text("cmd").ok_or("-engine needs cmd=")?,
        arguments: arguments.collect(),
        directory: text("dir").map(Into::into),
        name: text("name"),
        protocol: keys.need("proto")?.choice(&protocols)?,
        variant: text("variant"),
        options: keys.all.iter().filter_map(option).collect(),
        allowance: allowance(&keys)?,
        ponders: keys.get("ponder").is_some(),
    })
}

fn allowance(keys: &Keys) -> Result<Allowance, String> {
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
    let margin = keys.read("timemargin", |value| value.number(0..=u32::MAX))?;
    let allowance = Allowance {
        time: control.or(per_move).unwrap_or_default(),
        margin: Duration::from_millis(margin.unwrap_or(0).into()),
        depth: keys.read("depth", |value| value.number(1..=10_000))?,
        nodes: keys.read("nodes", |value| value.number(1..=u64::MAX))?,
    };
    match allowance {
        Allowance { time: TimeControl::Unlimited, depth: None, nodes: None, .. } => {
            Err("each engine needs a limit: a time in tc= or st=, or depth= or nodes=".into())
        }
        _ => Ok(allowance),
    }
}
