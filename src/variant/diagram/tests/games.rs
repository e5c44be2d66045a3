//! The games that come with the program.

use super::{board, letters, load};
use crate::rules::Rules;
use crate::variant::builtin;

#[test]
fn every_built_in_game_and_example_loads_without_warnings() {
    let examples = ["examples/sixteen.txt", "examples/cannons.txt"];
    for name in builtin::GAMES.iter().map(|game| game.name).chain(examples) {
        let rules = Rules::load(name).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(rules.warnings, [""; 0], "{name}");
    }
}

#[test]
fn the_headline_games_start_from_their_published_arrays() {
    for (name, expected) in [
        ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        ("modern-kamil", "10/crnbqkbnrc/pppppppppp/10/10/10/10/PPPPPPPPPP/CRNBQKBNRC/10"),
        (
            "jamal",
            "c********c/*rnbqkbnr*/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/*RNBQKBNR*/C********C",
        ),
        (
            "camelopard",
            "hlagzskzgalh/12/12/pppppppppppp/3t4t3/12/12/3T4T3/PPPPPPPPPPPP/12/12/HLAGZSKZGALH",
        ),
    ] {
        assert_eq!(board(&Rules::load(name).unwrap()), expected, "{name}");
    }
}

#[test]
fn each_oblong_array_is_played_with_and_without_the_die() {
    for (name, expected) in [
        ("oblong", "egke/rnnr/pppp/4/4/4/4/4/4/4/4/4/4/PPPP/RNNR/EGKE"),
        ("oblong-1", "egke/1nn1/r2r/4/pppp/4/pppp/4/4/PPPP/4/PPPP/4/R2R/1NN1/EGKE"),
        ("oblong-2", "ekge/1nn1/r2r/4/pppp/pppp/4/4/4/4/PPPP/PPPP/4/R2R/1NN1/EGKE"),
        ("oblong-3", "ekge/pppp/rnnr/pppp/4/4/4/4/4/4/4/4/PPPP/RNNR/PPPP/EKGE"),
        ("oblong-4", "rnnr/egke/pppp/pppp/4/4/4/4/4/4/4/4/PPPP/PPPP/EGKE/RNNR"),
        ("oblong-5", "rgkr/1nn1/1ee1/4/pppp/pppp/4/4/4/4/PPPP/PPPP/4/1EE1/1NN1/RGKR"),
        ("oblong-6", "rgkr/1nn1/1ee1/4/pppp/pppp/4/4/4/4/PPPP/PPPP/4/1EE1/1NN1/RKGR"),
        ("oblong-7", "rkgr/1nn1/1ee1/pppp/pppp/4/4/4/4/4/4/PPPP/PPPP/1EE1/1NN1/RGKR"),
    ] {
        let plain = Rules::load(name).unwrap();
        assert_eq!(board(&plain), expected, "{name}");
        assert_eq!(letters(&plain, plain.baring), "PNERG");
        assert!(plain.stalemate_loses() && plain.draw_moves == Some(70));

        let diced = Rules::load(&format!("{name}-dice")).unwrap();
        let rules = &diced;
        assert_eq!(board(&diced), expected, "{name}");
        assert_eq!(rules.dice.unwrap().map(|face| letters(&diced, face)).concat(), "PRNEGK");
        assert!(rules.king_capture && rules.passes_at_will() && rules.baring.is_empty());
        assert_eq!((rules.draw_moves, rules.repetitions), (Some(100), None));
    }
}

#[test]
fn castling_pairs_the_king_with_the_right_partner() {
    for (text, expected) in [
        ("parent=chess", "e1c1 a1d1, e1g1 h1f1, e8c8 a8d8, e8g8 h8f8"),
        ("parent=modern-kamil", "f2d2 b2e2, f2h2 i2g2, f9d9 b9e9, f9h9 i9g9"),
        ("parent=jamal", "f2d2 b2e2, f2h2 i2g2, f9d9 b9e9, f9h9 i9g9"),
        ("parent=camelopard", "g12c12 a12d12, g12k12 l12j12, g1c1 a1d1, g1k1 l1j1"),
        ("parent=janus", "e1b1 a1c1, e1i1 j1h1, e8b8 a8c8, e8i8 j8h8"),
        ("parent=oblong", ""),
        ("parent=chess\nking:K:KirO2::", "e1g1 h1f1, e8c8 a8d8"),
        ("parent=chess\nking:K:KirO2::\ncastleFlip=1", "e1g1 h1f1, e8g8 h8f8"),
    ] {
        let rules = load(text);
        let name = |square| rules.geometry.name(square);
        let mut found: Vec<String> = (rules.castlings.iter())
            .map(|c| [c.king_from, c.king_to, c.partner_from, c.partner_to].map(name))
            .map(|[a, b, c, d]| format!("{a}{b} {c}{d}"))
            .collect();
        found.sort();
        assert_eq!(found.join(", "), expected, "{text}");
    }
}

#[test]
fn an_unknown_name_suggests_a_built_in_one() {
    let message = Rules::load("camelopar").unwrap_err().to_string();
    assert!(message.contains("did you mean 'camelopard'"), "{message}");
}
