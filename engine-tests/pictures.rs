//! `caravan check` and `caravan show`, in the terminal and as SVG.

use std::fs;

use tempfile::TempDir;

use crate::support::{game_names, output, refusal, run};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// The text elements of the SVG that a command writes, which must be well-formed.
    pub fn svg_texts(&self, args: &[&str]) -> Vec<String> {
        self.text_and_svg(args).1
    }

    /// The same, after what the command prints.
    fn text_and_svg(&self, args: &[&str]) -> (String, Vec<String>) {
        let path = self.path("picture.svg");
        let printed = output(&[args, &["--svg", &path]].concat());
        let svg = fs::read_to_string(path).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap_or_else(|e| panic!("{args:?}: {e}"));
        for element in document.descendants().filter(roxmltree::Node::is_element) {
            let tag = element.tag_name().name();
            assert!(
                ["svg", "title", "g", "rect", "path", "circle", "text"].contains(&tag),
                "{tag}"
            );
        }
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        (printed, texts.filter_map(|node| node.text()).map(String::from).collect())
    }
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(unwrapped(text).contains(part), "no '{part}' in:\n{text}");
    }
}

/// The squares that bear a symbol in a board of plain text, from the top left.
fn squares_marked(picture: &str, symbol: &str) -> String {
    let is_rank =
        |line: &&str| line.get(..3).is_some_and(|start| start.trim().parse::<u8>().is_ok());
    let ranks: Vec<&str> = picture.lines().filter(is_rank).collect();
    let letters =
        picture.lines().skip_while(|line| line != &ranks[ranks.len() - 1]).nth(1).unwrap();
    let mut squares = Vec::new();
    for rank in ranks {
        for (column, letter) in letters.char_indices().filter(|entry| entry.1 != ' ') {
            let cell = rank.get(column - 1..rank.len().min(column + 2)).unwrap_or_default();
            if cell.trim() == symbol {
                squares.push(format!("{letter}{}", rank[..3].trim()));
            }
        }
    }
    squares.join(" ")
}

#[test]
fn show_draws_a_position_with_its_missing_squares() {
    let picture = output(&["show", "--variant", "jamal"]);
    assert_eq!(squares_marked(&picture, "C"), "a1 j1");
    assert_eq!(squares_marked(&picture, "k"), "f9");
    assert_eq!(squares_marked(&picture, "").split(' ').count(), 32);
    assert!(picture.ends_with("White to move\n") && !picture.contains('\x1b'), "{picture}");
    let mate = output(&["show", "--fen", "R5k1/5ppp/8/8/8/8/8/4K3 b"]);
    assert_eq!(squares_marked(&mate, "!k!"), "g8");
    assert_says(&mate, &["White mates (1-0)"]);
}

#[test]
fn a_move_diagram_tells_the_kinds_of_move_apart() {
    let diagram = |game, piece| output(&["show", "--variant", game, "--piece", piece]);
    let pawn = diagram("camelopard", "pawn");
    assert_eq!(["o'", "o", "x"].map(|symbol| squares_marked(&pawn, symbol)), ["f6", "f5", "e5 g5"]);
    assert_eq!(squares_marked(&diagram("camelopard", "T"), "@"), "c9 i9 f8 d6 h6 f4 c3 i3");
    assert_eq!(squares_marked(&diagram("camelopard", "s"), "*").split(' ').count(), 40);
    let cannon = diagram("examples/cannons.txt", "cannon");
    assert_says(
        &cannon,
        &[
            "! capture only, by hopping over a piece",
            "to a piece that it hops over, then any distance straight on",
        ],
    );
}

#[test]
fn with_a_position_only_legal_moves_are_drawn() {
    let pinned = output(&["show", "--fen", "4k3/8/8/8/4r3/8/4R3/4K3 w", "--piece", "R"]);
    assert_eq!([squares_marked(&pinned, "o"), squares_marked(&pinned, "xr")], ["e3", "e4"]);
    assert_says(&pinned, &["White's rook moves: Re3 Rxe4+"]);
}

#[test]
fn check_puts_the_rules_into_words() {
    for (game, parts) in [
        ("modern-kamil", &["On ranks 8 to 10 (Black: 3 to 1)", "king f2-h2 with rook i2-g2"][..]),
        ("jamal", &["32 of the squares missing", "The stalemated player loses.", "a (3,1) leap"]),
        ("camelopard", &["may not use them while in check", "exactly 2 squares straight forward"]),
        ("oblong", &["left with only the king loses", "70 moves each", "Castling None."]),
        ("oblong-dice", &["1 pawn; 2 rook; 3 knight", "Capture the king.", "may always pass"]),
    ] {
        assert_says(&output(&["check", game]), parts);
    }
}

