//! Splits a file into sections and their `key = value` lines.

use std::collections::BTreeMap;

use crate::rules::Problem;
use crate::text::excerpt;

pub const MAX_SECTIONS: usize = 2000;
/// In bytes. Comments may be longer.
pub const MAX_LINE: usize = 2000;
/// Problems past this many in one section are dropped.
pub const MAX_NOTES: usize = 100;

#[derive(Clone, Copy)]
pub struct IniLine<'a> {
    pub key: &'a str,
    /// With any blanks after it.
    pub value: &'a str,
    pub line: usize,
}

#[derive(Default)]
pub struct IniSection<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub line: usize,
    pub entries: BTreeMap<&'a str, IniLine<'a>>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(['#', ';']) || text.trim().is_empty()
}

/// Whether the first line that says anything is a section's heading.
pub fn begins_with_section(text: &str) -> bool {
    let first = text.lines().find(|line| !is_comment(line)).unwrap_or_default();
    let heading = first.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    heading.is_some_and(|(name, rest)| !name.contains([' ', '=']) && is_comment(rest))
}

pub fn split(text: &str) -> Result<Vec<IniSection<'_>>, Problem> {
    let (mut sections, mut stray) = (Vec::<IniSection>::new(), None);
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !is_comment(text)) {
        if let Some(heading) = text.strip_prefix('[') {
            if sections.len() == MAX_SECTIONS {
                return Err(Problem::new(line, format!("the limit is {MAX_SECTIONS} sections")));
            }
            sections.push(IniSection::new(heading, line));
        } else if let Some(section) = sections.last_mut() {
            section.add(text, line);
        } else {
            stray = stray.or(Some(line));
        }
    }
    let Some(first) = sections.first_mut() else {
        return Err(Problem::new(0, "no section was found; one begins like [mygame:chess]"));
    };
    if let Some(line) = stray {
        first.warn(line, || "what stands before the first section is ignored".into());
    }
    Ok(sections)
}

impl<'a> IniSection<'a> {
    fn new(heading: &'a str, line: usize) -> Self {
        let (inside, rest) = heading.split_once(']').unwrap_or((heading, ""));
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let parent = Some(parent.trim()).filter(|parent| !parent.is_empty());
        let mut section = IniSection { name: name.trim(), parent, line, ..Default::default() };
        let fault = match () {
            _ if heading.len() > MAX_LINE => Some(too_long()),
            _ if !heading.contains(']') => Some("the heading lacks its ]".into()),
            _ if section.name.is_empty() => Some("the section has no name".into()),
            _ => None,
        };
        section.errors.extend(fault.map(|fault| Problem::new(line, fault)));
        if !is_comment(rest) {
            section
                .warn(line, || format!("'{}' after the heading is ignored", excerpt(rest.trim())));
        }
        section
    }

    fn add(&mut self, text: &'a str, line: usize) {
        if text.len() > MAX_LINE {
            return self.errors.push(Problem::new(line, too_long()));
        }
        let Some((key, value)) = text.split_once('=') else {
            let why = if text.trim().starts_with('[') { "is indented" } else { "has no =" };
            return self.warn(line, || format!("'{}' {why}, and is ignored", excerpt(text.trim())));
        };
        let entry = IniLine { key: key.trim(), value: value.trim_start(), line };
        let key = || excerpt(entry.key);
        if text.starts_with(char::is_whitespace) {
            self.warn(line, || format!("{}: an indented key is ignored", key()));
        } else if entry.value.is_empty() {
            self.warn(line, || format!("{}: an empty value is ignored", key()));
        } else if let Some(old) = self.entries.insert(entry.key, entry)
            && old.value != entry.value
        {
            self.warn(old.line, || format!("{}: line {line} replaces this value", key()));
        }
    }

    fn warn(&mut self, line: usize, message: impl FnOnce() -> String) {
        if self.warnings.len() < MAX_NOTES {
            self.warnings.push(Problem::new(line, message()));
        }
    }
}

fn too_long() -> String {
    format!("the line is over the limit of {MAX_LINE} bytes")
}
