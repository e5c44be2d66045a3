//! A file's sections, each with its line of parents.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::sections::{self, IniSection};
use super::settings::IniSettings;
use super::{assemble, lacking};
use crate::rules::shuffle::{ArmySymmetry, Shuffle, ShuffleGroup};
use crate::rules::{Definition, DefinitionError, Findings, Problem, Rules};
use crate::text::excerpt;
use crate::variant::{builtin, protocol_name};

static BUILT_IN: LazyLock<Vec<IniSection>> = LazyLock::new(|| {
    let texts = [include_str!("defaults.ini")].into_iter().chain(builtin::INI_TEXTS);
    texts.flat_map(|text| sections::split(text).expect("it has sections")).collect()
});

fn built_in_section(name: &str) -> Option<&'static IniSection<'static>> {
    let name = builtin::find(name)?.name;
    BUILT_IN.iter().find(|section| section.name == name)
}

/// Without a section, those of a game that has no parent.
fn built_in_settings(section: Option<&IniSection<'static>>) -> IniSettings<'static> {
    let Some(section) = section else {
        let mut defaults = IniSettings { is_built_in: true, ..IniSettings::default() };
        defaults.apply(&BUILT_IN[0]);
        defaults.pieces.clear();
        return defaults;
    };
    let mut settings = built_in_settings(section.parent.and_then(built_in_section));
    settings.apply(section);
    settings
}

/// A built-in game as its section has it. Those that are played from a Diagram have one too, to be
/// parents.
pub fn built_in(name: &str, findings: &mut Findings) -> Option<Definition> {
    let (game, section) = (builtin::find(name)?, built_in_section(name)?);
    let mut definition = assemble::definition(&built_in_settings(Some(section)), findings)?;
    let written = |key| section.entries.get(key).map(|entry| entry.value);
    let kinds = |letters: &str| letters.chars().filter_map(|c| definition.kind_of(c)).collect();
    // The pieces that are shuffled, then those of them that must stand on both colours.
    let group = written("shuffle").and_then(|value| value.split_once(' ')).map(|(all, split)| {
        ShuffleGroup { kinds: kinds(all), on_both_colours: kinds(split), ..Default::default() }
    });
    definition.shuffle =
        group.map(|group| Shuffle { groups: vec![group], symmetry: ArmySymmetry::Mirror });
    Some(Definition {
        name: game.name.into(),
        title: written("title").unwrap_or(game.name).into(),
        source: game.name.into(),
        xboard_name: game.xboard_name().map(Into::into),
        ..definition
    })
}

/// A file of games. Each is worked out only when it is asked for, and fails alone.
pub struct IniFile<'a> {
    source: &'a str,
    sections: Vec<IniSection<'a>>,
    /// The first section of each name.
    by_name: HashMap<&'a str, usize>,
    /// By section; an error if its line of parents is broken.
    settings: Vec<OnceCell<Result<IniSettings<'a>, Problem>>>,
}

impl<'a> IniFile<'a> {
    /// `source` says in messages where the text came from.
    pub fn read(text: &'a str, source: &'a str) -> Result<IniFile<'a>, DefinitionError> {
        let refusal = |problem| DefinitionError { source: source.into(), problems: vec![problem] };
        let sections = sections::split(text).map_err(refusal)?;
        let by_name = sections.iter().enumerate().rev().map(|(index, s)| (s.name, index)).collect();
        let settings = sections.iter().map(|_| OnceCell::new()).collect();
        Ok(IniFile { source, sections, by_name, settings })
    }

    /// The sections' names, in their order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.sections.iter().map(|section| section.name)
    }

    /// The number of the section with this name, or with this name in the protocols.
    pub fn find(&self, name: &str) -> Option<usize> {
        let is_alike = |own: &str| game_name(own).eq_ignore_ascii_case(name);
        self.by_name.get(name).copied().or_else(|| self.names().position(is_alike))
    }

    /// What messages call a section's game, and what `--variant` finds it by.
    pub fn source(&self, index: usize) -> String {
        format!("{}:{}", self.source, excerpt(self.sections[index].name))
    }

    pub fn rules(&self, index: usize) -> Result<Rules, DefinitionError> {
        Rules::validated(&self.source(index), |findings| self.definition(index, findings))
    }

    /// A section's game as it is written, if there is enough to make one.
    pub fn definition(&self, index: usize, findings: &mut Findings) -> Option<Definition> {
        let IniSection { name, line, .. } = self.sections[index];
        let first = self.sections[self.by_name[name]].line;
        if first != line {
            findings.error(line, format!("the section at line {first} has this name already"));
            return None;
        }
        let settings = self.settings(index).as_ref();
        let settings = settings.map_err(|problem| findings.errors.push(problem.clone())).ok()?;
        if built_in_section(name).is_some_and(|section| section.name == name) {
            let what = "Fairy-Stockfish skips this section, since it has a game of that name";
            findings.warn(line, what);
        }
        let definition = assemble::definition(settings, findings)?;
        Some(Definition {
            name: game_name(name),
            title: excerpt(name),
            source: self.source(index),
            eval_file: (self.sections[index].entries.get("evalFile"))
                .map(|entry| entry.value.trim().into()),
            ..definition
        })
    }

    /// A parent in the file stands before its child.
    fn parent_in_file(&self, index: usize) -> Option<usize> {
        self.by_name.get(self.sections[index].parent?).copied().filter(|&parent| parent < index)
    }

    fn settings(&self, index: usize) -> &Result<IniSettings<'a>, Problem> {
        // From the eldest down, so that a long line of parents needs no deep recursion.
        let line = std::iter::successors(Some(index), |&child| self.parent_in_file(child));
        let unknown: Vec<usize> =
            line.take_while(|&at| self.settings[at].get().is_none()).collect();
        for &at in unknown.iter().rev() {
            self.settings[at].get_or_init(|| {
                let mut settings = self.inherited(at)?;
                settings.is_built_in = false;
                settings.apply(&self.sections[at]);
                Ok(settings)
            });
        }
        self.settings[index].get().expect("it has just been worked out")
    }

    fn inherited(&self, index: usize) -> Result<IniSettings<'a>, Problem> {
        if let Some(parent) = self.parent_in_file(index) {
            return self.settings(parent).clone();
        }
        let IniSection { parent, line, .. } = self.sections[index];
        let find = |name: &str| {
            built_in_section(name).ok_or_else(|| Problem::new(line, self.why_no_parent(name)))
        };
        Ok(built_in_settings(parent.map(find).transpose()?).inherited_at(line))
    }

    fn why_no_parent(&self, name: &str) -> String {
        let shown = excerpt(name);
        match lacking::missing_rule(name) {
            Some(rule) => format!("not supported: {rule}, which the parent '{shown}' has"),
            None if self.by_name.contains_key(name) => {
                format!("the parent '{shown}' must stand earlier in the file")
            }
            None if builtin::find(name).is_some() => {
                format!("'{shown}' can be the parent of a Diagram only")
            }
            None => format!("the parent '{shown}' is neither built in nor in this file"),
        }
    }
}

/// Hosts ask for a game by its section's name, so that is kept wherever a protocol can carry it.
fn game_name(written: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_+.".contains(c);
    let is_fit = (1..=60).contains(&written.len()) && written.chars().all(is_plain);
    if is_fit { written.to_ascii_lowercase() } else { protocol_name(written) }
}
