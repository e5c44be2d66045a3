//! Writes a game as PGN.

use jiff::civil::Date;

use crate::board::Color;
use crate::game::{Game, Move};
use crate::notation::record::{GameRecord, RecordedMove};
use crate::notation::xboard::names::{self, ORTHODOX};
use crate::notation::xboard::setup::XBoardSetup;
use crate::notation::xboard::{native, saved_game};

const LINE_WIDTH: usize = 79;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveForm {
    San,
    /// The notation that XBoard can replay in every game.
    XBoard,
}

/// What a reviewer adds to a move.
#[derive(Clone, Debug, Default)]
pub struct MoveNote {
    /// A numeric annotation glyph, such as 2 for `?`.
    pub nag: Option<u8>,
    /// The lines that could have been played in its place, each with its own notes.
    pub variations: Vec<(Vec<RecordedMove>, Vec<MoveNote>)>,
}

impl GameRecord {
    /// The seven tags that PGN requires come first, with a default for each that the record
    /// lacks; then the rest of its tags, in order; then those that follow from the game.
    pub fn to_pgn(&self, form: MoveForm, today: Date) -> String {
        self.to_annotated_pgn(form, today, &[])
    }

    /// The same with a note for each of its first moves.
    pub fn to_annotated_pgn(&self, form: MoveForm, today: Date, notes: &[MoveNote]) -> String {
        let setup = XBoardSetup::new(self.start.rules());
        let mut text = String::new();
        for (name, value) in self.all_tags(&setup, form, today) {
            text += &format!("[{name} \"{}\"]\n", escaped(&value));
        }
        format!("{text}\n{}\n\n", wrapped(&self.movetext(&setup, form, notes)))
    }

    fn all_tags(&self, setup: &XBoardSetup, form: MoveForm, today: Date) -> Vec<(String, String)> {
        let mut all = GameRecord::of(&self.start);
        for name in ["Event", "Site", "Date", "Round", "White", "Black", "Result"] {
            all.set_tag(name, "?");
        }
        all.set_tag("Date", format!("{:04}.{:02}.{:02}", today.year(), today.month(), today.day()));
        self.tags.iter().for_each(|(name, value)| all.set_tag(name, value));
        all.set_tag("Result", self.result);
        if self.tags.iter().any(|tag| tag.0 == "PlyCount") {
            all.set_tag("PlyCount", self.moves.len());
        }
        let (start, rules) = (&self.start, self.start.rules());
        // The reader takes `VariantMen` straight after `Variant` for a sign of XBoard's hand.
        if let Some(men) = saved_game::variant_men(setup, rules) {
            all.set_tag("VariantMen", men);
        }
        let known_as = rules.xboard_name.as_deref();
        if known_as != Some(ORTHODOX) {
            // XBoard would replay a game by the rules of one of its own that the name resembles.
            match form {
                MoveForm::San => all.set_tag("Variant", known_as.unwrap_or(&rules.name)),
                MoveForm::XBoard => all.set_tag("Variant", names::of(rules)),
            }
        }
        // A reader that does not know the game cannot know its array either.
        if known_as.is_none()
            || native::has_any_array(rules)
            || start.fen() != start.restarted().fen()
        {
            all.set_tag("SetUp", 1);
            all.set_tag(
                "FEN",
                if form == MoveForm::XBoard { saved_game::fen(start) } else { start.fen() },
            );
        }
        all.tags
    }

    /// In the pieces that a line may end between.
    fn movetext(&self, setup: &XBoardSetup, form: MoveForm, notes: &[MoveNote]) -> Vec<String> {
        let play = |game: &mut Game, mv: Move, needs_number: bool| {
            let text = match form {
                MoveForm::San => game.san(mv),
                MoveForm::XBoard => saved_game::spell(setup, game, mv),
            };
            let (number, side) = (game.move_number(), game.side_to_move());
            game.play(mv);
            match side {
                Color::White => format!("{number}. {text}"),
                Color::Black if needs_number => format!("{number}... {text}"),
                Color::Black => text,
            }
        };
        let mut words = line_words(&mut self.start.clone(), &self.moves, notes, &play);
        words.extend(braced(&self.closing_comment));
        words.push(self.result.to_string());
        words
    }
}

