//! Loading games from a `variants.ini`.

use crate::support::{Dialogue, output, refusal, run};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/cases/games.ini");

fn first_moves(variant: &str) -> String {
    output(&["perft", "--variant", variant, "--depth", "1"]).lines().last().unwrap().into()
}

#[test]
fn a_section_is_picked_by_its_name() {
    assert_eq!(first_moves(&format!("{FILE}:minihouse")), "Nodes searched: 15");
    let forced = run(&["perft", "--variant", &format!("{FILE}:forced"), "--depth", "1"]);
    assert!(forced.stderr.contains("line 15: colour: an unknown key"), "{}", forced.stderr);
    for (variant, expected) in [
        (FILE.into(), "has 3 games; name one as"),
        (format!("{FILE}:other"), "has no section 'other'"),
        (format!("{FILE}:shooting"), "line 11: wallingRule: not supported"),
        ("absent.ini:game".into(), "cannot read absent.ini:"),
        ("ataxx".into(), "not supported: placing by enclosure"),
    ] {
        let said = refusal(&["perft", "--variant", &variant, "--depth", "1"]);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_file_of_one_section_needs_no_name_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("windows.INI", &b"\xef\xbb\xbf[x:chess]\r\ndoubleStep\xc2\xa0=\xc2\xa0false\r\n"[..]),
        ("notepad.ini.txt", b"; Ren\xe9's\n\n[x:chess]\ndoubleStep=false"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(first_moves(path.to_str().unwrap()), "Nodes searched: 12", "{name}");
    }
}

#[test]
fn variants_lists_a_files_games_and_why_any_is_refused() {
    let expected = "\
minihouse  6x6
shooting   refused
    line 11: wallingRule: not supported: building walls
Forced     6x6
    warning: line 15: colour: an unknown key is ignored

2 of 3 can be played.
";
    assert_eq!(output(&["variants", FILE]), expected);
}

#[test]
fn variant_path_offers_the_sections_that_can_be_played() {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("uci\nsetoption name VariantPath value {FILE}"));
    engine.send("setoption name UCI_Variant value minihouse\nposition startpos\ngo perft 1");
    let said = engine.until("Nodes searched").join("\n");
    assert!(said.contains("wallingRule") && said.ends_with(": 15"), "{said}");
}

#[test]
fn a_variant_tag_finds_the_game_by_any_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    for (tag, moves, expected) in [
        ("Crazyhouse", "1. e4 d5 2. exd5", "RNBQKBNR[P] b"),
        ("Three-check", "1. e4 f5 2. Qh5+", " 2+3 "),
        ("Chess960", "1. e4", " HAha "),
        ("Racing Kings", "1. Kg3", "6K1/krbnNBR1"),
    ] {
        std::fs::write(&path, format!("[Variant \"{tag}\"]\n\n{moves} *\n")).unwrap();
        let said = output(&["analyse", "--pgn", path.to_str().unwrap(), "--depth", "1", "--json"]);
        assert!(said.contains(expected), "{tag}: {said}");
    }
}
