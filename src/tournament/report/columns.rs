//! The columns of cutechess-cli's table of results, as `-resultformat` names them.

use crate::statistics::GameCounts;
use crate::text::excerpt;
use crate::tournament::standings::{EndingKind, Rating, Totals};

const DEFAULT: &str = "Rank,Name,Elo,Error,Games,Score,DScore";
/// Names for lists of fields.
const LISTS: [(&str, &str); 16] = [
    ("minimal", "Rank,Name"),
    ("small", "Rank,Name,Games,Points"),
    ("short", "Rank,Name,Elo,Games"),
    ("concise", "Rank,Name,Elo,Error,Games"),
    ("default", DEFAULT),
    ("with-points", "concise,Points,Score,DScore"),
    ("wide", "concise,W,L,D,Points,Score,DScore"),
    ("wide2", "wide,wScore,bScore"),
    ("wide3", "Rank,Name,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations"),
    ("per-color", "concise,W,L,D,Points,wW,wL,wD,bW,bL,bD"),
    ("ordo", "Rank,Name,Elo,Points,Games,Score"),
    ("term", "concise,Score,Terminations"),
    ("draws", "concise,W,L,D,Points,Score,DrawStats"),
    ("WLDStats", "W,L,D,Points,Score,wW,wL,wD,wScore,bW,bL,bD,bScore"),
    ("DrawStats", "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("Terminations", "Time,Illegal,Discon,Stall,WrClaim"),
];

/// One engine's line of the table.
pub struct TableRow<'a> {
    pub rank: usize,
    pub name: &'a str,
    pub time_control: &'a str,
    pub totals: &'a Totals,
    pub rating: Rating,
}

#[derive(Clone, Copy)]
enum Column {
    Rank,
    Name,
    TimeControl,
    /// Over all games, or those with the colour of this index.
    Measure(Statistic, Option<usize>),
    /// The games with these half points and such an ending.
    Endings(usize, fn(EndingKind) -> bool),
}

#[derive(Clone, Copy)]
enum Statistic {
    Games,
    /// The games with these half points.
    Count(usize),
    Points,
    Score,
    DrawRate,
    Elo,
    Margin,
    Los,
}

/// A field's name, and its headings for all games, White's and Black's.
const FIGURES: [(&str, Statistic, [&str; 3]); 10] = [
    ("Games", Statistic::Games, ["Games", "WGames", "BGames"]),
    ("W", Statistic::Count(2), ["Wins", "WWins", "BWins"]),
    ("L", Statistic::Count(0), ["Losses", "WLoss.", "BLoss."]),
    ("D", Statistic::Count(1), ["Draws", "WDraws", "BDraws"]),
    ("Points", Statistic::Points, ["Points", "WPoints", "BPoints"]),
    ("Score", Statistic::Score, ["Score", "White", "Black"]),
    ("DScore", Statistic::DrawRate, ["Draw", "WDraw", "BDraw"]),
    ("Elo", Statistic::Elo, ["Elo", "WElo", "BElo"]),
    ("Error", Statistic::Margin, ["+/-", "W+/-", "B+/-"]),
    ("LOS", Statistic::Los, ["LOS", "WLOS", "BLOS"]),
];

/// The fields whose names are their headings.
const PLAIN: [(&str, Column); 19] = {
    use Column::Endings;
    use EndingKind::*;
    [
        ("Rank", Column::Rank),
        ("Name", Column::Name),
        ("TC", Column::TimeControl),
        ("Time", Endings(0, |kind| kind == Time)),
        ("Illegal", Endings(0, |kind| kind == IllegalMove)),
        ("Discon", Endings(0, |kind| kind == Disconnection)),
        ("Stall", Endings(0, |kind| kind == Stall)),
        ("WrClaim", Endings(0, |kind| kind == FalseClaim)),
        ("RegulL", Endings(0, |kind| !kind.is_forfeit())),
        ("RegulW", Endings(2, |kind| !kind.is_forfeit())),
        ("OtherW", Endings(2, EndingKind::is_forfeit)),
        ("DStale", Endings(1, |kind| kind == Stalemate)),
        ("DMater", Endings(1, |kind| kind == Material)),
        ("DRepet", Endings(1, |kind| kind == Repetition)),
        ("DMoves", Endings(1, |kind| kind == MoveRule)),
        ("DCount", Endings(1, |kind| kind == Counting)),
        ("DAdj", Endings(1, |kind| kind == Adjudication)),
        ("DAgree", Endings(1, |kind| kind == Agreement)),
        ("OtherD", Endings(1, |kind| kind == Other || kind.is_forfeit())),
    ]
};

