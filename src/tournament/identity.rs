//! Tells one match from another, by all that shapes its games.
//!
//! The number of rounds, the SPRT, the concurrency and the output are left out, so that they can
//! change when a match is resumed. Users' files hold the checksums: what goes into them must not
//! change unless the tags' version does.

use super::openings::LARGEST_FILE;
use super::plan::{EngineSpec, Plan};
use super::tags::MatchId;
use crate::arena::{Adjudication, OpeningStyle};
use crate::game::Game;

pub fn identify(plan: &Plan, game: &Game) -> MatchId {
    let each = |describe: fn(&EngineSpec) -> String| plan.engines.iter().map(describe).collect();
    let Plan { format, games, seeds, no_swap, reverse, .. } = *plan;
    let descriptions: [Vec<String>; _] = [
        vec![game.rules().fingerprint().to_string(), game.fen()],
        each(engine),
        each(limits),
        openings(plan),
        vec![format!("{} {games} {seeds} {no_swap} {reverse}", format as u8)],
        adjudication(plan.adjudication),
    ];
    let checksums = descriptions.map(|lines| crc32fast::hash(lines.join("\n").as_bytes()));
    MatchId { seed: plan.seed.0, checksums }
}

/// What "White's score" says of the openings.
pub fn openings_in_words(plan: &Plan, game: &Game) -> String {
    match &plan.openings {
        Some(file) => {
            format!("openings from {}", file.path.file_name().unwrap_or_default().display())
        }
        None if game.rules().dice.is_some() => "no openings".into(),
        None if plan.opening_style == OpeningStyle::Balanced => "balanced openings".into(),
        None => "unfiltered openings".into(),
    }
}

fn engine(spec: &EngineSpec) -> String {
    let directory = spec.directory.as_ref().map(|path| path.display().to_string());
    let mut words = vec![format!("{} {}", spec.protocol as u8, spec.command)];
    words.extend(
        [&spec.name, &spec.variant, &directory].map(|text| text.clone().unwrap_or_default()),
    );
    words.extend(spec.arguments.iter().chain(&spec.init_strings).cloned());
    words.extend(spec.options.iter().map(|(name, value)| format!("{name}={value}")));
    words.join("\0")
}

fn limits(spec: &EngineSpec) -> String {
    let limits = spec.limits;
    let (depth, nodes) = (limits.depth.unwrap_or(0), limits.nodes.unwrap_or(0));
    format!("{} {} {depth} {nodes} {}", limits.time, limits.margin.as_millis(), spec.ponders)
}

fn openings(plan: &Plan) -> Vec<String> {
    let source = match &plan.openings {
        None => (plan.opening_style == OpeningStyle::Balanced).to_string(),
        Some(file) => {
            // A pipe can be read only once, and reading the openings reports any error.
            let read = || crate::files::read_bytes(&file.path, LARGEST_FILE).ok();
            let bytes = file.path.is_file().then(read).flatten().unwrap_or_default();
            let (content, plies) = (crc32fast::hash(&bytes), file.plies.min(u32::MAX as usize));
            format!("{content} {} {plies} {} {}", file.shuffled, file.start, file.policy as u8)
        }
    };
    vec![source, plan.repeat.unwrap_or(0).to_string()]
}

fn adjudication(rules: Adjudication) -> Vec<String> {
    let draw = rules.draw.map(|rule| format!("{} {} {}", rule.after_move, rule.moves, rule.score));
    let resign =
        rules.resign.map(|rule| format!("{} {} {}", rule.moves, rule.score, rule.agreement as u8));
    let length = rules.max_moves.map(|moves| moves.to_string());
    [draw, resign, length].map(Option::unwrap_or_default).into()
}
