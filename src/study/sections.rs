//! A study in words and tables, for the terminal and the page alike.

use super::comparison::Difference;
use super::{Estimate, Study};
use crate::board::Color;
use crate::game::Game;
use crate::render::words;

/// Of the unsolved endings, so many are named.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StudyTopic {
    Comparison,
    Balance,
    Length,
    Endings,
    Pieces,
    Mating,
    Array,
    FirstMoves,
    Threats,
}

pub struct StudySection {
    pub topic: StudyTopic,
    pub title: &'static str,
    /// The answer, and then how it was found.
    pub sentences: Vec<String>,
    /// The first row has the headings.
    pub table: Vec<Vec<String>>,
}

impl Estimate {
    /// `52.1% (47.0 to 57.2)`
    pub fn shown(self, (factor, sign): (f64, &str)) -> String {
        format!(
            "{:.1}{sign} ({:.1} to {:.1})",
            factor * self.value,
            factor * self.low,
            factor * self.high
        )
    }
}

const PERCENT: (f64, &str) = (100.0, "%");

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

fn section(
    topic: StudyTopic,
    title: &'static str,
    sentences: Vec<String>,
    mut table: Vec<Vec<String>>,
) -> StudySection {
    if table.len() == 1 {
        table.clear();
    }
    StudySection { topic, title, sentences, table }
}

pub fn comparison(studies: [&Study; 2]) -> StudySection {
    let [first, second] = studies.map(Study::title);
    let mut table = vec![row(["", &first, &second, "Change", "Real?"])];
    for difference in Difference::all(studies) {
        let [first, second] = difference.figures.map(|figure| figure.shown(difference.unit));
        let verdict = if difference.is_real() { "Yes" } else { "Not shown" };
        table.push(row([
            difference.name,
            &first,
            &second,
            &difference.change.shown(difference.unit),
            verdict,
        ]));
    }
    let method = "A change is real if its 95% range leaves out zero. Chance alone passes that test once in twenty times, and a longer study finds smaller changes.";
    section(StudyTopic::Comparison, "The two versions", vec![method.into()], table)
}

impl Study {
    pub fn title(&self) -> String {
        words::title(self.game.rules())
    }

    pub fn sections(&self) -> Vec<StudySection> {
        let played = (self.balance.results.games() > 0)
            .then(|| [self.balance(), self.length(), self.endings()]);
        let searched = self.game.rules().dice.is_none().then(|| self.first_moves());
        let about_pieces = [self.pieces(), self.mating(), self.array()];
        played
            .into_iter()
            .flatten()
            .chain(about_pieces)
            .chain(searched)
            .chain([self.threats()])
            .collect()
    }