#[test]
fn check_shows_assigned_letters_and_its_warnings() {
    let folder = Folder::new();
    let path =
        folder.file("Two Ps.txt", "moons=2\npawn::::a2-h2\nprince::K::d1\nrook::::a1\nking::::e1");
    let run = run(&["check", &path]);
    assert_eq!(run.code, Some(0));
    assert_says(
        &run.stdout,
        &["its id 'P' is written I", "with warnings; hosts know it as two-ps."],
    );
    assert_says(&run.stderr, &["line 1: unknown key 'moons'"]);
}

#[test]
fn check_lists_everything_that_it_cannot_play() {
    let folder = Folder::new();
    let text = "pawn::::a2-h2\nmorph=Q\nwarlock::KtK::d1\nyoyo::iiR::a1\nking::::e1";
    let message =
        refusal(&["check", &folder.file("game.txt", text), "--svg", &folder.path("a.svg")]);
    assert_says(&message, &["morph: pawn:", "line 3, column 11: warlock:", "column 7: yoyo:"]);
    assert!(fs::metadata(folder.path("a.svg")).is_err());
}

#[test]
fn a_spent_budget_of_steps_is_reported_once() {
    let folder = Folder::new();
    let lines: String = ('a'..='o').map(|file| format!("{file}::aaacQ::{file}1\n")).collect();
    let path =
        folder.file("big.txt", &format!("files=16 ranks=16 maxPromote=0\n{lines}king::::p1"));
    assert_eq!(refusal(&["check", &path]).matches("steps or more").count(), 1);
}

#[test]
fn every_built_in_game_has_a_picture_that_names_its_pieces() {
    let folder = Folder::new();
    for game in game_names().iter().filter(|game| !game.starts_with("oblong-")) {
        let (sheet, texts) = folder.text_and_svg(&["check", game]);
        let roster = sheet.lines().skip_while(|line| !line.starts_with("Pieces")).skip(1);
        let roster: Vec<&str> = roster.take_while(|line| !line.is_empty()).collect();
        assert!(!roster.is_empty() && sheet.contains("\n  Winning "), "{sheet}");
        let text = texts.join(" ");
        for row in roster {
            let mut columns = row.trim().split("  ").filter(|column| !column.is_empty());
            let (symbol, name) = (columns.next().unwrap(), columns.next().unwrap().trim());
            // Faces that move alike share a card.
            let shares_card = |list: &str| list.split([' ', '.']).any(|word| word == symbol);
            let mut lists = text.split("same way: ").skip(1).filter_map(|s| s.split('.').next());
            let has_card = text.contains(&format!("{symbol} \u{b7} {name}"));
            assert!(has_card || lists.any(shares_card), "{game}: no {name} in {text}");
        }
    }
}

#[test]
fn names_stay_text_in_svg() {
    let folder = Folder::new();
    let path = folder.file(
        "odd.txt",
        "title=&lt;script&gt;&amp;]]&gt;\nmaxPromote=0\n\
         &lt;a&gt;é龍&amp;\"'\u{202e}:X:N:'/&gt;&lt;use:b1\nking::::e1",
    );
    let name = "X \u{b7} <a>é龍&\"'".to_owned();
    let sheet = folder.svg_texts(&["check", &path]);
    assert!(sheet[0] == "<script>&]]>" && sheet.contains(&name), "{sheet:?}");
    assert!(folder.svg_texts(&["show", "--variant", &path, "--piece", "X"]).contains(&name));
    assert_eq!(folder.svg_texts(&["show", "--variant", &path])[0], "<script>&]]>");
}

#[test]
fn bad_input_is_refused_and_the_definition_is_safe() {
    let folder = Folder::new();
    let text = "maxPromote=0 rook::::a1 king::::e1";
    let path = folder.file("game.txt", text);
    assert_says(&refusal(&["check", &path, "--svg", &path]), &["it is the game's definition"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_says(&refusal(&["show", "--svg", &folder.path("no/a.svg")]), &["cannot write"]);
    assert_says(&refusal(&["show", "--piece", "dragon"]), &["no piece 'dragon'; it has P pawn"]);
    assert_says(&refusal(&["check", &folder.path("none.txt")]), &["cannot read"]);
}

#[test]
fn the_manuals_example_can_be_played() {
    let (folder, page) = (Folder::new(), include_str!("../docs/your-own-game.md"));
    let path = folder.file("game.txt", page.split("```").nth(1).unwrap());
    let run = run(&["check", &path]);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    assert_says(&run.stdout, &["RNWBQKBWNR w KQkq", "one square diagonally, or by a (3,1) leap"]);
}

#[test]
fn the_unit_of_values_is_that_of_the_scores() {
    let unit = "1.0 is a score of +1.00 in analysis";
    let sheet = output(&["check", "camelopard"]);
    assert!(sheet.contains(unit) && !sheet.contains("pawn is about"), "{sheet}");
    assert_says(&Folder::new().svg_texts(&["check", "camelopard"]).join(" "), &[unit]);
}
