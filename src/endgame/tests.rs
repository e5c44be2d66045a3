//! The tables against a plain solver that knows only `Game`, and against the known results of chess.

use std::collections::HashMap;

use super::*;
use crate::board::{Color, Piece, Square};
use crate::game::{Game, each_width};
use crate::rules::{Placement, Rules, Setup, Wdl};
use crate::variant::IniFile;

struct NoHost;

impl TableHost for NoHost {}

fn solved(game: &Game, ending: &str, metric: Metric) -> (Tablebase, Material) {
    let (mut tablebase, material) =
        (Tablebase::new(game).unwrap(), Material::parse(ending, game.rules()).unwrap());
    tablebase.solve(&material, metric, &mut NoHost).unwrap();
    (tablebase, material)
}

fn longest_win(game: &str, ending: &str) -> Option<i32> {
    let (tablebase, material) = solved(&Game::load(game).unwrap(), ending, Metric::ToWin);
    tablebase.set().summary(&material, Color::White).unwrap().longest?.1.moves()
}

#[test]
fn chess_has_its_known_longest_wins() {
    for (ending, moves) in
        [("KQvK", 10), ("KRvK", 16), ("KPvK", 28), ("KBNvK", 33), ("KQvKR", 35), ("KNNvK", 1)]
    {
        assert_eq!(longest_win("chess", ending), Some(moves), "{ending}");
    }
    assert_eq!([longest_win("chess", "KNvK"), longest_win("chess", "KvKQ")], [None; 2]);
}

#[test]
fn the_headline_games_have_their_known_results() {
    assert_eq!(longest_win("camelopard", "KSvK"), Some(29));
    let (tablebase, material) = solved(&Game::load("jamal").unwrap(), "KNNvK", Metric::ToWin);
    let summary = tablebase.set().summary(&material, Color::White).unwrap();
    let won = summary.counts[0] as f64 / summary.counts.iter().sum::<u64>() as f64;
    assert_eq!(
        (format!("{:.2}", 100.0 * won), summary.longest.unwrap().1.moves()),
        ("99.38".into(), Some(31))
    );
}

/// Every position that can come of an ending's placements, with the places of its successors and
/// whether each move resets the clock.
struct GameGraph {
    games: Vec<Game>,
    moves: Vec<Vec<(usize, bool)>>,
}

impl GameGraph {
    fn new(game: &Game, pieces: &[Piece]) -> GameGraph {
        let rules = game.rules();
        let mut boards = vec![Placement::EMPTY];
        for &piece in pieces {
            let region = rules.piece(piece.kind()).regions.mobility[piece.color().index()];
            let with_piece = |board: &Placement| -> Vec<Placement> {
                let is_free = |&square: &Square| {
                    board[square].is_none() && crate::board::Bitboard::has(region, square)
                };
                let placed = rules.geometry.squares().filter(is_free).map(|square| {
                    let mut board = board.clone();
                    board[square] = Some(piece);
                    board
                });
                placed.collect()
            };
            boards = boards.iter().flat_map(with_piece).collect();
        }
        let (mut graph, mut places) =
            (GameGraph { games: Vec::new(), moves: Vec::new() }, HashMap::new());
        let mut place_of = |setup: Setup, games: &mut Vec<Game>| {
            let fresh = game.with_setup(&Setup { halfmove_clock: 0, ..setup }).ok()?.0;
            let key = each_width!(fresh.position(), position => (!position.has_rights()).then(|| position.key()))?;
            Some(*places.entry(key).or_insert_with(|| {
                games.push(fresh);
                games.len() - 1
            }))
        };
        for (board, side) in boards.iter().flat_map(|board| Color::BOTH.map(|side| (board, side))) {
            place_of(
                Setup { side, rights: Some(Vec::new()), ..Setup::new(board.clone()) },
                &mut graph.games,
            );
        }
        while let Some(mut game) = graph.games.get(graph.moves.len()).cloned() {
            let mut moves = Vec::new();
            for mv in if game.outcome().is_none() { game.legal_moves(None) } else { Vec::new() } {
                game.play(mv);
                moves.push((
                    place_of(game.setup(), &mut graph.games).unwrap(),
                    game.halfmove_clock() == 0,
                ));
                game.undo();
            }
            graph.moves.push(moves);
        }
        graph
    }

