//! Notation in games with drops, turned pieces, counted checks, shuffled arrays and other goals.

use jiff::civil::Date;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::game::{Game, Move};
use crate::notation::GameRecord;
use crate::notation::epd::EpdRecord;
use crate::notation::pgn::{MoveForm, read_movetext, variant};
use crate::notation::xboard::XBoardSpelling;

const SHOGI: &str = "4k4/9/9/2S1+P1G2/9/9/9/9/4K4[P] w - - 0 1";

fn at(name: &str, fen: &str) -> Game {
    Game::load(name).unwrap().with_fen(fen).unwrap_or_else(|why| panic!("{fen}: {why}")).0
}

#[test]
fn fens_are_read_as_each_program_writes_them() {
    let house = "4k3/8/8/8/8/8/8/Q~3K3[Nqp] w - - 0 1";
    let checks = "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 4 9";
    let shuffled = "1r2k1r1/8/8/8/8/8/8/RR2K1R1 w GBgb - 0 1";
    for (name, given, expected) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/pNq w - - 0 1", house),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3/ w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[-] w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("3check", checks, checks),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 4 9 +1+0", checks),
        ("shogi", "4k4/9/9/2S1+P1G2/9/9/9/9/4K4[P] w - 1", SHOGI),
        ("shogi", "4k4/9/9/2S1+P1G2/9/9/9/9/4K4[P] w 0 1", SHOGI),
        ("fischerandom", "1r2k1r1/8/8/8/8/8/8/RR2K1R1 w KBkq - 0 1", shuffled),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4 w", "3k5/9/9/9/9/9/9/9/9/1NB1K4 w - - 0 1"),
    ] {
        assert_eq!(at(name, given).fen(), expected);
    }
    for (name, fen, cause) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/+R3K3 w", "'R' does not turn over"),
        ("chess", checks, "counts checks"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 3+300 0 1", "check counters"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3/X w", "'X' in hand"),
    ] {
        let error = Game::load(name).unwrap().with_fen(fen).err().unwrap().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
    let record = EpdRecord::read("4k3/8/8/8/8/8/8/R3K3 w - - 2+3 bm Ra8+; hmvc 4; fmvn 9;");
    assert_eq!(record.position(&Game::load("3check").unwrap()).unwrap().0.fen(), checks);
}

#[test]
fn moves_have_one_spelling_and_are_read_in_many() {
    let house = "4k3/8/8/8/8/8/8/4K3[NP] w - - 0 1";
    let shuffled = "4k3/8/8/8/8/8/8/1R4KR w HB - 0 1";
    let kyoto = "4k/5/5/5/K3+S[P] w - - 0 1";
    for (name, fen, texts, coordinates, san) in [
        ("crazyhouse", house, "@e4 P@e4 p@e4 P*e4", "P@e4", "P@e4"),
        ("crazyhouse", house, "N@f6+ n@f6", "N@f6", "N@f6+"),
        ("shogi", SHOGI, "c6c7+ Sc7=G Sc7+ Sc6-c7=+", "c6c7+", "Sc7=G"),
        ("shogi", SHOGI, "c6c7 c6c7= Sc7 Sc7=", "c6c7", "Sc7"),
        ("shogi", SHOGI, "+Pf7 Gef7 e6f7", "e6f7", "Gef7"),
        ("shogi", SHOGI, "Gf7 Ggf7", "g6f7", "Ggf7"),
        ("kyotoshogi", kyoto, "+P@c3 R@c3", "+P@c3", "+P@c3"),
        ("kyotoshogi", kyoto, "e1d2- e1d2 Bd2=S", "e1d2-", "Bd2=S"),
        ("fischerandom", shuffled, "g1h1 O-O", "g1h1", "O-O"),
        ("fischerandom", shuffled, "g1b1 g1c1 O-O-O", "g1b1", "O-O-O"),
        ("xiangqi", "3k5/9/9/9/9/9/P8/9/9/1N2K4 w", "Hc3 Nc3", "b1c3", "Hc3"),
        ("xiangqi", "3k5/9/9/9/9/9/P8/9/9/1N2K4 w", "a5 Pa5", "a4a5", "Pa5"),
    ] {
        let mut game = at(name, fen);
        for text in texts.split(' ') {
            let mv = game.parse_move(text, None).unwrap_or_else(|why| panic!("{why}"));
            assert_eq!([game.coordinates(mv), game.san(mv)], [coordinates, san], "{text}");
        }
    }
}

