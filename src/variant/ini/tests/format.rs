//! Sections, keys, inheritance, warnings, refusals and limits.

use super::{load, moves, position, refusal};
use crate::rules::Wdl;
use crate::variant::ini::IniFile;
use crate::variant::ini::sections::{MAX_LINE, MAX_SECTIONS};

#[test]
fn a_key_replaces_the_parents_but_two_merge() {
    let rules = load(
        "[a:grand]\nnMoveRule = 10\npromotionLimit = q:3\npromotedPieceType = n:a\n\
         [b:a]\nnMoveRule = 20\npromotedPieceType = r:c",
    );
    let limit = |letter| rules.piece(rules.kind_of(letter).unwrap()).promotion_limit;
    assert_eq!((rules.draw_moves, limit('q'), limit('r')), (Some(20), Some(3), Some(2)));
    assert_eq!(rules.promotion.upgrades.len(), 2);
}

#[test]
fn the_old_keys_mean_what_the_new_ones_do() {
    let old = "promotionRank = 7\ndoubleStepRank = 3\nwhiteFlag = *8\nblackFlag = a1\n\
               whiteDropRegion = *3\nblackDropRegion = c*\ncastlingRookPiece = n";
    let new = "promotionRegionWhite = *7 *8\npromotionRegionBlack = *2 *1\n\
               doubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *7 *6\n\
               flagRegionWhite = *8\nflagRegionBlack = a1\n\
               dropRegionWhite = *3\ndropRegionBlack = c*\ncastlingRookPieces = n";
    let [old, new, plain] = [old, new, ""].map(|keys| load(&format!("[x:crazyhouse]\n{keys}")));
    assert_eq!(old.fingerprint(), new.fingerprint());
    assert_ne!(old.fingerprint(), plain.fingerprint());
    assert_eq!(old.warnings, [""; 0]);
}

#[test]
fn a_letter_that_is_used_again_leaves_the_promotion_choices() {
    let game = position("[x:chess]\nqueen = q\nwazir = n", "8/P7/8/8/8/8/8/K1k5 w - - 0 1");
    assert_eq!(moves(&game, "a7"), "a7a8b a7a8r");
}

#[test]
fn what_fairy_stockfish_passes_over_gets_a_warning_at_its_line() {
    let plain = load("[x:chess]").fingerprint();
    for (line, warning) in [
        ("mustcapture = true", "unknown key is ignored; did you mean mustCapture?"),
        ("promotionRegion = *7", "did you mean promotionRegionWhite?"),
        ("title = Mine", "unknown key"),
        ("  mustCapture = true", "an indented key is ignored"),
        ("mustCapture = true # forced", "is read as false; a comment needs a line of its own"),
        ("mustCapture = True", "expected one of true, false"),
        ("mustCapture", "has no ="),
        ("mustCapture =", "an empty value is ignored"),
        ("nMoveRule = 50 ; moves", "'; moves' is ignored"),
        ("promotionPieceTypes = qrbn,k", "',k' is ignored"),
        ("promotionPieceTypes = qrbnxk", "no piece has that letter"),
        ("promotionRegionWhite = *8 *x *7", "'*x *7' is ignored"),
        ("promotionLimit = x:1", "'x:1' is ignored"),
        ("promotedPieceType = k:q", "a king never promotes"),
        ("capturesToHand = true", "ignored without pieceDrops"),
        ("startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[N] w KQkq - 0 1", "in hand"),
        ("startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1", "counters"),
    ] {
        let rules = load(&format!("[x:chess]\n{line}"));
        let [said] = &rules.warnings[..] else { panic!("{line}: {:?}", rules.warnings) };
        assert!(said.starts_with("line 2: ") && said.contains(warning), "{line}: {said}");
        assert_eq!(rules.fingerprint(), plain, "{line}");
    }
}

#[test]
fn a_blank_after_a_word_does_not_change_it() {
    let rules = load("[x:chess]\nmustCapture = true \nstalemateValue = win ");
    assert!(rules.must_capture && rules.results.stalemate == Wdl::Win);
    assert!(rules.warnings[0].contains("Fairy-Stockfish reads this as false"));
}

#[test]
fn a_rule_that_we_lack_is_refused_only_while_it_is_in_effect() {
    for (line, off) in [
        ("connectN = 4", "connectN = 0"),
        ("wallingRule = arrow", "wallingRule = none"),
        ("enclosingDrop = top", "pieceDrops = false"),
        ("adjudicateFullBoard = true", "adjudicateFullBoard = false"),
    ] {
        let text = format!("[a:crazyhouse]\n{line}\n");
        let expected = format!("line 2: {}: not supported", line.split(' ').next().unwrap());
        assert!(refusal(&text).contains(&expected), "{}", refusal(&text));
        assert!(refusal(&format!("{text}[b:a]")).contains(&expected));
        load(&format!("{text}[b:a]\n{off}"));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, expected) in [
        ("[x:ataxx]", "line 1: not supported: placing by enclosure"),
        ("[x:chess]\nwallingRule = arrow", "line 2: wallingRule: not supported: building walls"),
        ("[x:chess]\nwallingRule = duck", "the duck together with a king"),
        ("[x:chss]", "'chss' is neither built in nor in this file"),
        ("[x:x]", "must stand earlier"),
        ("[x:jamal]", "parent of a Diagram only"),
        ("[x:chess]\n[x:shogi]", "line 2: the section at line 1 has this name already"),
        ("[x:chess", "lacks its ]"),
        ("[x]", "none of the game's pieces"),
        ("maxRank = 8", "no section was found"),
        ("[x:chess]\nmaxRank = 17", "line 2: maxRank: expected a number from 1 to 16"),
        ("[x:chess]\nmaxRank = 7", "startFen: the board has 8 ranks, but the game has 7"),
        ("[x:chess]\nnMoveRule = many", "line 2: nMoveRule: expected a number"),
        ("[x:chess]\nstalemateValue = lose", "line 2: stalemateValue: expected win, loss or draw"),
        ("[x:chess]\nblastOnCapture = true", "line 2: blastOnCapture: not supported"),
        ("[x:chess]\npromotedPieceType = q:k", "several royals"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_bad_section_drops_only_itself() {
    let file = IniFile::read("[a:chess]\n[b:amazons]\n[c:a]\n[d:b]", "test.ini").unwrap();
    assert_eq!([0, 1, 2, 3].map(|index| file.rules(index).is_ok()), [true, false, true, false]);
}

#[test]
fn the_longest_line_of_parents_is_read_and_one_more_is_refused() {
    let heir = |n: usize| format!("[g{n}:g{}]\nnMoveRule = {n}\nunknown{n} = 1\n", n - 1);
    let text = "[g1:chess]\n".to_owned() + &(2..=MAX_SECTIONS).map(heir).collect::<String>();
    assert_eq!(load(&text).draw_moves, Some(MAX_SECTIONS as u32));
    assert!(refusal(&(text + "[more]")).contains("the limit is 2000 sections"));
    let long = format!("[x:chess]\ncustomPiece1 = x:{}", "W".repeat(MAX_LINE));
    assert!(refusal(&long).contains("line 2: the line is over the limit"));
}