    /// Improves every value by its successors' until none changes.
    fn values(&self, metric: Metric, limit: u32) -> Vec<TableValue> {
        let ended = |game: &Game| match game.outcome().and_then(|outcome| outcome.winner) {
            Some(winner) => {
                TableValue::new(if winner == game.side_to_move() { Wdl::Win } else { Wdl::Loss }, 0)
            }
            None => TableValue::DRAW,
        };
        let mut values: Vec<TableValue> = self.games.iter().map(ended).collect();
        loop {
            let of_move = |&(next, zeroes): &(usize, bool)| match values[next] {
                value if metric == Metric::ToWin => value.before_move(),
                value if zeroes => value.before_zeroing(),
                value if value.plies().is_some_and(|plies| u32::from(plies) >= limit) => {
                    TableValue::DRAW
                }
                value => value.before_move(),
            };
            let improved = self
                .moves
                .iter()
                .zip(&values)
                .map(|(moves, &old)| moves.iter().map(of_move).max().unwrap_or(old));
            let improved: Vec<TableValue> = improved.collect();
            if improved == values {
                return values;
            }
            values = improved;
        }
    }
}

/// Returns how many positions are not drawn.
fn compare(game: &Game, ending: &str) -> usize {
    let (mut tablebase, material) = solved(game, ending, Metric::ToWin);
    tablebase.solve(&material, Metric::ToZeroing, &mut NoHost).unwrap();
    let graph = GameGraph::new(game, &material.with_kings(game.rules().royal.unwrap()));
    let mut decided = 0;
    for metric in [Metric::ToWin, Metric::ToZeroing] {
        let limit = game.rules().draw_moves.map_or(u32::MAX, |moves| 2 * moves);
        for (game, expected) in graph.games.iter().zip(graph.values(metric, limit)) {
            let found =
                each_width!(game.position(), position => tablebase.set().value(position, metric));
            assert_eq!(found, Some(expected), "{ending} {metric:?} {}", game.fen());
            decided += usize::from(expected != TableValue::DRAW);
        }
    }
    decided
}

fn diagram(text: &str) -> Game {
    Game::new(Rules::parse(text, "test", "test").unwrap()).unwrap()
}

fn ini(text: &str) -> Game {
    Game::new(IniFile::read(text, "test.ini").unwrap().rules(0).unwrap()).unwrap()
}

#[test]
fn random_pieces_agree_with_the_plain_solver() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::SmallRng::seed_from_u64(17);
    let terms = [
        "R", "B", "N", "W", "F", "D", "mRcpR", "gQ", "afsW", "FyafsF", "fRbB", "mNcW", "lR", "zB",
        "oR", "kQ", "pB",
    ];
    let mut decided = 0;
    for _ in 0..std::env::var("CARAVAN_ENDINGS").map_or(12, |count| count.parse().unwrap()) {
        let (files, ranks) = (rng.random_range(3..=4), rng.random_range(3..=4));
        let mut betza = || terms.sample(&mut rng, 2).copied().collect::<String>();
        let (a, b) = (betza(), betza());
        let king = ["K", "K", "K", "W", "N", "WafsW", "fhKbW"].choose(&mut rng).unwrap();
        let rule = [
            "",
            "stalemate=win",
            "baring=0",
            "drawMoves=2",
            "mateResult=win",
            "noFacing=1",
            "hole::::b2",
        ]
        .choose(&mut rng)
        .unwrap();
        let text = format!(
            "files={files}\nranks={ranks}\nmaxPromote=0\nsymmetry=rotate\n{rule}\na:A:{a}::\nb:B:{b}::\nking:K:{king}::a1\n"
        );
        let Ok(game) = Game::new(Rules::parse(&text, "test", "test").unwrap()) else { continue };
        println!("{text}");
        decided += compare(&game, ["KAvKB", "KABvK", "KvKAA", "KAvKA"].choose(&mut rng).unwrap());
    }
    assert!(decided > 10_000, "{decided}");
}