#[test]
fn a_refusal_names_the_rule() {
    let shogi = "k8/9/1G7/9/9/9/4P4/9/1R2K4[PN] w - - 0 1";
    for (name, fen, text, cause) in [
        ("chess", "4k3/8/8/8/8/8/8/4K3 w", "N@e4", "no drops"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "N@e4", "no knight in hand"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "P@a8", "may be dropped on a8"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "P@e1", "e1 is not empty"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[P] w", "P@e4", "king in check"),
        ("shogi", shogi, "P@e5", "on the e-file"),
        ("shogi", "kn7/9/1G7/9/9/9/9/9/4K4[P] w", "P@a9", "is not empty"),
        ("shogi", "kl7/9/1G7/9/9/9/9/9/4K4[P] w", "P@a8", "with mate"),
        ("antichess", "8/8/8/3p4/4P3/8/8/8 w", "e5", "and so must"),
        ("atomic", "4k3/8/8/8/8/8/3p4/3QK3 w", "Qxd2", "blow up"),
        ("racingkings", "8/8/8/8/8/8/k7/6RK w", "Rg2", "giving check"),
        ("kingofthehill", "4k3/8/8/8/4K3/8/8/8 b", "Kd8", "over: White wins"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w", "Kd1", "facing"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/5K3 w", "Kg1", "outside its region"),
    ] {
        let error = at(name, fen).parse_move(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{name}: {error}");
    }
}

#[test]
fn random_games_come_back_from_every_notation() {
    let names = "crazyhouse minishogi kyotoshogi shogi xiangqi fischerandom caparandom atomic \
                 antichess 3check spartan grand horde pocketknight";
    for name in names.split_whitespace() {
        let game = random_game(Game::load(name).unwrap(), 100, |game, mv| {
            let spelling = XBoardSpelling::of(game.rules());
            assert_eq!(spelling.read_move(game, &spelling.write_move(game, mv), None), Ok(mv));
        });
        assert_comes_back(&game, MoveForm::San);
        assert_comes_back(&game, MoveForm::XBoard);
    }
}

/// Each move must be read back from both its spellings, and each position from its FEN.
pub fn random_game(start: Game, plies: usize, mut check: impl FnMut(&mut Game, Move)) -> Game {
    let rng = &mut SmallRng::seed_from_u64(1);
    let mut game = start.shuffled(rng);
    for _ in 0..plies {
        let Some(&mv) = game.legal_moves(None).choose(rng) else { break };
        assert_is_read_back(&mut game, mv);
        check(&mut game, mv);
        game.play(mv);
        let (again, warnings) = game.with_fen(&game.fen()).unwrap();
        assert_eq!((again.fen(), warnings.len()), (game.fen(), 0));
    }
    game
}

pub fn assert_is_read_back(game: &mut Game, mv: Move) {
    for text in [game.coordinates(mv), game.san(mv)] {
        assert_eq!(game.parse_move(&text, None), Ok(mv), "{text}: {}", game.fen());
    }
}

pub fn assert_comes_back(game: &Game, form: MoveForm) {
    let text = GameRecord::of(game).to_pgn(form, Date::constant(2000, 1, 1));
    let read = read_movetext(&text, &game.restarted());
    let (record, warnings) = read.unwrap_or_else(|why| panic!("{why}\n{text}"));
    assert_eq!((record.game().fen(), warnings.len()), (game.fen(), 0), "{text}");
}

#[test]
fn a_plus_in_a_shogi_game_is_a_check_or_a_promotion() {
    let game = at("shogi", "4k4/9/9/2S2S3/9/9/9/9/4K4[] w");
    for (moves, board) in [
        ("1. Sc7+ Kf9 2. +Sc8", "5k3/2+S6/9/5S3"),
        ("1. Se7 Kd9 2. Se8+", "3k5/4S4/9/2S6"),
        ("1. Se7 Kd9 2. Se8=G+", "3k5/4+S4/9/2S6"),
        ("1. f6e7 Kd9 2. e7e8+", "3k5/4+S4/9/2S6"),
    ] {
        let fen = read_movetext(moves, &game).unwrap().0.game().fen();
        assert!(fen.starts_with(board), "{moves}: {fen}");
    }
}

#[test]
fn games_go_by_the_names_of_other_programs() {
    for (tag, name) in [
        ("Chess960", "fischerandom"),
        ("Three-check", "3check"),
        ("King of the Hill", "kingofthehill"),
        ("Racing Kings", "racingkings"),
        ("From Position", "chess"),
        ("Seirawan960", "seirawan"),
        ("Capablanca960", "caparandom"),
    ] {
        assert!(variant::is_name(tag, name) && !variant::is_name(tag, "crazyhouse"), "{tag}");
    }
}
