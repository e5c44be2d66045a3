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
use crate::engine::Engine;
use crate::eval::network::{I16x16, Layout, NetworkWeights};
use crate::eval::{EvalFile, Evaluator};
use crate::game::{Game, Roll};
use crate::notation::pgn::{self, MoveForm};
use crate::notation::xboard::setup::XBoardSetup;
use crate::render::{Sheet, svg, terminal};
use crate::rules::Rules;
use crate::search::Limits;
use crate::text::decode;
use crate::variant::IniFile;

/// Between them they have every width of board, holes, dice, baring, a king's leap, pieces in hand,
/// and each family of rules.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let built_in = ["chess", "jamal", "camelopard", "oblong", "oblong-dice"];
    let stocked = define("parent=capablanca\npromoZone=3\npromoChoice=!P*Q*R*N\nholdingsType=1\n");
    let families = [
        "crazyhouse",
        "minishogi",
        "kyotoshogi",
        "xiangqi",
        "atomic",
        "antichess",
        "horde",
        "3check",
        "racingkings",
        "fischerandom",
        "spartan",
    ];
    let load = |name| Game::load(name).unwrap();
    built_in.map(load).into_iter().chain([stocked.unwrap()]).chain(families.map(load)).collect()
});

fn define(text: &str) -> Option<Game> {
    Game::new(Rules::parse(text, "fuzz", "fuzz").ok()?).ok()
}

/// The first byte picks a game, and the rest is text.
fn game_and_text(bytes: &[u8]) -> (&'static Game, String) {
    let (&choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    (&GAMES[usize::from(choice.wrapping_sub(b'0')) % GAMES.len()], decode(rest))
}

/// Searches and plays a few moves, each of which must be read back as it was written.
fn exercise(game: &Game) {
    exercise_with(game, None);
}

fn exercise_with(game: &Game, file: Option<EvalFile>) {
    thread_local!(static ENGINE: std::cell::RefCell<Engine> = Default::default());
    let (mut game, roll) = (game.clone(), Roll::parse("4", game.rules()).ok());
    let limits = Limits { nodes: Some(100), roll, ..Limits::default() };
    ENGINE.with_borrow_mut(|engine| {
        engine.settings.hash_mb = 1;
        engine.use_eval_file(file.map(Into::into));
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
            let Some(mv) = engine.think(&game, &limits).best_move() else { return };
            for text in [game.san(mv), game.coordinates(mv)] {
                assert_eq!(game.parse_move(&text, roll).ok(), Some(mv), "{fen}: {text}");
            }
            game.play(mv);
        }
    });
}

pub fn xbetza(bytes: &[u8]) {
    let text = decode(bytes).replace(['\n', ':', ' '], "");
    diagram(format!("parent=losalamos\nknight:N:{text}::b1,e1\n").as_bytes());
}

pub fn diagram(bytes: &[u8]) {
    define(&decode(bytes)).iter().for_each(show_and_exercise);
}

/// The last sections, which may inherit from all the others.
pub fn ini(bytes: &[u8]) {
    let text = decode(bytes);
    let Ok(file) = IniFile::read(&text, "fuzz") else { return };
    for index in (0..file.names().len()).rev().take(2) {
        match file.rules(index).and_then(Game::new) {
            Ok(game) => show_and_exercise(&game),
            Err(refusal) => assert!(refusal.to_string().lines().count() > 1),
        }
    }
}

fn show_and_exercise(game: &Game) {
    let sheet = Sheet::new(game, &Evaluator::built_in(game, true));
    assert!(
        !terminal::sheet(&sheet).is_empty() && svg::sheet(&sheet).trim_end().ends_with("</svg>")
    );
    assert!(
        XBoardSetup::new(game.rules()).lines(game, true).iter().all(|line| !line.contains('\n'))
    );
    exercise(game);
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
        if let Ok(mv) = game.parse_move(text, None) {
            assert!(game.legal_moves(None).contains(&mv), "{text}");
            let san = game.san(mv);
            assert_eq!(game.parse_move(&san, None).ok(), Some(mv), "{san}");
            game.play(mv);
        }
    }
}

pub fn epd(bytes: &[u8]) {
    let (game, text) = game_and_text(bytes);
    let suite = Suite::read(&text, game, 5);
    assert_eq!(suite.cases.len() + suite.bad_lines, crate::notation::epd::entries(&text).count());
    assert!(suite.cases.iter().all(|case| game.with_fen(&case.fen).is_ok()));
}

/// Each game is the same alone as in its file, and the same again once it has been written.
pub fn pgn(bytes: &[u8]) {
    let (game, text) = game_and_text(bytes);
    for written in pgn::games(&text) {
        let Ok((record, _)) = written.resolve(game) else { continue };
        let forms = [MoveForm::San, MoveForm::XBoard];
        let saved = forms.map(|form| record.to_pgn(form, Default::default()));
        for text in saved.iter().map(String::as_str).chain([&text[written.range]]) {
            let read = pgn::games(text).next().unwrap().resolve(game);
            let again = read.unwrap_or_else(|why| panic!("{text}: {why}")).0;
            assert_eq!(again.game().moves_made(), record.game().moves_made(), "{text}");
            assert_eq!((again.start.fen(), again.result), (record.start.fen(), record.result));
        }
    }
}

/// No fuzzer finds a checksum, so the bytes are also tried with theirs added, and as a network's weights.
pub fn network(bytes: &[u8]) {
    let (chess, sealed) = (&GAMES[0], [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat());
    let evaluator = Evaluator::built_in(chess, true);
    let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).cycle();
    let rows = 0..Layout::new(chess.rules(), evaluator.symmetry()).rows();
    let rows = rows.map(|_| I16x16(std::array::from_fn(|_| weights.next().unwrap_or_default())));
    let network = NetworkWeights { symmetry: evaluator.symmetry(), rows: rows.collect() };
    let whole = EvalFile::bytes(chess.rules(), evaluator.weights(), Some(&network));
    for bytes in [bytes, &sealed, &whole] {
        match EvalFile::parse(bytes, "fuzz")
            .and_then(|file| Evaluator::from_file(chess, &file, true).map(|_| file))
        {
            Ok(file) => exercise_with(chess, Some(file)),
            Err(why) => assert!(bytes != whole, "{why}"),
        }
    }
}

pub fn games(bytes: &[u8]) {
    crate::train::read_as_games(bytes, &GAMES[0]);
}
