//! The flags that name files: `-openings`, `-pgnout` and `-epdout`.

use std::path::PathBuf;

use super::words::{KeyValues, MOST, MatchFlag};
use crate::arena::OpeningStyle;
use crate::text::excerpt;
use crate::tournament::plan::{EpdOutput, MoveDetail, OpeningFile, PgnOutput, Plan, Policy};

/// In the order in which a comment gives them.
const DETAILS: [(&str, MoveDetail); 8] = [
    ("timeleft", MoveDetail::TimeLeft),
    ("latency", MoveDetail::Latency),
    ("nodes", MoveDetail::Nodes),
    ("seldepth", MoveDetail::SelDepth),
    ("nps", MoveDetail::Nps),
    ("hashfull", MoveDetail::HashFull),
    ("tbhits", MoveDetail::TbHits),
    ("pv", MoveDetail::Pv),
];

pub fn openings(flag: &MatchFlag, plan: &mut Plan) -> Result<(), String> {
    let keys = flag.keys(&["file", "format", "order", "plies", "start", "policy", "generate"])?;
    let styles = [("balanced", OpeningStyle::Balanced), ("unfiltered", OpeningStyle::Unfiltered)];
    plan.openings = None;
    match keys.read("generate", |value| value.choice(&styles))? {
        Some(_) if keys.all.len() > 1 => {
            return Err("-openings generate= takes no other key".into());
        }
        Some(style) => plan.opening_style = style,
        None => plan.openings = Some(opening_file(&keys)?),
    }
    Ok(())
}

fn opening_file(keys: &KeyValues) -> Result<OpeningFile, String> {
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

pub fn pgn_output(flag: &MatchFlag, warnings: &mut Vec<String>) -> Result<PgnOutput, String> {
    let mut known = vec!["file", "append", "min", "notation", "match_line"];
    known.extend(DETAILS.map(|detail| detail.0));
    let (path, keys) = output_file(flag, &known, &["min", "fi", "xboard"], warnings)?;
    let notations = [("san", true), ("lan", false), ("uci", false)];
    if keys.read("notation", |value| value.choice(&notations))? == Some(false) {
        warnings.push("-pgnout notation= is ignored: moves are written in SAN".into());
    }
    if keys.get("match_line").is_some() {
        warnings.push("-pgnout match_line= is ignored: -debug shows the engines' lines".into());
    }
    let mut details = Vec::new();
    for (key, detail) in DETAILS {
        details.extend((keys.boolean(key)? == Some(true)).then_some(detail));
    }
    Ok(PgnOutput {
        path,
        append: keys.boolean("append")?.unwrap_or(true),
        minimal: keys.boolean("min")?.unwrap_or(false),
        for_xboard: keys.get("xboard").is_some(),
        details,
    })
}

pub fn epd_output(flag: &MatchFlag, warnings: &mut Vec<String>) -> Result<EpdOutput, String> {
    let (path, keys) = output_file(flag, &["file", "append"], &[], warnings)?;
    Ok(EpdOutput { path, append: keys.boolean("append")?.unwrap_or(true) })
}

/// cutechess-cli takes the file as the first word, and fastchess as `file=` anywhere.
fn output_file<'a>(
    flag: &MatchFlag<'a>,
    known: &[&str],
    switches: &[&str],
    warnings: &mut Vec<String>,
) -> Result<(PathBuf, KeyValues<'a>), String> {
    let name = flag.name;
    let is_key = |word: &str| word.split_once('=').is_some_and(|(key, _)| known.contains(&key));
    let has_file_key = flag.words.iter().any(|word| word.starts_with("file="));
    let first = flag.words.first().copied().filter(|word| !has_file_key && !is_key(word));
    let rest = MatchFlag { name, words: flag.words[usize::from(first.is_some())..].to_vec() };
    let keys = rest.keys_and_switches(known, switches)?;
    if let Some(word) = first.filter(|word| word.contains('=')) {
        warnings.push(format!("-{name} takes '{}' as the name of its file", excerpt(word)));
    }
    let path = first.or(keys.get("file").map(|value| value.text)).filter(|path| !path.is_empty());
    Ok((path.ok_or_else(|| format!("-{name} needs a file"))?.into(), keys))
}
