//! Holds alpha-beta against exhaustive search, and against positions with known answers.

mod families;
mod rare_rules;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{Limits, Report, Score, SearchMemory, SearchRequest, Settings, Signals};
use crate::board::{Bitboard, U256};
use crate::eval::Model;
use crate::game::tests::{play_randomly, position};
use crate::game::{Ending, Position};

pub fn search<B: Bitboard>(position: &Position<B>, model: &Model<B>, limits: &Limits) -> Report {
    search_with(position, model, limits, &mut SearchMemory::default())
}

fn search_with<B: Bitboard>(
    position: &Position<B>,
    model: &Model<B>,
    limits: &Limits,
    memory: &mut SearchMemory,
) -> Report {
    let (settings, signals) =
        (&Settings { hash_mb: 4, ..Settings::default() }, &Signals::new(&Limits::default()));
    assert!(memory.prepare(&position.tables().rules, settings).is_empty());
    super::run(
        &SearchRequest { position, model, limits, settings, signals, seed: 0 },
        memory,
        &mut |_| {},
    )
}

fn depth(plies: u32) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

/// The best move in coordinates and its score, after some moves.
fn answer(game: &str, fen: &str, moves: &str) -> (String, Score) {
    let mut position = position::<U256>(game, Some(fen));
    moves
        .split_whitespace()
        .for_each(|text| position.make(position.parse_move(text, None).unwrap()));
    let report = search(&position, &Model::new(position.tables().clone()), &depth(8));
    (position.coordinates(report.lines[0].moves[0]), report.lines[0].score)
}

/// Whether `winner`, 1 for the side to move and -1 for the other, wins within some plies.
fn is_forced<B: Bitboard>(position: &mut Position<B>, winner: i32, plies: u32) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome
            .winner
            .is_some_and(|color| color.sign() * position.side_to_move().sign() == winner);
    }
    let moves = position.legal_moves();
    let leads_there = |mv| {
        position.make(mv);
        let is_forced = is_forced(position, -winner, plies - 1);
        position.unmake();
        is_forced
    };
    plies > 0
        && if winner == 1 {
            moves.into_iter().any(leads_there)
        } else {
            moves.into_iter().all(leads_there)
        }
}

/// Looks at the last positions of random games, where short wins are common.
fn finds_every_short_win<B: Bitboard>(game: &str) {
    let (start, mut rng) = (position::<B>(game, None), SmallRng::seed_from_u64(11));
    let (model, mut wins) = (Model::new(start.tables().clone()), 0);
    for _ in 0..25 {
        let mut position = start.clone();
        while position.outcome().is_none() && play_randomly(&mut position, &mut rng) {}
        for _ in 0..3 {
            position.unmake();
            let shortest = (1..=2).find(|&moves| is_forced(&mut position, 1, 2 * moves - 1));
            for limits in [Limits { mate: Some(2), ..Limits::default() }, depth(3)] {
                let score = search(&position, &model, &limits).lines[0].score;
                let found = (1..=2).find(|&moves| score == Score::Mate(moves as i32));
                assert_eq!(found, shortest, "{game} {}", position.fen());
            }
            wins += u32::from(shortest.is_some());
        }
    }
    assert!(wins > 0, "{game}");
}

#[test]
fn short_wins_are_those_of_exhaustive_search() {
    ["chess", "oblong", "shatranj"].into_iter().for_each(finds_every_short_win::<u64>);
    ["jamal", "modern-kamil"].into_iter().for_each(finds_every_short_win::<u128>);
}

#[test]
fn pruning_hides_no_short_mate() {
    assert_eq!(answer("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", ""), ("a1a6".into(), Score::Mate(2)));
    assert_eq!(answer("chess", "4r2k/6pp/7N/8/8/1Q6/8/1K6 w", ""), ("b3g8".into(), Score::Mate(2)));
}

#[test]
fn the_smallest_limit_still_gives_a_searched_move() {
    let position = position::<u64>("chess", Some("6k1/5ppp/8/8/8/8/8/R5K1 w"));
    let limits = Limits { nodes: Some(1), ..Limits::default() };
    let report = search(&position, &Model::new(position.tables().clone()), &limits);
    assert_eq!((report.depth, report.lines[0].score), (1, Score::Mate(1)));
}

#[test]
fn stalemate_is_what_the_rules_make_it() {
    let jamal = "k********1/*8*/*8*/*2K5*/*8*/*8*/*8*/*8*/*8*/1********1 w";
    assert_eq!(answer("jamal", jamal, ""), ("d7c8".into(), Score::Mate(1)));
    // Black gives its rook away, since taking it stalemates.
    assert_eq!(
        answer("chess", "7k/5Q2/8/8/8/8/r7/6BK b", ""),
        ("a2h2".into(), Score::Centipawns(0))
    );
}

#[test]
fn baring_wins_unless_the_king_bares_back() {
    let fen = |top: &str| format!("{top}/4/4/4/4/4/4/4/4/4/4/4/4/4/4/RK2 w");
    assert_eq!(answer("oblong", &fen("n2k"), ""), ("a1a16".into(), Score::Mate(1)));
    assert_ne!(answer("oblong", &fen("nk2"), "").0, "a1a16");
    let (_, score) = answer("oblong", &fen("nk2"), "a1a16");
    assert_eq!(score, Score::Centipawns(0));
}

#[test]
fn draws_are_sought_by_the_loser_and_mate_comes_before_the_move_count() {
    let shuffle = "Kg8 Nf3 Kh7 Ng1 Kg8 Nf3 Kh7 Ng1";
    assert_eq!(
        answer("chess", "7k/8/8/8/8/8/1Q6/K5N1 b", shuffle),
        ("h7g8".into(), Score::Centipawns(0))
    );
    assert_eq!(answer("chess", "6k1/8/6K1/8/8/8/8/R7 w - - 99 80", "").1, Score::Mate(1));
    assert_eq!(answer("chess", "8/6k1/8/6K1/8/8/8/R7 w - - 99 80", "").1, Score::Centipawns(0));
}

#[test]
fn a_lone_king_is_mated_inside_the_move_count() {
    let mut position = position::<u128>("modern-kamil", Some("10/10/10/10/5k4/10/10/10/10/KR8 w"));
    let (model, mut memory) = (Model::new(position.tables().clone()), SearchMemory::default());
    while position.outcome().is_none() {
        let report = search_with(
            &position,
            &model,
            &Limits { nodes: Some(60_000), ..Limits::default() },
            &mut memory,
        );
        position.make(report.best_move().unwrap());
    }
    assert_eq!(position.outcome().unwrap().ending, Ending::Checkmate);
}

#[test]
fn every_line_is_legal_in_a_position_with_hundreds_of_moves() {
    let rows = "1S1H1S1H1S1H/12/H1H1H1H1H1H1/12/1S1H1S1H1S1H/12";
    let fen = format!("kh10/hh10/pppppppppppp/pppppppppppp/12/{rows}/K11 w");
    let mut position = position::<U256>("camelopard", Some(&fen));
    assert!(position.legal_moves().len() > 256);
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    let report = search(&position, &Model::new(position.tables().clone()), &limits);
    for &mv in &report.lines[0].moves {
        assert!(position.legal_moves().contains(&mv));
        position.make(mv);
    }
}