#[test]
fn pawns_agree_with_the_plain_solver() {
    let pawns = "files=3\nranks=6\npromoChoice=R\ndrawMoves=3\npawn:P:ifmnDfmWfceF::a2\nrook::::\nking::::c1\n";
    for rule in ["", "stalemate=win\nsymmetry=rotate\n"] {
        assert!(compare(&diagram(&format!("{rule}{pawns}")), "KPvKP") > 1000);
    }
    let turning = "[x:minixiangqi]\nmaxFile = d\nmaxRank = 5\nstartFen = 1k2/4/4/P3/2K1 w - - 0 1\n\
                   mobilityRegionWhiteKing = b1 c1 b2 c2\nmobilityRegionBlackKing = b4 c4 b5 c5\n\
                   promotedPieceType = p:r\npromotionRegionWhite = *5\npromotionRegionBlack = *1\n";
    assert!(compare(&ini(turning), "KPvKP") > 100);
}

#[derive(Default)]
struct Shelf {
    files: HashMap<String, Vec<u8>>,
    damaged: usize,
    sweeps: usize,
}

impl TableHost for Shelf {
    fn load(&mut self, name: &TableName) -> Option<Vec<u8>> {
        self.files.get(&name.ending).cloned()
    }

    fn is_damaged(&mut self, _: &TableName) {
        self.damaged += 1;
    }

    fn save(&mut self, name: &TableName, bytes: &dyn Fn() -> Vec<u8>) {
        self.files.insert(name.ending.clone(), bytes());
    }

    fn goes_on(&mut self, _: &TableName, _: u16) -> bool {
        self.sweeps += 1;
        true
    }
}

#[test]
fn a_saved_table_is_used_again_unless_it_is_damaged_or_for_other_rules() {
    let mut shelf = Shelf::default();
    let longest = |game: &Game, shelf: &mut Shelf| {
        let (mut tablebase, material) =
            (Tablebase::new(game).unwrap(), Material::parse("KRvK", game.rules()).unwrap());
        (shelf.sweeps, shelf.damaged) = (0, 0);
        tablebase.solve(&material, Metric::ToWin, shelf).unwrap();
        let moves =
            tablebase.set().summary(&material, Color::White).unwrap().longest.unwrap().1.moves();
        (moves.unwrap(), shelf.sweeps > 0, shelf.damaged)
    };
    let chess = Game::load("chess").unwrap();
    assert_eq!(longest(&chess, &mut shelf), (16, true, 0));
    assert_eq!(longest(&chess, &mut shelf), (16, false, 0));
    for damage in [
        |bytes: &mut Vec<u8>| bytes[500] ^= 1,
        |bytes: &mut Vec<u8>| bytes.truncate(20),
        Vec::clear,
    ] {
        damage(shelf.files.get_mut("KRvK").unwrap());
        assert_eq!(longest(&chess, &mut shelf), (16, true, 1));
    }
    assert_eq!(longest(&diagram("parent=chess\nstalemate=win\n"), &mut shelf).2, 2);
}

#[test]
fn what_tables_cannot_hold_is_refused_by_name() {
    for (game, rule) in [
        ("crazyhouse", "in hand"),
        ("oblong-dice", "dice"),
        ("antichess", "king"),
        ("3check", "goal"),
    ] {
        let refusal = Tablebase::new(&Game::load(game).unwrap()).err().unwrap().to_string();
        assert!(refusal.contains(rule), "{refusal}");
    }
}