/// Columns with their headings.
pub struct TableFormat(Vec<(&'static str, Column)>);

impl Default for TableFormat {
    fn default() -> TableFormat {
        TableFormat(DEFAULT.split(',').filter_map(column).collect())
    }
}

impl TableFormat {
    pub fn parse(text: &str) -> Result<TableFormat, String> {
        let mut columns = Vec::new();
        for field in text.split(',').map(str::trim).filter(|field| !field.is_empty()) {
            match LISTS.iter().find(|list| list.0 == field) {
                Some(list) => columns.extend(TableFormat::parse(list.1)?.0),
                None => columns.push(column(field).ok_or_else(|| {
                    format!("-resultformat has no field '{}'\n{}", excerpt(field), Self::help())
                })?),
            }
        }
        Ok(TableFormat(columns))
    }

    pub fn help() -> String {
        let lists = LISTS.map(|(name, fields)| format!("  {name:14}{fields}\n")).concat();
        let (plain, figures) = (PLAIN.map(|f| f.0).join(" "), FIGURES.map(|f| f.0).join(" "));
        format!(
            "Formats:\n{lists}Fields: {plain}\nAlso with w or b before them, for one colour: {figures}"
        )
    }

    pub fn heading(&self) -> String {
        self.0.iter().map(|&(heading, column)| column.padded(heading)).collect()
    }

    pub fn line(&self, row: &TableRow) -> String {
        self.0.iter().map(|(_, column)| column.padded(&column.value(row))).collect()
    }
}

fn column(field: &str) -> Option<(&'static str, Column)> {
    let color = ['w', 'b'].iter().position(|&letter| field.starts_with(letter));
    let skipped = usize::from(color.is_some());
    let figure = FIGURES.iter().find(|figure| figure.0 == &field[skipped..]);
    let figure = figure.map(|&(_, figure, headings)| {
        (headings[skipped + color.unwrap_or(0)], Column::Measure(figure, color))
    });
    figure.or_else(|| PLAIN.into_iter().find(|plain| plain.0 == field))
}

impl Column {
    fn padded(self, text: &str) -> String {
        match self {
            Column::Rank => format!("{text:>4} "),
            Column::Name => format!("{text:25} "),
            Column::TimeControl => format!("{text:>14} "),
            Column::Measure(Statistic::Points, _) => format!("{text:>8} "),
            _ => format!("{text:>7} "),
        }
    }

    fn value(self, row: &TableRow) -> String {
        match self {
            Column::Rank => row.rank.to_string(),
            Column::Name => row.name.into(),
            Column::TimeControl => row.time_control.into(),
            Column::Endings(half_points, test) => row.totals.count(half_points, test).to_string(),
            Column::Measure(figure, None) => figure.value(row.totals.results, &row.rating),
            Column::Measure(figure, Some(color)) => {
                let results = row.totals.by_color[color];
                figure.value(results, &Rating::of_games(results))
            }
        }
    }
}

impl Statistic {
    fn value(self, results: GameCounts, rating: &Rating) -> String {
        match self {
            Statistic::Games => results.games().to_string(),
            Statistic::Count(half_points) => results.0[half_points].to_string(),
            Statistic::Points => decimal(results.points(), 1),
            Statistic::Score => percent(results.score()),
            Statistic::DrawRate => percent(results.draw_rate()),
            Statistic::Elo => decimal(rating.elo, 0),
            Statistic::Margin => decimal(rating.margin, 0),
            Statistic::Los => percent(rating.los),
        }
    }
}

/// With `nan` and `inf` as C prints them.
pub fn decimal(value: f64, digits: usize) -> String {
    format!("{value:.digits$}").to_lowercase()
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
