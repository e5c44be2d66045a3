//! FENs as people bring them.

use crate::game::Position;
use crate::game::tests::position;

#[test]
fn a_fen_is_read_the_same_however_it_is_wrapped() {
    let expected = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    for text in [
        "  \"4k3/8/8/8/8/8/8/4K2R   w\u{a0}K\" ",
        "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"x\";",
        "4k3/8/8/8/8/8/8/4K2R w H - 0 1 ;D1 15",
        "4k3/8/8/8/8/8/8/4K2R w K - acd 3;",
    ] {
        assert_eq!(position::<u64>("chess", Some(text)).fen(), expected, "{text}");
    }
    let jamal = position::<u128>("jamal", None).fen();
    let without_stars = "c8c/1rnbqkbnr1/1pppppppp1/10/10/10/10/1PPPPPPPP1/1RNBQKBNR1/C8C w KQkq";
    assert_eq!(position::<u128>("jamal", Some(without_stars)).fen(), jamal);
}

#[test]
fn impossible_rights_are_dropped_with_a_warning() {
    let oblong = position::<u64>("oblong", None).fen();
    for (game, given, kept) in [
        ("chess", "r2k3r/8/8/8/8/8/8/4K3 b kq - 0 1".to_owned(), "r2k3r/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e6 0 1".to_owned(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("oblong", oblong.replace("w -", "w KQkq"), &oblong),
    ] {
        let tables = position::<u64>(game, None).tables().clone();
        let (read, warnings) = Position::from_fen(tables, &given).unwrap();
        assert_eq!((read.fen().as_str(), warnings.len()), (kept, 1), "{given}");
        assert!(read.legal_moves().iter().all(|m| m.is_plain()), "{given}");
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let tables = position::<u64>("chess", None).tables().clone();
    for (fen, cause) in [
        ("", "empty"),
        ("8/8/8/8 w", "4 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X'"),
        ("4k3/8/8/8/8/8/8/8 w", "White must have one king"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "'Z'"),
        ("4k3/8/8/8/8/8/8/4K3 w - z9", "en passant field 'z9'"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K2* w", "h1"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a8 would have had to promote"),
        ("R3k3/8/8/8/8/8/8/4K3 w", "e8 is in check"),
    ] {
        let error = Position::from_fen(tables.clone(), fen).err().unwrap().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn castling_rights_that_spell_an_operation_are_rights() {
    let fen = "3r1k2r1/10/10/10/10/10/10/5K4 b id - 5 3";
    assert_eq!(position::<u128>("caparandom", Some(fen)).fen(), fen);
}
