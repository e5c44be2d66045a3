//! Positions in which programs have got a built-in game's rules wrong.

use crate::support::Dialogue;

struct View {
    fen: String,
    moves: Vec<String>,
    /// Empty while the game goes on.
    result: String,
}

fn view(game: &str, position: &str) -> View {
    let mut engine = Dialogue::start(&["--variant", game]);
    let form = if position.starts_with("startpos") { "" } else { "fen " };
    engine.send(&format!("uci\ndebug on\nposition {form}{position}\ngo perft 1"));
    let said = engine.until("Nodes searched");
    assert!(!said.iter().any(|line| line.contains("error")), "{said:?}");
    let after = |prefix| said.iter().find_map(|line| line.strip_prefix(prefix)).unwrap_or_default();
    View {
        fen: after("info string fen ").into(),
        moves: said
            .iter()
            .filter_map(|line| line.strip_suffix(": 1"))
            .filter(|m| !m.contains(' '))
            .map(Into::into)
            .collect(),
        result: after("info string result ").split(' ').next().unwrap().into(),
    }
}

#[test]
fn a_promoted_piece_goes_to_the_hand_as_a_pawn() {
    let moves = "e2e4 f7f5 e4f5 e7e6 f5e6 g8f6 e6d7 e8e7 d7c8q d8c8";
    let seen = view("crazyhouse", &format!("startpos moves {moves}"));
    assert!(seen.fen.contains("[BPPPp]"), "{}", seen.fen);
    assert_eq!(seen.moves.len(), 100);
}

#[test]
fn each_position_has_its_moves_and_its_result() {
    let race = "8/k5K1/1r4Q1/2n2R2/8/8/6B1/8 w - - 4 16 moves g7g8";
    for (game, position, count, result) in [
        ("crazyhouse", "6k1/5ppp/8/8/8/8/8/R3K3[n] w - - 0 1 moves a1a8", 5, ""),
        ("crazyhouse", "6k1/5ppp/8/8/8/8/8/R3K3[p] w - - 0 1 moves a1a8", 0, "1-0"),
        ("shogi", "BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8[PPPPPPPPPPggsl] w - - 0 1", 0, "0-1"),
        (
            "fischerandom",
            "4rrk1/pbbp2p1/1ppnp3/3n1pqp/3N1PQP/1PPNP3/PBBP2P1/4RRK1 w Ff - 10 18",
            42,
            "",
        ),
        ("antichess", "7k/3p4/8/4P3/8/8/8/K7 b - - 0 1 moves d7d5", 1, ""),
        ("antichess", "6bB/6P1/8/8/8/8/8/8 w - - 0 1", 0, "1-0"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1 moves a1a8", 0, "1-0"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0 moves a1a8", 0, "1-0"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1a8", 3, ""),
        ("horde", "4k3/8/8/8/8/7p/8/6P1 w - - 0 1 moves g1g3", 6, ""),
        ("racingkings", race, 21, ""),
        ("racingkings", &format!("{race} a7b8"), 0, "1/2-1/2"),
        ("racingkings", "4Q1K1/8/7k/4R3/8/5B2/8/3N4 b - - 0 1", 0, "1-0"),
    ] {
        let seen = view(game, position);
        assert_eq!((seen.moves.len(), &*seen.result), (count, result), "{game}: {position}");
    }
}

#[test]
fn a_blast_takes_only_the_castling_rights_of_its_victims() {
    let position = "rnb1k2Q/p5q1/4pp2/1ppp3p/3PP3/2N5/P1P2PPP/R3KBNR b KQq - 5 10 moves g7h8";
    let seen = view("atomic", position);
    assert_eq!((seen.fen.split(' ').nth(2), seen.moves.len()), (Some("KQq"), 31));
}

#[test]
fn perpetual_check_loses_at_the_repetition() {
    for (game, fen, cycle, cycles) in [
        ("shogi", "8k/9/9/9/9/9/9/9/K7R[] b - - 0 1", " i9h9 i1h1 h9i9 h1i1", 3),
        ("xiangqi", "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w - - 0 1", " i9i10 e10e9 i10i9 e9e10", 2),
    ] {
        let after = |count| view(game, &format!("{fen} moves{}", cycle.repeat(count))).result;
        assert_eq!([after(cycles - 1), after(cycles)], ["", "0-1"], "{game}");
    }
}