/// `play` spells a move, with its number if that is needed, and makes it. The game is left as it was.
fn line_words(
    game: &mut Game,
    moves: &[RecordedMove],
    notes: &[MoveNote],
    play: &dyn Fn(&mut Game, Move, bool) -> String,
) -> Vec<String> {
    let (mut words, mut needs_number, no_note) = (Vec::new(), true, MoveNote::default());
    for (ply, RecordedMove { mv, roll, comment }) in moves.iter().enumerate() {
        let (MoveNote { nag, variations }, mut others) =
            (notes.get(ply).unwrap_or(&no_note), Vec::new());
        for (moves, notes) in variations {
            let mut variation = line_words(game, moves, notes, play);
            variation.first_mut().into_iter().for_each(|first| first.insert(0, '('));
            variation.last_mut().into_iter().for_each(|last| last.push(')'));
            others.extend(variation);
        }
        words.push(play(game, *mv, needs_number));
        words.extend(nag.map(|nag| format!("${nag}")));
        let roll = roll.map(|roll| format!("roll {roll} ")).unwrap_or_default();
        let comment = braced(&(roll + comment));
        needs_number = comment.is_some() || !others.is_empty();
        words.extend(comment.into_iter().chain(others));
    }
    moves.iter().for_each(|_| _ = game.undo());
    words
}

fn escaped(value: &str) -> String {
    let on_one_line: String = value.chars().map(printable).collect();
    on_one_line.replace('\\', "\\\\").replace('"', "\\\"")
}

/// A comment, unless there is nothing to say.
fn braced(text: &str) -> Option<String> {
    let text: String = text.chars().map(printable).collect();
    let text = text.trim().replace('{', "(").replace('}', ")");
    (!text.is_empty()).then(|| format!("{{{text}}}"))
}

fn printable(character: char) -> char {
    if character.is_control() || character.is_whitespace() { ' ' } else { character }
}

/// Breaks lines between words only, so that no text in a comment can start a line as a tag does.
fn wrapped(words: &[String]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words {
        if text.len() > line_start {
            let fits = text.len() - line_start + 1 + word.len() <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            line_start = if fits { line_start } else { text.len() };
        }
        text += word;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::game::Roll;
    use crate::notation::record::GameResult;

    const TODAY: Date = Date::constant(2000, 2, 29);

    fn played(game: &Game, moves: &str) -> GameRecord {
        crate::notation::pgn::read_movetext(moves, game).unwrap().0
    }

    #[test]
    fn names_and_comments_stay_text() {
        let mut record = played(&Game::load("chess").unwrap(), "f3 e5 g4 Qh4");
        record.set_tag("Date", "2001.02.03");
        record.set_tag("White", "a\"]\n[Result \\");
        record.moves[0].comment = "odd} 1-0\n{".into();
        (record.result, record.closing_comment) =
            (GameResult::Win(Color::Black), "Black mates".into());
        assert_eq!(
            record.to_pgn(MoveForm::San, TODAY),
            r#"[Event "?"]
[Site "?"]
[Date "2001.02.03"]
[Round "?"]
[White "a\"] [Result \\"]
[Black "?"]
[Result "0-1"]

1. f3 {odd) 1-0 (} 1... e5 2. g4 Qh4# {Black mates} 0-1

"#
        );
    }

    #[test]
    fn xboards_form_has_a_name_that_xboard_does_not_mistake() {
        let game = Game::load("courier").unwrap();
        let text = played(&game, "b3").to_pgn(MoveForm::XBoard, TODAY);
        assert!(text.contains("[Variant \"caravan-courier\"]"), "{text}");
        assert_eq!(played(&game, &text).moves.len(), 1);
    }

    #[test]
    fn a_set_up_position_keeps_its_move_number_and_rolls() {
        let fen = "3k/4/4/4/4/4/4/4/4/4/4/4/4/4/4/KR2 b - - 0 7";
        let mut record =
            played(&Game::load("oblong-dice").unwrap().with_fen(fen).unwrap().0, "-- Rb16");
        record.moves.iter_mut().zip(Roll::all()).for_each(|(mv, roll)| mv.roll = Some(roll));
        let text = record.to_pgn(MoveForm::San, TODAY);
        assert!(text.contains("[Date \"2000.02.29\"]\n"), "{text}");
        assert!(text.contains("[Variant \"oblong-dice\"]\n"), "{text}");
        assert!(text.contains(&format!("[FEN \"{fen}\"]\n")), "{text}");
        assert!(text.ends_with("\n\n7... -- {roll 1} 8. Rb16 {roll 2} *\n\n"), "{text}");
    }
}
