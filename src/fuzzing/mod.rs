//! What the fuzzers in `fuzz/` call: each reader, and then what the program does with what it has read.
//! This is compiled only for them and for the tests. A fault is a panic or a hang.

#[cfg(fuzzing)]
mod protocols;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

#[cfg(fuzzing)]
pub use protocols::{uci, xboard};

use crate::cli::epd::suite::Suite;
use crate::engine::{Engine, Game};
use crate::eval::EvalFile;
use crate::eval::network::{Lanes, Layout, Parameters};
use crate::game::Roll;
use crate::render::{Sheet, svg, terminal};
use crate::search::Limits;
use crate::text::decode;
use crate::variant::Variant;
use crate::xboard_view::setup::Setup;

/// Between them they have every width of board, holes, dice, baring, a king's leap and pieces in hand.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let built_in = ["chess", "jamal", "camelopard", "oblong", "oblong-dice"];
    let stocked = define("parent=capablanca\npromoZone=3\npromoChoice=!P*Q*R*N\nholdingsType=1\n");
    built_in.map(|name| Game::load(name).unwrap()).into_iter().chain([stocked.unwrap()]).collect()
});

fn define(text: &str) -> Option<Game> {
    Game::new(Variant::parse(text, "fuzz", "fuzz").ok()?).ok()
}

/// The first byte picks a game, and the rest is text.
fn game_and_text(bytes: &[u8]) -> (&'static Game, String) {
    let (&choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    (&GAMES[usize::from(choice) % GAMES.len()], decode(rest))
}

/// Searches and plays a few moves, each of which must be read back as it was written.
fn exercise(game: &Game) {
    thread_local!(static ENGINE: std::cell::RefCell<Engine> = Default::default());
    let (mut game, roll) = (game.clone(), Roll::parse("4", game.variant()).ok());
    let limits = Limits { nodes: Some(100), roll, ..Limits::default() };
    ENGINE.with_borrow_mut(|engine| {
        engine.settings.hash_mb = 1;
        engine.new_game();
        for _ in 0..3 {
            if game.outcome().is_some() {
                return;
            }
            let fen = game.fen();
            assert_eq!(
                game.with_fen(&fen).unwrap_or_else(|why| panic!("{fen}: {why}")).0.fen(),
                fen
            );
            let Some(chosen) = engine.think(&game, &limits).best_move() else { return };
            for text in [game.san(chosen), game.coordinates(chosen)] {
                assert_eq!(game.parse_move(&text, roll).ok(), Some(chosen), "{fen}: {text}");
            }
            game.play(chosen);
        }
    });
}

pub fn xbetza(bytes: &[u8]) {
    let text = decode(bytes).replace(['\n', ':', ' '], "");
    diagram(format!("parent=losalamos\nknight:N:{text}::b1,e1\n").as_bytes());
}

pub fn diagram(bytes: &[u8]) {
    let Some(game) = define(&decode(bytes)) else { return };
    let sheet = Sheet::new(&game);
    assert!(
        !terminal::sheet(&sheet).is_empty() && svg::sheet(&sheet).trim_end().ends_with("</svg>")
    );
    assert!(Setup::new(game.variant()).lines(&game, true).iter().all(|line| !line.contains('\n')));
    exercise(&game);
}

pub fn fen(bytes: &[u8]) {
    let (game, text) = game_and_text(bytes);
    if let Ok((game, _)) = game.with_fen(&text) {
        exercise(&game);
    }
}

/// Moves with commas between them.
pub fn san(bytes: &[u8]) {
    let (game, text) = game_and_text(bytes);
    let mut game = game.clone();
    for text in text.split(',') {
        if let Ok(chosen) = game.parse_move(text, None) {
            assert!(game.legal_moves(None).contains(&chosen), "{text}");
            let san = game.san(chosen);
            assert_eq!(game.parse_move(&san, None).ok(), Some(chosen), "{san}");
            game.play(chosen);
        }
    }
}

pub fn epd(bytes: &[u8]) {
    let (game, text) = game_and_text(bytes);
    let suite = Suite::read(&text, game, 5);
    assert!(!suite.cases.is_empty() || !suite.errors.is_empty());
    assert!(suite.cases.iter().all(|case| game.with_fen(&case.fen).is_ok()));
}

/// No fuzzer finds a checksum, so the bytes are also tried with theirs added, and as a network's weights.
pub fn network(bytes: &[u8]) {
    let (chess, sealed) = (&GAMES[0], [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat());
    let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).cycle();
    let rows = 0..Layout::new(chess.variant(), chess.symmetry()).rows();
    let rows = rows.map(|_| Lanes(std::array::from_fn(|_| weights.next().unwrap_or_default())));
    let network = Parameters { symmetry: chess.symmetry(), rows: rows.collect() };
    let whole = EvalFile::bytes(chess.variant(), &chess.weights(), Some(&network));
    for bytes in [bytes, &sealed, &whole] {
        match EvalFile::parse(bytes, "fuzz").and_then(|file| chess.judged_by(&file.into())) {
            Ok(judged) => exercise(&judged),
            Err(why) => assert!(bytes != whole, "{why}"),
        }
    }
}

pub fn games(bytes: &[u8]) {
    crate::train::read_as_games(bytes, &GAMES[0]);
}
