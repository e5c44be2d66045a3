//! What cutechess-cli and fastchess do and this program does not, or does otherwise.

use super::words::{MOST, MatchFlag};
use crate::text::excerpt;
use crate::tournament::plan::Plan;

/// Flags that only fastchess has.
const FASTCHESS_FLAGS: [&str; 14] = [
    "autosaveinterval",
    "check-mate-pvs",
    "config",
    "crc32",
    "force-concurrency",
    "log",
    "output",
    "ping-ms",
    "report",
    "scoreinterval",
    "show-latency",
    "startup-ms",
    "testEnv",
    "use-affinity",
];

/// Warns of a flag that cannot change a result, and refuses any other.
pub fn ignore_or_refuse(flag: &MatchFlag, warnings: &mut Vec<String>) -> Result<(), String> {
    let name = excerpt(flag.name);
    let why = match flag.name {
        "autosaveinterval" if flag.value()?.number(0..=MOST)? == 0 => return Ok(()),
        "config" if flag.keys(&["file", "outname", "discard", "stats"])?.get("file").is_some() => {
            return Err(
                "-config file= is not supported: -resume goes on from the -pgnout file".into()
            );
        }
        "autosaveinterval" | "config" => "-resume goes on from the -pgnout file",
        "log" => "-debug shows the engines' lines",
        "use-affinity" => "the system chooses each engine's cores",
        "bookmode" => "there are no Polyglot books",
        "crc32" => "no checksum is printed",
        "check-mate-pvs" => "principal variations are not checked",
        "show-latency" => "-pgnout latency=true records it",
        "testEnv" => "the output is the same everywhere",
        "tb" | "tbpieces" | "tbignore50" | "tbadjudicate" => {
            return Err(format!("-{name} is not supported: Syzygy tablebases are not read"));
        }
        _ => {
            return Err(format!("-{name} is not supported; `caravan match -help` lists the flags"));
        }
    };
    warnings.push(format!("-{name} is ignored: {why}"));
    Ok(())
}

/// In a command line that was written for fastchess, warns of what fastchess would read otherwise.
pub fn warn_of_differences(flags: &[MatchFlag], plan: &mut Plan) {
    let has_word = |name, start| {
        let mut named = flags.iter().filter(|flag| flag.name == name);
        named.any(|flag| flag.words.iter().any(|word| word.starts_with(start)))
    };
    let is_for_fastchess = flags.iter().any(|flag| FASTCHESS_FLAGS.contains(&flag.name))
        || has_word("pgnout", "file=")
        || has_word("epdout", "file=")
        || has_word("tournament", "roundrobin")
        || has_word("sprt", "model=")
        // cutechess-cli has no default protocol.
        || [("engine", "proto="), ("each", "proto="), ("engine", "conf="), ("each", "conf=")]
            .iter()
            .all(|&(name, key)| !has_word(name, key));
    let differences = [
        (
            !has_word("games", "") && has_word("rounds", ""),
            "a round is one game; add -games 2 for two",
        ),
        (
            plan.openings.is_some() && plan.repeat.is_none(),
            "each opening is played once; add -repeat to play it with both colours",
        ),
        (
            plan.sprt.is_some() && !has_word("sprt", "model="),
            "-sprt's bounds are logistic Elo; add model=normalized for normalized Elo",
        ),
    ];
    let found = differences.iter().filter(|difference| is_for_fastchess && difference.0);
    plan.warnings.extend(found.map(|difference| format!("unlike in fastchess, {}", difference.1)));
}
