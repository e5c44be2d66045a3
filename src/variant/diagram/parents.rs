//! `parent=`: the games that a definition builds on.

use super::items::DiagramItem;
use super::page;
use crate::rules::{Definition, Findings, Problem};
use crate::text::excerpt;
use crate::variant::builtin;

/// The longest line of parents.
const MOST_PARENTS: usize = 16;

pub enum ParentGame {
    /// `path` is the same however the file was reached, and is `None` for a built-in game.
    Diagram { text: String, path: Option<String> },
    /// A game of another format, which has no keys to inherit, and what its reader found.
    Finished(Option<Box<Definition>>, Box<Findings>),
}

/// Opens the file of a name, given the path of the file that names it. `None` if the name is not
/// that of a file.
pub type ParentOpener<'a> = &'a dyn Fn(&str, &str) -> Option<Result<ParentGame, String>>;

#[derive(Default)]
pub struct Lineage {
    /// The game of another format that the first generation names as its parent.
    pub base: Option<Definition>,
    /// The definition's items, after those of its parent game and of that one's parents.
    pub generations: Vec<Vec<DiagramItem>>,
    pub lacks_parent: bool,
}

/// `paths` ends with the text's own, after those of the files that build on it.
pub fn lineage(
    text: &str,
    paths: &[&str],
    open: ParentOpener<'_>,
    findings: &mut Findings,
) -> Lineage {
    let own = page::first_diagram(text, findings);
    let named = own.iter().rev().find_map(|item| Some((item, item.value_of("parent")?)));
    let mut lineage = named.map_or_else(Lineage::default, |(item, name)| {
        inherit(item.line, name, paths, open, findings).unwrap_or_else(|why| {
            findings.errors.push(item.problem_at(name, 0, format!("parent: {why}")));
            Lineage { lacks_parent: true, ..Lineage::default() }
        })
    });
    lineage.generations.push(own);
    lineage
}

fn inherit(
    line: usize,
    name: &str,
    paths: &[&str],
    open: ParentOpener<'_>,
    findings: &mut Findings,
) -> Result<Lineage, String> {
    let (shown, mut found) = (excerpt(name), Findings::default());
    let parent = built_in(name).map(Ok).or_else(|| open(name, paths.last()?));
    let mut lineage = match parent.ok_or_else(|| unknown(name))?? {
        ParentGame::Diagram { path: Some(path), .. } if paths.contains(&path.as_str()) => {
            return Err(format!("the parents go round in a circle: {shown} builds on itself"));
        }
        ParentGame::Diagram { .. } if paths.len() > MOST_PARENTS => {
            return Err(format!("the line of parents is over {MOST_PARENTS} long"));
        }
        ParentGame::Diagram { text, path } => {
            let paths = [paths, &[path.as_deref().unwrap_or_default()]].concat();
            let mut lineage = lineage(&text, &paths, open, &mut found);
            for item in lineage.generations.last_mut().into_iter().flatten() {
                item.origin = path.as_ref().map(|_| format!("{shown}, line {}", item.line));
            }
            lineage
        }
        ParentGame::Finished(game, its_findings) => {
            found = *its_findings;
            let base = game.filter(|_| !found.has_errors()).map(|game| *game);
            Lineage { lacks_parent: base.is_none(), base, ..Lineage::default() }
        }
    };
    // What goes wrong in an inherited line is the doing of the line that inherits it.
    for item in lineage.generations.iter_mut().flatten() {
        (item.line, item.is_inherited) = (line, true);
    }
    lineage.base.iter_mut().flat_map(|base| &mut base.pieces).for_each(|piece| piece.line = line);
    let passed_on = |problem| Problem::new(line, format!("parent: in {shown}, {problem}"));
    findings.errors.extend(found.errors.iter().map(passed_on));
    findings.warnings.extend(found.warnings.iter().map(passed_on));
    Ok(lineage)
}

fn built_in(name: &str) -> Option<ParentGame> {
    let (game, mut findings) = (builtin::find(name)?, Findings::default());
    Some(match game.diagram {
        Some(text) => ParentGame::Diagram { text: text.into(), path: None },
        None => ParentGame::Finished(game.definition(&mut findings).map(Box::new), findings.into()),
    })
}

fn unknown(name: &str) -> String {
    let advice = builtin::similar(name).map(|similar| format!("; did you mean '{similar}'?"));
    format!("no built-in game is called '{}'{}", excerpt(name), advice.unwrap_or_default())
}
