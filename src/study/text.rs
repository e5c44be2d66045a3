//! A study for the terminal.

use textwrap::core::display_width;

use super::Study;
use super::sections::{self, StudySection};
use crate::render::terminal::paragraph;

pub fn text(study: &Study, against: Option<&Study>) -> String {
    let whole = |study: &Study| {
        let title = study.title();
        let sections: String = study.sections().iter().map(section).collect();
        format!("{title}\n{}\n\n{sections}", "=".repeat(display_width(&title)))
    };
    let second =
        against.map(|other| whole(other) + &section(&sections::comparison([study, other])));
    whole(study) + &second.unwrap_or_default()
}

fn section(section: &StudySection) -> String {
    let sentences: String =
        section.sentences.iter().map(|sentence| paragraph("  ", sentence)).collect();
    let width = |column: usize| {
        section.table.iter().map(|row| display_width(&row[column])).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            format!("  {cell}{}", " ".repeat(width(column) - display_width(cell)))
        });
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    format!("{}\n{}{sentences}\n", section.title, String::from_iter(section.table.iter().map(line)))
}