    pub fn fairness(&self) -> &'static str {
        match self.balance.white_score() {
            score if score.low > 0.6 => "The game is clearly unfair: it favours White.",
            score if score.high < 0.4 => "The game is clearly unfair: it favours Black.",
            score if score.low > 0.5 => "White has an advantage.",
            score if score.high < 0.5 => "Black has an advantage.",
            score if score.low > 0.45 && score.high < 0.55 => "The game is close to even.",
            _ => "These games show no advantage for either side.",
        }
    }

    fn balance(&self) -> StudySection {
        let (balance, [losses, draws, wins]) = (&self.balance, self.balance.results.0);
        let start = if self.game.rules().dice.is_some() {
            "the dice vary them"
        } else {
            "each opens with random quiet moves that no search has levelled"
        };
        let sentences = vec![
            format!(
                "{} White scores {}, and {} of the games are drawn.",
                self.fairness(),
                balance.white_score().shown(PERCENT),
                balance.draw_rate().shown(PERCENT)
            ),
            format!(
                "White won {wins}, Black won {losses} and {draws} were drawn. The games are all different and played to the end, at {} nodes a move; {start}. Ranges are 95%. Stronger players would draw more often.",
                self.nodes
            ),
        ];
        section(StudyTopic::Balance, "Balance", sentences, Vec::new())
    }

    fn length(&self) -> StudySection {
        let [short, median, long] = [0.1, 0.5, 0.9].map(|share| self.balance.length_at(share));
        let sentence = format!(
            "The median game has {median} moves. Eight in ten have between {short} and {long}."
        );
        section(StudyTopic::Length, "Length", vec![sentence], Vec::new())
    }

    fn endings(&self) -> StudySection {
        let share = |count: usize| {
            format!("{:.1}%", 100.0 * count as f64 / self.balance.lengths.len() as f64)
        };
        let rows = self
            .balance
            .endings
            .iter()
            .map(|(name, count)| row([name, &count.to_string(), &share(*count)]));
        section(
            StudyTopic::Endings,
            "How games end",
            Vec::new(),
            [row(["", "Games", "Share"])].into_iter().chain(rows).collect(),
        )
    }

    fn pieces(&self) -> StudySection {
        let (rules, mut table) = (
            self.game.rules(),
            vec![row(["", "From play", "Assumed", "Colour-bound", "Wins alone"])],
        );
        for &kind in self.kinds.iter().filter(|&&kind| !rules.is_royal(kind)) {
            let value = self.values[kind.index()];
            let yes_or_no =
                |answer: Option<bool>| answer.map_or("", |yes| if yes { "Yes" } else { "No" });
            table.push(row([
                &format!("{} {}", words::symbol(rules, kind), words::name(rules, kind)),
                &value.map_or("Not measured".into(), |value| value.measured.shown((1.0, ""))),
                &value.map_or(String::new(), |value| format!("{:.1}", value.assumed)),
                yes_or_no(Some(self.game.is_colour_bound(kind))),
                yes_or_no(self.mating.wins_alone(rules, kind)),
            ]));
        }
        let method = format!(
            "The values best predict the results of those games and of {} more at material odds. They start from what the evaluation assumes, so a wide range means that play has said little. 1.0 is a score of +1.00 in analysis.",
            self.games_at_odds
        );
        section(StudyTopic::Pieces, "Pieces", vec![method], table)
    }

    fn mating(&self) -> StudySection {
        let (rules, mating) = (self.game.rules(), &self.mating);
        let mut table = vec![row(["", "Ending", "Won", "Longest win"])];
        for ending in &mating.endings {
            let names: Vec<String> =
                ending.kinds.iter().map(|&kind| words::name(rules, kind)).collect();
            let longest = ending.longest.map_or("None".into(), words::moves_count);
            table.push(row([
                &names.join(" and "),
                &ending.name,
                &format!("{:.1}%", 100.0 * ending.won),
                &longest,
            ]));
        }
        let mut sentences = vec![match &mating.refusal {
            Some(why) => format!("This is not known, since {why}."),
            None => "These are exact, with the stronger side to move and no move-count rule. Pairs are of the pieces that do not win alone; two colour-bound pieces share a colour in half of their placements.".into(),
        }];
        sentences.extend(
            mating.ignores_baring.then(|| "The win by baring the king is left out.".into()),
        );
        if let Some(first) = mating.unsolved.first() {
            let named = mating.unsolved[..mating.unsolved.len().min(MOST_NAMED)].join(", ");
            let more = mating.unsolved.len().saturating_sub(MOST_NAMED);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            sentences.push(format!("There was no time for {named}{more}. `caravan endgame {first}` solves one and keeps it."));
        }
        section(StudyTopic::Mating, "Against a bare king", sentences, table)
    }

    fn array(&self) -> StudySection {
        let notes =
            words::design_notes(&self.game).into_iter().filter(|note| note.topic == "Unprotected");
        let mut sentences: Vec<String> = notes
            .map(|note| {
                format!("Unprotected: {}{}", note.text[..1].to_lowercase(), &note.text[1..])
            })
            .collect();
        sentences.push(format!(
            "{} has {} first moves.",
            self.game.side_to_move(),
            self.opening.first_moves
        ));
        section(StudyTopic::Array, "The start array", sentences, Vec::new())
    }

    fn first_moves(&self) -> StudySection {
        let rows = self.opening.best.iter().map(|line| {
            let moves = self.game.spell_line(&line.moves[..line.moves.len().min(6)], Game::san);
            row([&moves[0], &line.score.to_string(), &moves[1..].join(" ")])
        });
        let method = format!(
            "From a search {} plies deep, for {}.",
            self.opening.depth,
            self.game.side_to_move()
        );
        section(
            StudyTopic::FirstMoves,
            "The best first moves",
            vec![method],
            [row(["", "Score", "Then"])].into_iter().chain(rows).collect(),
        )
    }

    fn threats(&self) -> StudySection {
        let (opening, mut table) = (&self.opening, vec![row(["First move", "Score", "Threat"])]);
        table.extend(
            opening.threats.iter().flatten().map(|threat| {
                row([&threat.first, &threat.score.to_string(), &threat.line.join(" ")])
            }),
        );
        let quickest = match &opening.quickest_win {
            Some(line) => format!(
                "The quickest win, with the loser's help, is {}.",
                numbered(&self.game, line)
            ),
            None => format!(
                "No game is won within {} plies, even with the loser's help; there was no time to look further.",
                opening.plies_without_win
            ),
        };
        let threats = match opening.threats.as_deref() {
            None if self.game.rules().dice.is_some() => None,
            None => Some("There was no time to look for the first moves' threats."),
            Some([]) => Some("No first move threatens to win anything."),
            Some(_) => Some("These first moves would win something if they were not answered."),
        };
        section(
            StudyTopic::Threats,
            "Early dangers",
            [quickest].into_iter().chain(threats.map(Into::into)).collect(),
            table,
        )
    }
}

/// `1. f3 e5 2. g4 Qh4#`
fn numbered(game: &Game, line: &[crate::game::Move]) -> String {
    let spell = |game: &mut Game, mv| match game.side_to_move() {
        Color::White => format!("{}. {}", game.move_number(), game.san(mv)),
        Color::Black => game.san(mv),
    };
    game.spell_line(line, spell).join(" ")
}
