//! One game, in the forms in which people bring it.

use super::{assert_warns, board, load, refusal};
use crate::rules::Rules;

const LINES: [&str; 11] = [
    "promoZone=2",
    "files=6",
    "ranks=7",
    "graphicsDir=",
    "promoChoice=FS",
    "symmetry=rotate",
    "pawn:P:fmWfcF:pawn:a2-c2,e2,f2",
    "forest troll:F:[W?B]:troll:a1,f1",
    "snake (long):S:(afz)F:snake:,,",
    "king:K:K:king:c1",
    "stalemate=win",
];
const OTHER_DIAGRAM: &str = "royal=1 promoZone=1 files=8 maxPromote=0 king::::e1 rook::::a1";

/// Everything about a game that does not depend on how its text was arranged.
fn essence(rules: &Rules) -> String {
    let pieces: Vec<_> = rules.pieces.iter().map(|p| (&p.name, p.letter, &p.betza)).collect();
    format!("{} {pieces:?} {:?} {}", board(rules), rules.promotion, rules.fingerprint())
}

fn wrapped(before: &str, after: &str) -> String {
    LINES.map(|line| format!("{before}{line}{after}")).concat()
}

fn load_same_game(text: &str) -> Rules {
    let rules = load(text);
    assert_eq!(essence(&rules), essence(&load(&LINES.join("\n"))), "{text}");
    rules
}

fn assert_same_game_without_warnings(texts: &[String]) {
    for text in texts {
        assert_eq!(load_same_game(text).warnings, [""; 0], "{text}");
    }
}

#[test]
fn blanks_and_line_ends_do_not_matter() {
    let (lines, line) = (LINES.join("\n"), LINES.join(" "));
    assert_eq!(board(&load(&lines)), "f2k1f/pp1ppp/6/6/6/PPP1PP/F1K2F");
    assert_same_game_without_warnings(&[
        line.clone(),
        wrapped("  \t", " \r\n\r\n"),
        LINES.join("\u{a0}"),
        lines.replace('=', " = ").replace("Dir = ", "Dir ="),
        line.replace('=', "= "),
        line.replace("s=", "s = "),
        lines.replace(':', " : "),
        line.replace(",e2,f2", ", e2 ,f2").replace('-', " - ").replace(":c1", ": c1"),
        lines.replace(",e2", ",\ne2").replace("a2-", "a2-\n"),
        line.replace("=FS", "=F S"),
        wrapped("> > ", "\n"),
        wrapped(" \u{2022} ", "\n"),
        (1..).zip(LINES).map(|(number, line)| format!("{number}.\t{line}\n")).collect(),
        format!("# files=9 would be wider\n// rook::::b1\n{lines}"),
    ]);
}

#[test]
fn markup_is_read_as_a_browser_shows_it() {
    let element =
        |inside: String| format!("<div class=\"idiagram\" style=\"float:left\">{inside}</div>");
    assert_same_game_without_warnings(&[
        element(wrapped("\n  ", "")),
        element(wrapped("", "<br>")),
        element(wrapped("&nbsp;&#160;", "<BR />\n")),
        element(wrapped("<div>", "</div>")),
        element(wrapped("<p><span style='a:b;c:d;e:f;g:h'>", "</span></p>")),
        wrapped("<div>", "</div>"),
        wrapped("<tr><td>", "</td></tr>"),
        wrapped("", "\n").replace('=', "&#61;").replace('?', "&#x3F;").replace('-', "&ndash;"),
        wrapped("", "\n").replace("king:", "<b>king</b>:").replace("files=6", "files<!-- 8 -->=6"),
        format!("<div class=idiagram>{}", wrapped("", "\n")),
    ]);
}

#[test]
fn of_a_whole_page_only_the_diagram_is_read() {
    let page = |open: &str, inside: String, close: &str| {
        format!(
            "<!DOCTYPE html>\n<html><head><title>Trolls: a game: for: two: players</title>\n\
             <meta name=\"description\" content=\"files=9\"><style>a{{b:c;d:e;f:g;h:i}}</style>\n\
             <script>var ranks=3; if (a<b) x='<div class=\"idiagram\">k::::a1</div>';</script></head>\n\
             <body><div class=\"idiagram\"></div><p>Note:A:B:C:D</p><div id=\"main\">\n\
             {open}{inside}{close}\n<p>The queen::::d4 is absent, and e8=Q is no move.</p></div>"
        )
    };
    assert_same_game_without_warnings(&[
        page("<div class=\"idiagram\">", wrapped("\n", "<br>"), "</div>"),
        page("<DIV\nCLASS='wide idiagram'>", wrapped("<div>", "</div>\n"), "</DIV>"),
        page("<td class=idiagram>", wrapped("", "\n"), "</td>"),
        page("<div id=\"diagram\">", wrapped("", " "), "</div>"),
    ]);
}

