//! A study as one page that needs no other file and runs no script.

use super::sections::{self, StudySection, StudyTopic};
use super::{Study, charts};
use crate::render::Scene;
use crate::render::svg::{self, escaped};

/// Tells a page that may be replaced by a later one.
pub const GENERATOR: &str = "<meta name='generator' content='caravan study'>";

pub fn html(study: &Study, against: Option<&Study>) -> String {
    let title = escaped(
        &against.map_or(study.title(), |other| format!("{} and {}", study.title(), other.title())),
    );
    let body = match against {
        None => format!(
            "{}<main>{}</main>",
            figures(study),
            String::from_iter(cards(study).into_iter().map(|card| card.1))
        ),
        Some(other) => side_by_side([study, other]),
    };
    format!(
        "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n{GENERATOR}\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n<title>{title}: a study</title>\n\
         <style>\n{}</style>\n</head>\n<body>\n<header><p>A study by Caravan</p><h1>{title}</h1></header>\n{body}\n</body>\n</html>\n",
        include_str!("page.css")
    )
}

fn side_by_side(studies: [&Study; 2]) -> String {
    let row = |name: &str, study: &Study, figure| (format!("{name}, {}", study.title()), figure);
    let scores = studies.map(|study| row("Score", study, study.balance.white_score()));
    let draws = studies.map(|study| row("Draws", study, study.balance.draw_rate()));
    let comparison =
        card(&sections::comparison(studies), &charts::shares(&[scores, draws].concat()));
    let [first, second] = studies.map(cards);
    let of = |cards: &[(StudyTopic, String)], topic| {
        cards
            .iter()
            .find(|card| card.0 == topic)
            .map_or("<div></div>".into(), |card| card.1.clone())
    };
    let longer = if first.len() >= second.len() { &first } else { &second };
    let rows: String =
        longer.iter().map(|card| of(&first, card.0) + &of(&second, card.0)).collect();
    let headings = studies
        .map(|study| format!("<h2 class='version'>{}</h2>", escaped(&study.title())))
        .concat();
    format!("<div class='wide'>{comparison}</div><main class='pair'>{headings}{rows}</main>")
}

fn figures(study: &Study) -> String {
    let balance = &study.balance;
    let tile = |figure: String, name: &str, note: String| {
        format!("<div><span>{name}</span><b>{figure}</b><small>{note}</small></div>")
    };
    let share = |name, share: super::Estimate| {
        tile(
            format!("{:.1}%", 100.0 * share.value),
            name,
            format!("{:.1} to {:.1}", 100.0 * share.low, 100.0 * share.high),
        )
    };
    let tiles = [
        share("White scores", balance.white_score()),
        share("Draws", balance.draw_rate()),
        tile(balance.length_at(0.5).to_string(), "Median length", "moves".into()),
        tile(balance.results.games().to_string(), "Games", format!("{} nodes a move", study.nodes)),
    ];
    format!(
        "<p class='verdict'>{}</p><div class='figures'>{}</div>",
        study.fairness(),
        tiles.concat()
    )
}

fn cards(study: &Study) -> Vec<(StudyTopic, String)> {
    let balance = &study.balance;
    let picture = |topic| match topic {
        StudyTopic::Balance => {
            charts::results(balance)
                + &charts::shares(&[
                    ("White's score".into(), balance.white_score()),
                    ("Draws".into(), balance.draw_rate()),
                ])
        }
        StudyTopic::Length => charts::lengths(balance),
        StudyTopic::Pieces => charts::values(study),
        StudyTopic::Array => {
            format!("<div class='board'>{}</div>", svg::bare_board(&Scene::position(&study.game)))
        }
        _ => String::new(),
    };
    study
        .sections()
        .iter()
        .map(|section| (section.topic, card(section, &picture(section.topic))))
        .collect()
}

fn card(section: &StudySection, picture: &str) -> String {
    let line = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>",
            String::from_iter(row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))))
        )
    };
    let rows: String = section.table.iter().enumerate().map(line).collect();
    let table = if rows.is_empty() {
        rows
    } else {
        format!("<div class='scroll'><table>{rows}</table></div>")
    };
    let paragraph = |text: &String| {
        let parts = text.split('`').enumerate().map(|(at, part)| {
            if at % 2 == 1 { format!("<code>{}</code>", escaped(part)) } else { escaped(part) }
        });
        format!("<p>{}</p>", String::from_iter(parts))
    };
    format!(
        "<section><h3>{}</h3>{picture}{table}{}</section>\n",
        section.title,
        String::from_iter(section.sentences.iter().map(paragraph))
    )
}
