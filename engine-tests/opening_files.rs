//! Other people's PGN and EPD files, as a match's openings.

use std::fs;

use crate::support::{CARAVAN, Run, run};

const JANUS: &str = "[FEN \"r3k4r/pppppppppp/10/10/10/10/PPPPPPPPPP/R3K4R w KQkq - 0 1\"]\n";

/// What the match says, and the games that it saves.
fn play(variant: &str, name: &str, content: &str, games: usize) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let [book, saved] = [name, "saved"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&book, content).unwrap();
    let (engine, file, games) =
        (format!("cmd={CARAVAN}"), format!("file={book}"), games.to_string());
    let engines = ["match", "-engine", "-engine", "-each", &engine, "proto=uci", "depth=1"];
    let flags = ["-variant", variant, "-maxmoves", "1", "-games", &games, "-openings", &file];
    let run = run(&[&engines[..], &flags, &["-pgnout", &saved]].concat());
    (run, fs::read_to_string(saved).unwrap_or_default())
}

/// The openings have these moves, and there is this one warning, or none if it is empty.
#[track_caller]
fn assert_read(variant: &str, content: &str, expected: &[&str], warning: &str) -> String {
    let (run, saved) = play(variant, "book.pgn", content, expected.len());
    assert_warns(&run, warning);
    let book_moves = |game: &str| {
        let words: Vec<&str> = game.split_whitespace().collect();
        let moves = words.windows(2).filter(|pair| pair[1] == "{book}").map(|pair| pair[0]);
        moves.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(saved.split("[Event ").skip(1).map(book_moves).collect::<Vec<_>>(), expected);
    saved
}

#[track_caller]
fn assert_warns(run: &Run, warning: &str) {
    let lines = usize::from(!warning.is_empty());
    assert_eq!((run.code, run.stderr.lines().count()), (Some(0), lines), "{}", run.stderr);
    assert!(run.stderr.contains(warning), "{}", run.stderr);
}

#[track_caller]
fn assert_refused(variant: &str, content: &str, cause: &str) {
    let run = play(variant, "book.pgn", content, 1).0;
    assert!(run.code == Some(2) && run.stderr.contains(cause), "{content}: {}", run.stderr);
}

#[test]
fn a_game_ends_where_tags_or_move_1_begin_again() {
    let lines = include_str!("cases/lines.pgn");
    assert_read("chess", lines, &["e4 e5", "d4 d5", "c4 c5", "Nf3 Nf6"], "");
    let tagged = "[Event \"a\"]\n[Site \"a\"]\n[Event \"b\"]\ne4 e5\n[Event \"c\"]\nd4\n1.c4 1 Nf3";
    assert_read("chess", tagged, &["", "e4 e5", "d4", "c4", "Nf3"], "");
}

#[test]
fn what_is_left_open_is_refused_with_its_line() {
    assert_refused("chess", include_str!("cases/unclosed.pgn"), "line 6: the comment");
    assert_refused("chess", "1. c4 *\n1. e4 {a e5 *\n\n1. d4 {b} d5 *", "line 2: the comment");
    assert_refused("chess", "1. e4\n(1. d4 (1. c4) e5 *\n[Event \"?\"]", "line 2: the variation");
    assert_refused("chess", "1. e4 *\n\n[Event \"a\n1. d4 *", "line 3: the tag");
}

#[test]
fn printed_spellings_are_read() {
    let games = [
        include_str!("cases/figurine.pgn"),
        include_str!("cases/half.pgn"),
        "1. e4!? ± 1. ... c5 ?! $14 2.Nf3$1+/- N 2...d6= 1/2\n",
        "# A remark\n1 e4, ♟c5 +- 2 ♞f3⩲ 2…d6 -+ 1 - 0 {Black resigns}\n",
    ];
    assert_read("chess", &games.concat(), &["e4 c5 Nf3 d6"; 4], "");
    assert_refused("chess", "1. ?f3", "illegal move '?f3'");
}

#[test]
fn a_null_move_passes_or_starts_the_game_afresh() {
    for null in ["--", "Z0", "0000", "@@@@"] {
        assert_read("oblong-dice", &format!("1. a4 {null} 2. b4"), &["a4 -- b4"], "");
        let text = format!("1. e4 {null} 2. d4 d5");
        let saved = assert_read("chess", &text, &["d4 d5"], "line 1: this game has no passing");
        assert!(saved.contains("/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2\""), "{saved}");
    }
    assert_read("chess", "1. e4 (1. -- e5) c5", &["e4 c5"], "");
    assert_refused("chess", "1. e4 f5 2. Qh5+ --", "it would leave Black's king in check");
}

#[test]
fn the_variant_tag_must_name_the_game() {
    assert_refused(
        "chess",
        include_str!("cases/atomic.pgn"),
        "line 2: the Variant tag says 'Atomic'",
    );
    assert_refused("gothic", "[Variant \"Standard\"] 1. e4", "the Variant tag says 'Standard'");
    let named =
        ["Standard", "From Position", "normal"].map(|name| format!("[Variant \"{name}\"] e4\n"));
    assert_read("chess", &named.concat(), &["e4"; 3], "");
    assert_read("modern-kamil", "[Variant \"Modern Kamil\"] 1. e5", &["e5"], "");
    let renamed = "[VariantMen \"N:N;B:B;R:R;Q:Q;C:C;K:KisjO2\"][Variant \"draft\"] 1. e5";
    assert_read("modern-kamil", renamed, &["e5"], "the pieces are those of modern-kamil");
}

#[test]
fn dropped_rights_get_one_warning_a_file() {
    let fens =
        [include_str!("cases/shuffled-rights.epd").trim_end(), "r3k3/8/8/8/8/8/8/R3K3 w K -"];
    let tagged = fens.map(|fen| format!("[FEN \"{fen}\"] *"));
    for (name, text) in [("book.epd", fens.join("\n")), ("book.pgn", tagged.join("\n"))] {
        assert_warns(
            &play("chess", name, &text, 4).0,
            "line 1: dropped the castling rights 'KQkq'",
        );
    }
}

#[test]
fn an_epd_opening_keeps_its_counters() {
    let board = "4k3/8/8/8/8/8/8/R3K3 w - -";
    for (tail, counters) in
        [("hmvc 98; fmvn 80;", "98 80"), ("fmvn 7;", "0 7"), ("3 9 hmvc 5;", "3 9")]
    {
        let saved = play("chess", "book.epd", &format!("{board} {tail}"), 1).1;
        assert!(saved.contains(&format!("[FEN \"{board} {counters}\"]")), "{saved}");
    }
}

#[test]
fn castling_is_read_by_the_meaning_that_makes_the_game_legal() {
    let from_xboard = include_str!("cases/janus-from-xboard.pgn");
    assert_read(
        "janus",
        from_xboard,
        &["Kb1 Ki8 Ka1 Kj8"],
        "line 5: O-O is read as castling towards the a-file",
    );
    assert_read("janus", &format!("{JANUS}1. O-O O-O-O 2. Kj1"), &["Ki1 Kb8 Kj1"], "");
    assert_read("janus", &format!("{JANUS}1. O-O O-O-O"), &["Ki1 Kb8"], "other programs mean");
    assert_read("janus", &format!("{JANUS}1. Kb1 Ki8"), &["Kb1 Ki8"], "");
    assert_read("embassy", &format!("{JANUS}1. O-O O-O-O"), &["O-O O-O-O"], "");
}

#[test]
fn castling_may_name_the_piece_on_its_side() {
    let start = "[FEN \"r3k3r/9/9/9/9/9/9/9/R3K3R w KQkq - 0 1\"]";
    let games = format!("{start} 1. O-M-O O-M-O {start} 1. O-Q-O O-Q-O");
    assert_read("modern", &games, &["O-O-O O-O", "O-O O-O-O"], "");
}

#[test]
fn ranks_count_from_0_in_xboards_files_or_where_only_that_is_legal() {
    let from_xboard = include_str!("cases/jamal-from-xboard.pgn");
    assert_read("jamal", from_xboard, &["f5 Cb7 Cb4 h7 Ng4 Bh8"], "");
    // This one move is legal either way.
    assert_read("jamal", from_xboard.split(" Cb6").next().unwrap(), &["f5"], "");
    assert_read("jamal", "[Variant \"jamal\"] 1. f4", &["f4"], "");
    assert_read("jamal", "1. f4 Cb6", &["f5 Cb7"], "ranks are read as counted from 0");
    assert_read("oblong", "1. a3 a12", &["a4 a13"], "ranks are read as counted from 0");
    assert_read("oblong", "[Variant \"oblong\"] 1. Pa2-a3 Pa13-a12", &["a4 a13"], "");
    assert_refused(
        "jamal",
        &from_xboard.replace("Bh7", "Bh5"),
        "line 27: illegal move 'Bh5': Black has no such bishop that can move to h5",
    );
}

#[test]
fn xboards_fen_gets_back_its_rights_and_its_en_passant_square() {
    let from_xboard = |variant: &str, fen: &str, moves: &str| {
        format!("[Variant \"{variant}\"]\n[VariantMen \"?\"]\n[FEN \"{fen} 0 1\"]\n\n{moves} *")
    };
    let unmoved = "6k5/12/12/12/12/12/12/12/12/12/12/6K4H w - -";
    assert_read("camelopard", &from_xboard("camelopard", unmoved, "1. Kxl1-k1"), &["O-O"], "");
    let passed = "10/5k4/10/10/3pP5/10/10/10/5K4/10 w - d8";
    assert_read("modern-kamil", &from_xboard("modern-kamil", passed, "1. exd6"), &["exd7"], "");
}