#[test]
fn prose_around_a_definition_is_passed_over() {
    let (lines, line) = (LINES.join("\n"), LINES.join(" "));
    assert_same_game_without_warnings(&[
        format!(
            "Troll Chess\nPosted at 07:17:30 UTC: see https://example.org/?files=9\n{lines}\nHave fun!"
        ),
        format!("Here is my game: {line} I hope that you like it, and play e8=Q soon."),
        format!("Here is my game: {lines} and that is all."),
        format!("The setup.{line}"),
        format!("`{line}\n`"),
        format!("```\n{lines}\n```"),
        format!("If a <b then play {lines}\nwhich is -> good"),
        lines.replace("=6", "=6 (the width)").replace("=7", "=7 (the height)"),
    ]);
}

#[test]
fn a_key_in_a_sentence_is_not_a_rule() {
    let lines = LINES.join("\n");
    for prose in [
        "You could try promoZone=3 as well.",
        "Or else:\nmaxPromote=2 would let trolls promote.",
        "For a pond, add a line by hand, like hole::::c4,d4 to black out the centre.",
        "Notes\nTry rook::::b1 as well.",
    ] {
        assert_warns(&load_same_game(&format!("{lines}\n{prose}")), "it stands in a sentence");
    }
}

#[test]
fn only_the_first_of_several_diagrams_is_read() {
    let lines = LINES.join("\n");
    let element = |inside| format!("<div class=\"idiagram\">{inside}</div>\n");
    for (text, warning) in [
        (format!("{lines}\nI prefer this one.\n{OTHER_DIAGRAM}"), "line 13: another diagram"),
        (format!("{lines}\ngraphicsDir=x rook::::a1 king::::e1"), "line 12: another diagram"),
        (element(lines.as_str()) + &element(OTHER_DIAGRAM), "line 12: this is outside"),
        (format!("drawMoves=70\n{}", element(lines.as_str())), "line 1: this is outside"),
    ] {
        assert_warns(&load_same_game(&text), warning);
    }
}

#[test]
fn a_name_may_begin_with_an_abbreviation() {
    let rules = load("maxPromote=0\nSt. George::N::b1\nking::::e1");
    assert_eq!(
        (rules.pieces[0].name.as_str(), rules.pieces[0].letter.character()),
        ("st. george", 'S')
    );
}

#[test]
fn words_that_run_into_a_usual_name_are_not_part_of_it() {
    for before in ["Setup", "lightShade=rgb(9, 9, 9)", "graphicsDir=/My Pieces/"] {
        let rules = load(&format!("{before} pawn::::a2-h2 queen::::d1 king::::e1"));
        let pawn = &rules.pieces[0];
        assert_eq!(
            (pawn.name.as_str(), pawn.letter.character(), pawn.betza.len()),
            ("pawn", 'P', 12)
        );
        assert_warns(&rules, "so it is read as 'pawn'");
    }
}

#[test]
fn a_title_keeps_its_blanks() {
    let line = LINES.join(" ");
    for text in
        [format!("title=Troll Chess {line}"), format!("{line} title=Troll Chess\nMore prose")]
    {
        assert_eq!(load_same_game(&text).title, "Troll Chess");
    }
}

#[test]
fn an_error_in_markup_gives_the_place_in_the_file() {
    let message = refusal("<p>\n&nbsp;<b>rook</b>::R!::a1<br>king::::e1");
    assert!(message.contains("line 2, column 21: rook: expected an atom"), "{message}");
}

#[test]
fn a_file_is_read_the_same_in_any_encoding_and_names_its_game() {
    let plain = LINES.join("\n").replace("forest", "forêt");
    let windows = plain.replace('\n', "\u{a0}\r\n\r\n").replace(' ', "\u{a0}");
    let marked = format!("\u{feff}{windows}");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Troll Chess.txt");
    for (encoding, bytes) in [
        ("UTF-8", windows.clone().into_bytes()),
        ("UTF-8 with a mark", marked.clone().into_bytes()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Latin-1", windows.chars().map(|c| u8::try_from(c).unwrap()).collect()),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let rules = Rules::from_file(&path).unwrap();
        assert_eq!(essence(&rules), essence(&load(&plain)), "{encoding}");
        assert_eq!(rules.pieces[1].name, "forêt troll", "{encoding}");
        assert_eq!((rules.name.as_str(), rules.warnings.len()), ("troll-chess", 0), "{encoding}");
    }
}

#[test]
fn markup_follows_the_html_standard() {
    let lines = LINES.join("\n");
    assert_same_game_without_warnings(&[
        lines.replace('=', "&equals;").replace(':', "&colon;"),
        format!("<img alt=\"a > b\" title='files=9'>{lines}"),
        format!("<?xml version=\"1.0\"?>\r\n<!-- <p> files=9 -->\r\n{lines}<!-- files=9"),
        format!("<SCRIPT>files=9</p>files=9</SCRIPT >{lines}<style>files=9"),
        format!("<a href=\"x>{}<a href='y>", wrapped("", "<br>")),
        lines.replace('-', "&#150;"),
        format!("1 < 2, and a <b {}", wrapped("", "<br>")),
    ]);
    let rules = load("maxPromote=0\n&eacute;l&eacute;phant:::x?a&copy=1:a1\nking::::e1");
    assert_eq!(
        (rules.pieces[0].letter.character(), rules.pieces[0].image.as_str()),
        ('E', "x?a&copy=1")
    );
}
