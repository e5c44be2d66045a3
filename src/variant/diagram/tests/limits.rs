//! The largest games that load, and quick answers to anything larger or broken.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{ARMY, load, refusal};
use crate::board::{Color, Piece};
use crate::game::tests::seeded::check_cases;
use crate::rules::{Rules, WalkBudget, WalkError, work};
use crate::variant::{builtin, load::MAX_DEFINITION_BYTES};

/// The steps that any one definition may take: a few dozen for each byte of the largest file.
/// Quadratic work on such a file takes ten thousand times as many.
const STEP_BUDGET: u64 = 40 * MAX_DEFINITION_BYTES;

/// A 16x16 game with a king and `count` other pieces, which take their moves from `moves`.
fn big_game(count: u8, moves: &[&str]) -> String {
    let line = |(index, betza): (u8, &&str)| {
        let square = format!("{}{}", char::from(b'a' + index % 16), 2 + index / 16);
        format!("piece{index}:X{index}:{betza}::{square}\n")
    };
    let lines: String = (0..count).zip(moves.iter().cycle()).map(line).collect();
    format!("files=16\nranks=16\nmaxPromote=0\n{lines}king::::h1")
}

fn within_budget<T>(what: &str, work: impl FnOnce() -> T) -> T {
    print!("{:?}: ", crate::text::excerpt(what));
    work::within(STEP_BUDGET, work)
}

/// Loads a game and compiles all its moves.
fn load_and_compile(text: &str) -> Result<Rules, WalkError> {
    let (rules, mut budget) = (load(text), WalkBudget::default());
    let fault = |piece| WalkError::find(piece, &rules.geometry, &mut budget);
    rules.pieces.iter().find_map(fault).map_or(Ok(()), Err)?;
    Ok(rules)
}

#[test]
#[should_panic(expected = "over the step budget")]
fn quadratic_work_on_a_small_file_is_over_the_budget() {
    let text = "some prose\n".repeat(5000) + ARMY;
    let from_each_line = || text.match_indices("some").for_each(|(at, _)| drop(load(&text[at..])));
    within_budget(&text, from_each_line);
}

#[test]
fn the_largest_game_loads_quickly() {
    let moves = ["QN", "mQcpQ", "(afz)F", "[F?R]", "qN", "zB", "NNCC", "gQ", "RasR", "U", "oQ"];
    let text = big_game(25, &moves);
    let rules = within_budget(&text, || load_and_compile(&text)).unwrap();
    let mut letters: Vec<_> = rules.pieces.iter().map(|piece| piece.letter).collect();
    letters.sort();
    assert_eq!(letters, ('A'..='Z').collect::<Vec<_>>());
}

#[test]
fn a_game_past_a_limit_is_refused_quickly() {
    let long_group = format!("({})99aacK", "m".repeat(4000));
    for (text, words) in [
        (format!("files=17\n{ARMY}"), "from 1 to 16"),
        (format!("ranks=17\n{ARMY}"), "from 1 to 16"),
        (format!("ranks=99999999999999999999\n{ARMY}"), "from 1 to 16"),
        (big_game(64, &["W"]), "65 piece types; the limit is 64"),
        (big_game(25, &["(afs)cK"]), "more than 4096 paths"),
        (big_game(25, &["afsafsafsafsafsafsafsafsafsafsafsafsafsafsafsafscK"]), "4096 paths"),
        (big_game(25, &[&long_group]), "modifiers on one leg"),
        (big_game(1, &[&"W".repeat(100_000)]), "4096 characters"),
        ("wazir:W:W::a1\n".repeat(5000), "over 200 piece lines"),
        ("x=1 ".repeat(200_000), "over 10000 keys"),
        (format!("promoChoice={}\n{ARMY}", "Q".repeat(500_000)), "over 1000 characters"),
        ("royal=1\n".repeat(100_000) + ARMY, "over 200 times"),
    ] {
        let message = within_budget(&text, || refusal(&text));
        assert!(message.contains(words), "expected '{words}' in: {message}");
        assert!(message.len() < 30_000, "{} bytes about '{words}'", message.len());
    }
}

