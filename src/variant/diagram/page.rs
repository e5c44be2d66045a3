//! Keeps one diagram of a page that may have several, and notices the rules
//! that a page has outside its diagram.

use super::items::{self, DiagramItem};
use super::keys;
use super::markup::{self, Located};
use crate::rules::{Findings, work};

/// Functions with which a page adds rules that its definition does not show.
const RULE_SCRIPTS: [&str; 4] = ["WeirdPromotion", "BadZone", "Tinker", "Zonal"];
/// Keys that stand before a diagram's first piece, and once only.
const OPENING_KEYS: [&str; 9] = [
    "files",
    "ranks",
    "satellite",
    "graphicsDir",
    "graphicsType",
    "squareSize",
    "promoZone",
    "promoChoice",
    "maxPromote",
];

pub fn first_diagram(text: &str, findings: &mut Findings) -> Vec<DiagramItem> {
    refuse_rule_scripts(text, findings);
    let page = markup::render(text);
    let has_piece = |text: &[Located]| quietly_split(text).iter().any(|item| item.is_piece);
    let element = page.diagrams.iter().find(|&range| has_piece(&page.text[range.clone()]));
    let inside = element.cloned().unwrap_or(0..page.text.len());
    let outside = [&page.text[..inside.start], &page.text[inside.end..]].map(quietly_split);
    let is_rule = |item: &&DiagramItem| item.parameter().is_some_and(|(key, _)| keys::is_rule(key));
    if let Some(item) = outside.iter().flatten().find(is_rule) {
        let what = "this is outside the page's first diagram, and only that diagram is read";
        findings.warn(item.line, what);
    }
    let mut items = items::split(&page.text[inside], findings);
    if let Some(second) = second_diagram(&items) {
        findings.warn(items[second].line, "another diagram begins here; only the first is read");
        items.truncate(second);
    }
    items
}

fn quietly_split(text: &[Located]) -> Vec<DiagramItem> {
    items::split(text, &mut Findings::default())
}

/// Where a second diagram begins in text without markup: among parameters that
/// stand between two piece lines and open a diagram again.
fn second_diagram(items: &[DiagramItem]) -> Option<usize> {
    let opening_key = |item: &DiagramItem| {
        let (key, _) = item.parameter()?;
        OPENING_KEYS.into_iter().find(|&opening| opening == key)
    };
    let first_piece = items.iter().position(|item| item.is_piece)?;
    let last_piece = items.iter().rposition(|item| item.is_piece)?;
    let used: Vec<&str> = OPENING_KEYS
        .into_iter()
        .filter(|&key| items[..first_piece].iter().any(|item| item.value_of(key).is_some()))
        .collect();
    let reopens = |key| used.contains(&key) || key == "files" || key == "ranks";
    let again =
        (first_piece..last_piece).find(|&at| opening_key(&items[at]).is_some_and(reopens))?;
    // The first diagram may end in parameters, and the second may begin with any.
    let mut run = items[..again].iter().rposition(|item| item.is_piece)? + 1..=again;
    let after_prose = run.clone().find(|&at| items[at].follows_prose);
    after_prose.or_else(|| run.find(|&at| opening_key(&items[at]).is_some()))
}

fn refuse_rule_scripts(text: &str, findings: &mut Findings) {
    // Enough for a name, and short enough that a page full of near misses is read quickly.
    const REACH: usize = 80;
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let defines = |&(at, script): &(usize, &str)| {
        let before = &text.as_bytes()[at.saturating_sub(REACH)..at];
        let name = before.iter().rev().take_while(|byte| is_name(byte)).count();
        let after = text[at + script.len()..].trim_start();
        let value = after.strip_prefix('=').map_or("", str::trim_start);
        work::count(REACH + text.len() - at - after.len());
        let is_declared = before[..before.len() - name].trim_ascii_end().ends_with(b"function");
        (is_declared && after.starts_with('('))
            || value.starts_with("function")
            || value.starts_with('(')
    };
    for script in RULE_SCRIPTS {
        if let Some((at, _)) = text.match_indices(script).find(defines) {
            let what = format!("not supported: rules that the page adds in JavaScript ({script})");
            findings.error(text[..at].matches('\n').count() + 1, what);
        }
    }
}
