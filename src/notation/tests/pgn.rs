//! Games as text.

use crate::board::Color;
use crate::game::Game;
use crate::notation::GameResult;
use crate::notation::pgn::{self, PgnNotice};

fn parts(text: &str) -> Vec<&str> {
    pgn::games(text).map(|game| &text[game.range]).collect()
}

#[test]
fn a_tag_ends_at_its_bracket_or_with_its_line() {
    let text = "[A \"]\\\"]\"] e4 * [B \"open\nd4 *";
    assert_eq!(parts(text), ["[A \"]\\\"]\"] e4 *", "[B \"open\nd4 *"]);
    let game = pgn::games("[A \"]\\\"]\\\\\"]\n[B \"O\"Neil\"]\n[C \"C:\\\"]\n*").next().unwrap();
    assert_eq!(["A", "B", "C"].map(|name| game.tag(name).unwrap()), ["]\"]\\", "O\"Neil", "C:\\"]);
}

/// Looking for the line's end at each tag, or for a brace at each comment, would take minutes.
#[test]
fn many_games_may_share_one_line_or_leave_their_comments_open() {
    assert_eq!(pgn::games(&"[Event \"?\"] e4 * ".repeat(500_000)).count(), 500_000);
    assert_eq!(pgn::games(&"[Event \"?\"] e4 {\n".repeat(500_000)).count(), 500_000);
}

#[test]
fn results_are_read_in_any_spelling_and_a_cut_game_has_none() {
    let (white, black) = (GameResult::Win(Color::White), GameResult::Win(Color::Black));
    for (texts, result) in [
        (&["1-0", "1:0", "1 - 0"][..], white),
        (&["0-1", "0–1"], black),
        (&["1/2-1/2", "½-½", "½ : ½", "1/2", "0.5-0.5"], GameResult::Draw),
    ] {
        for text in texts.iter().map(|result| format!("1. e4 0-0+{result}")) {
            let game = pgn::games(&text).next().unwrap();
            assert_eq!((game.moves.len(), game.termination), (2, Some(result)), "{text}");
        }
    }
    let text =
        "[Result \"1-0\"]\r\n\r\n1. e4 {a} {Black resigns} 1-0\r\n\r\n[Result \"0-1\"]\n1. d4";
    let games: Vec<_> = pgn::games(text).collect();
    assert_eq!(games[0].closing_comment, Some("Black resigns"));
    assert_eq!((games[1].line, games[1].termination, games[1].result()), (5, None, black));
}

#[test]
fn movetext_keeps_its_rolls_and_comments() {
    let game = Game::load("oblong-dice").unwrap();
    let record = pgn::read_movetext("1. a4 {roll 1 good} -- {roll 4}", &game).unwrap().0;
    let read = record.moves.iter().map(|mv| (mv.roll.unwrap().face(), mv.comment.as_str()));
    assert_eq!(read.collect::<Vec<_>>(), [(1, "good"), (4, "")]);
    let (record, warnings) = pgn::read_movetext("1. a4 {roll 2}", &game).unwrap();
    assert_eq!((record.moves[0].roll, &warnings[0].notice), (None, &PgnNotice::Rolls));
    let error = pgn::read_movetext("1. a4 *\n1. b4", &game).err().unwrap();
    assert_eq!(error.to_string(), "line 2: a second game begins here");
}

#[test]
fn signs_of_lost_moves_get_a_warning() {
    let game = Game::load("chess").unwrap();
    for (text, notice) in [
        ("1. e4 {a e5 2. Nf3 {b} Nc6", PgnNotice::BraceInComment),
        ("1. e4 e5) 2. Nf3", PgnNotice::StrayParenthesis),
        ("1. e4 e5 3. Bc4", PgnNotice::MoveNumber { found: 3, expected: 2 }),
    ] {
        assert_eq!(pgn::read_movetext(text, &game).unwrap().1[0].notice, notice);
    }
}

#[test]
fn a_promotion_in_parentheses_is_no_variation() {
    let game = Game::load("chess").unwrap().with_fen("4k3/1P6/8/3pP3/8/8/8/4K3 w - d6").unwrap().0;
    let record = pgn::read_movetext("1. exd6 e.p. Kf7 2. b8(N)", &game).unwrap().0;
    assert_eq!(record.game().fen(), "1N6/5k2/3P4/8/8/8/8/4K3 b - - 0 2");
}
