//! `caravan variants`: lists the built-in games, or those of a file.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use super::Finished;
use crate::game::Game;
use crate::rules::{DefinitionError, Rules, problem};
use crate::text::excerpt;
use crate::variant::{DefinitionFile, builtin};

#[derive(clap::Args)]
pub struct VariantsArgs {
    /// List the games of this variants.ini instead, and why any cannot be played
    file: Option<PathBuf>,
}

pub fn run(args: VariantsArgs) -> Finished {
    args.file.map_or_else(list_built_in, |file| list_file(&file))
}

fn size(rules: &Rules) -> String {
    format!("{}x{}", rules.geometry.files, rules.geometry.ranks)
}

/// One game a line, for scripts too.
fn list_built_in() -> Finished {
    for game in builtin::GAMES {
        let rules = Rules::load(game.name)?;
        writeln!(
            stdout(),
            "{:<17} {:<6} {:<13} {}",
            game.name,
            size(&rules),
            game.family,
            rules.title
        )?;
    }
    Ok(())
}

fn list_file(path: &Path) -> Finished {
    let file = DefinitionFile::read(path)?;
    let Some(sections) = file.sections()? else {
        let game = Game::new(file.rules(None)?)?;
        let name = game.rules().name.clone();
        return list_game(&name, 0, &Ok(game));
    };
    let names: Vec<String> = sections.names().map(excerpt).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let mut playable = 0;
    for (index, name) in names.iter().enumerate() {
        let game = sections.rules(index).and_then(Game::new);
        playable += usize::from(game.is_ok());
        list_game(name, width, &game)?;
    }
    Ok(writeln!(stdout(), "\n{playable} of {} can be played.", names.len())?)
}

fn list_game(name: &str, width: usize, game: &Result<Game, DefinitionError>) -> Finished {
    let (verdict, notes) = match game {
        Ok(game) => {
            let warnings = game.warnings().into_iter().map(|warning| format!("warning: {warning}"));
            (size(game.rules()), warnings.collect())
        }
        Err(error) => ("refused".into(), problem::shown(&error.problems)),
    };
    let mut out = stdout().lock();
    writeln!(out, "{name:<width$}  {verdict}")?;
    Ok(notes.iter().try_for_each(|note| writeln!(out, "    {note}"))?)
}
