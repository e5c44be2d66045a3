//! `caravan perft` and `caravan variants`.

use crate::support::{output, refusal};

fn count(args: &[&str]) -> u64 {
    let stdout = output(&[&["perft"], args].concat());
    stdout.lines().last().unwrap().strip_prefix("Nodes searched: ").unwrap().parse().unwrap()
}

/// Each position's move list and first counts; `caravan epd` runs the suites to their full depth.
#[test]
fn divide_lists_exactly_the_legal_moves() {
    for game in ["modern-kamil", "jamal", "camelopard", "oblong"] {
        let suite =
            std::fs::read_to_string(format!("{}/epd/perft/{game}.epd", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        for line in suite.lines() {
            let fen = line.split(';').next().unwrap();
            let mut expected: Vec<&str> =
                line.split(";legal").nth(1).unwrap().split_whitespace().collect();
            let stdout =
                output(&["perft", "--variant", game, "--fen", fen, "--depth", "2", "--divide"]);
            let listed = stdout.lines().take_while(|line| !line.is_empty());
            expected.sort_unstable();
            assert_eq!(
                listed.map(|line| line.split(':').next().unwrap()).collect::<Vec<_>>(),
                expected,
                "{fen}"
            );
        }
    }
}

#[test]
fn threads_do_not_change_the_count() {
    assert_eq!(count(&["--depth", "4", "--threads", "3"]), 197_281);
    assert_eq!(count(&["--depth", "0"]), 1);
}

#[test]
fn every_listed_game_can_be_played() {
    let listing = output(&["variants"]);
    let names: Vec<&str> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(
        ["chess", "modern-kamil", "jamal", "camelopard", "oblong-7", "oblong-dice"]
            .iter()
            .all(|name| names.contains(name))
    );
    for name in names {
        let [one, two] = ["1", "2"].map(|depth| count(&["--variant", name, "--depth", depth]));
        assert!(0 < one && one < two, "{name}: {one}, {two}");
    }
}

#[test]
fn bad_input_is_named() {
    assert!(
        refusal(&["perft", "--variant", "kamil", "--depth", "1"])
            .contains("did you mean 'modern-kamil'")
    );
    assert!(refusal(&["perft", "--fen", "8/8 w", "--depth", "1"]).contains("2 ranks"));
    assert!(refusal(&["perft", "--depth", "-1"]).contains("-1"));
}
