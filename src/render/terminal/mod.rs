//! Pictures and descriptions made of text.

mod board;
mod margins;

pub use board::board;

use textwrap::core::display_width;

use super::sheet::VALUE_UNIT;
use super::words::{self, Rule};
use super::{Card, Sheet};

const COLUMNS: usize = 78;

pub fn sheet(sheet: &Sheet<'_>) -> String {
    let cards: Vec<String> = sheet.distinct_cards().into_iter().map(card).collect();
    let room = sheet.cards.iter().map(|card| card.symbol.len()).max().unwrap_or(0);
    let widest = sheet.cards.iter().map(|card| display_width(&card.name)).max().unwrap_or(0);
    let row = |card: &Card<'_>| {
        let gap = " ".repeat(widest - display_width(&card.name));
        format!("  {:>room$}  {}{gap}  {}\n", card.symbol, card.name, card.worth)
    };
    format!(
        "{}\n\n{}\n{}\n\nPieces, with estimated values ({VALUE_UNIT})\n{}\nRules\n{}\n\
         Moves, for White; Black's are the same turned half round\n\n{}",
        sheet.title,
        board(&sheet.start),
        sheet.fen,
        sheet.cards.iter().map(row).collect::<String>(),
        rules(&sheet.rules),
        cards.join("\n"),
    )
}

pub fn card(card: &Card<'_>) -> String {
    let Card { symbol, name, worth, notation, sentences, diagram, .. } = card;
    let sentences: String = sentences.iter().map(|sentence| paragraph("   ", sentence)).collect();
    let legend: String = (diagram.marks().into_iter())
        .map(|mark| format!("     {:3}{}\n", board::symbol(mark), mark.meaning()))
        .collect();
    let diagram = board(&diagram.clone().cropped());
    format!("{symbol}  {name} ({worth}; {notation})\n{sentences}\n{diagram}{legend}")
}

pub fn rules(rules: &[Rule]) -> String {
    rules.iter().map(|rule| paragraph(&format!("  {:13}", rule.topic), &rule.text)).collect()
}

/// Wrapped text that hangs from its lead.
pub fn paragraph(lead: &str, text: &str) -> String {
    let lines = words::wrap(text, COLUMNS - lead.len());
    format!("{lead}{}\n", lines.join(&format!("\n{}", " ".repeat(lead.len()))))
}
