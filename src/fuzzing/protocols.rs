//! A whole dialogue with either protocol.

use crate::input::{self, Input};
use crate::protocol::{self, Startup};
use crate::variant::Catalog;

pub fn uci(bytes: &[u8]) {
    converse("uci", bytes);
}

pub fn xboard(bytes: &[u8]) {
    converse("xboard", bytes);
}

/// Leaves out what would read the machine's files or rightly fill its memory.
fn is_harmless(input: &Input) -> bool {
    let Input::Line(line) = input else { return true };
    let line = line.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| line.contains(word));
    let is_path = has_any(&["variant", "evalfile"]) && line.contains(['/', '\\', '.']);
    let is_large =
        |word: &str| word.parse().is_ok_and(|number: u32| (17..=65_536).contains(&number));
    let is_greedy = has_any(&["hash", "memory", "threads", "cores"])
        && line.split([' ', '=', '"']).any(is_large);
    !is_path && !is_greedy
}

fn converse(greeting: &str, mut bytes: &[u8]) {
    let (sender, lines) = crossbeam_channel::unbounded();
    let rest = std::iter::from_fn(|| input::read_line(&mut bytes).unwrap()).filter(is_harmless);
    [Input::Line(greeting.into())]
        .into_iter()
        .chain(rest)
        .for_each(|line| sender.send(line).unwrap());
    drop(sender);
    let startup = Startup {
        catalog: Catalog::default(),
        game: super::GAMES[0].clone(),
        settings: Default::default(),
        eval_file: None,
        tables: None,
    };
    protocol::serve(startup, Default::default(), &lines).unwrap();
}