#[test]
fn paths_past_the_limit_of_steps_are_refused_quickly() {
    for betza in ["aaacQ", "(paf)cQ(mpaf)Q"] {
        let outcome = within_budget(betza, || load_and_compile(&big_game(25, &[betza])));
        assert_eq!(outcome.err(), Some(WalkError::BudgetSpent), "{betza}");
    }
}

#[test]
fn a_file_of_the_largest_size_is_read_quickly_whatever_fills_it() {
    for filler in [
        "a ",
        "a",
        "<",
        "<a ",
        "<!--",
        "<script>",
        "&",
        "&#1",
        "x=1 ",
        "::::",
        ":::: ",
        "a:b:c:d ",
        "\n",
        "é",
        "files=8 ",
        "title=a b ",
        "shuffle=N Q ",
        "a1, ",
        "Tinker ",
        "function ",
        "<div class=idiagram>a</div>",
        "<div>",
        "hole::::a3-h3\n",
        "files = ",
        "&amp;",
        "<a b=\">",
        "<p>royal=K</p>",
    ] {
        let text = format!("{ARMY}{}", filler.repeat(MAX_DEFINITION_BYTES as usize / filler.len()));
        let said = within_budget(filler, || match Rules::parse(&text, "test", "test") {
            Ok(rules) => rules.warnings.concat(),
            Err(error) => error.to_string(),
        });
        assert!(said.len() < 30_000, "{} bytes about '{filler}'", said.len());
    }
}

#[test]
fn a_file_is_read_up_to_the_largest_size_and_no_further() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let padding = "\n".repeat(MAX_DEFINITION_BYTES as usize - ARMY.len());
    std::fs::write(file.path(), padding + ARMY).unwrap();
    assert_eq!(Rules::from_file(file.path()).unwrap().pieces.len(), 5);
    file.as_file().set_len(MAX_DEFINITION_BYTES + 1).unwrap();
    let message = Rules::from_file(file.path()).unwrap_err().to_string();
    assert!(message.contains("over the limit of 1 MiB"), "{message}");
}

#[test]
fn a_damaged_definition_is_refused_or_gives_a_sound_game() {
    let scraps: Vec<&str> =
        ": , ,, - = \n 0 1 16 99 a z q p g y o oo i j n m c * ! ( ) [ ] ? W N Q U O K X é < > & ; / \" \
         hole::::a1 royal=1 promoOffset=2 shuffle=!N:R symmetry=none files=1 ranks=2 maxPromote=3"
            .split(' ')
            .chain([" "])
            .collect();
    let games = select(builtin::GAMES.iter().filter_map(|game| game.diagram).collect::<Vec<_>>());
    let damage = prop::collection::vec((any::<Index>(), any::<bool>(), select(scraps)), 1..5);
    let texts = (games, damage).prop_map(|(text, damage)| {
        let mut text: Vec<char> = text.chars().collect();
        for (place, replaces, scrap) in damage {
            let at = place.index(text.len());
            text.splice(at..at + usize::from(replaces), scrap.chars());
        }
        String::from_iter(text)
    });
    check_cases(3000, texts, |text| match Rules::parse(&text, "test", "test") {
        Err(error) => assert!(error.to_string().lines().count() > 1, "{text}"),
        Ok(rules) => {
            let start = rules.shuffled_start(&mut SmallRng::seed_from_u64(1));
            for color in Color::BOTH {
                let royals = rules.royal_kinds().map(|kind| Piece::new(color, kind));
                let count = royals.flat_map(|royal| start.squares_of(royal)).count();
                assert!(count == 1 || count > 1 && rules.several_royals.is_some(), "{text}");
            }
            assert!(start.pieces().all(|entry| !rules.geometry.is_hole(entry.0)), "{text}");
        }
    });
}
