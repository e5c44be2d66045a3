//! The largest games that load, and quick answers to anything larger or broken.

use std::time::{Duration, Instant};

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{ARMY, load, refusal};
use crate::board::{Color, Piece};
use crate::variant::{MAX_DEFINITION_BYTES, Variant, WalkBudget, WalkError, Walks, builtin};

/// A 16x16 game with a king and `count` other pieces, which take their moves from `moves`.
fn big_game(count: u8, moves: &[&str]) -> String {
    let line = |(index, betza): (u8, &&str)| {
        let square = format!("{}{}", char::from(b'a' + index % 16), 2 + index / 16);
        format!("piece{index}:X{index}:{betza}::{square}\n")
    };
    let lines: String = (0..count).zip(moves.iter().cycle()).map(line).collect();
    format!("files=16\nranks=16\nmaxPromote=0\n{lines}king::::h1")
}

/// How long this thread has run, where the system says. Unlike the clock, it
/// does not depend on how busy the machine is.
fn processor_time() -> Option<Duration> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(Duration::from_nanos(statistics.split(' ').next()?.parse().ok()?))
}

#[track_caller]
fn within_a_second<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (clock, before) = (Instant::now(), processor_time());
    let result = work();
    let spent = processor_time().zip(before).map_or(clock.elapsed(), |(now, then)| now - then);
    assert!(spent < Duration::from_secs(1), "{spent:?} for {}", crate::text::excerpt(what));
    result
}

/// Loads a game and lays all its moves on the board.
fn load_and_lay(text: &str) -> Result<Variant, WalkError> {
    let (variant, mut budget) = (load(text), WalkBudget::default());
    for piece in &variant.pieces {
        for color in Color::BOTH {
            Walks::lay(&piece.movement.routes, &variant.geometry, color, &mut budget)?;
        }
    }
    Ok(variant)
}

#[test]
fn the_largest_game_loads_quickly() {
    let moves = ["QN", "mQcpQ", "(afz)F", "[F?R]", "qN", "zB", "NNCC", "gQ", "RasR", "U", "oQ"];
    let text = big_game(25, &moves);
    let variant = within_a_second(&text, || load_and_lay(&text)).unwrap();
    let mut letters: Vec<char> = variant.pieces.iter().map(|piece| piece.letter).collect();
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
        (big_game(26, &["W"]), "27 piece types; the limit is 26"),
        (big_game(25, &["(afs)cK"]), "more than 4096 paths"),
        (big_game(25, &["afsafsafsafsafsafsafsafsafsafsafsafsafsafsafsafscK"]), "4096 paths"),
        (big_game(25, &[&long_group]), "modifiers on one leg"),
        (big_game(1, &[&"W".repeat(100_000)]), "4096 characters"),
        ("wazir:W:W::a1\n".repeat(5000), "over 200 piece lines"),
        ("x=1 ".repeat(200_000), "over 10000 keys"),
        (format!("promoChoice={}\n{ARMY}", "Q".repeat(500_000)), "over 1000 characters"),
        ("royal=1\n".repeat(100_000) + ARMY, "over 200 times"),
    ] {
        let message = within_a_second(&text, || refusal(&text));
        assert!(message.contains(words), "expected '{words}' in: {message}");
        assert!(message.len() < 30_000, "{} bytes about '{words}'", message.len());
    }
}

#[test]
fn paths_past_the_limit_of_steps_are_refused_quickly() {
    for betza in ["aaacQ", "(paf)cQ(mpaf)Q"] {
        let outcome = within_a_second(betza, || load_and_lay(&big_game(25, &[betza])));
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
    ] {
        let text = format!("{ARMY}{}", filler.repeat(MAX_DEFINITION_BYTES as usize / filler.len()));
        let said = within_a_second(filler, || match Variant::parse(&text, "test", "test") {
            Ok(variant) => variant.warnings.concat(),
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
    assert_eq!(Variant::from_file(file.path()).unwrap().pieces.len(), 5);
    file.as_file().set_len(MAX_DEFINITION_BYTES + 1).unwrap();
    let message = Variant::from_file(file.path()).unwrap_err().to_string();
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
    let mut rng = SmallRng::seed_from_u64(1);
    for _ in 0..3000 {
        let mut text = builtin::GAMES.choose(&mut rng).unwrap().text.to_owned();
        for _ in 0..rng.random_range(1..5) {
            let (at, old) =
                text.char_indices().nth(rng.random_range(0..text.chars().count())).unwrap();
            let end = if rng.random() { at } else { at + old.len_utf8() };
            text.replace_range(at..end, scraps.choose(&mut rng).unwrap());
        }
        match Variant::parse(&text, "test", "test") {
            Err(error) => assert!(error.to_string().lines().count() > 1, "{text}"),
            Ok(variant) => {
                let start = variant.shuffled_start(&mut rng);
                for color in Color::BOTH {
                    let kings = start.squares_of(Piece::new(color, variant.royal));
                    assert_eq!(kings.count(), 1, "{text}");
                }
                assert!(start.pieces().all(|entry| !variant.geometry.is_hole(entry.0)), "{text}");
            }
        }
    }
}
