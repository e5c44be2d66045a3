use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::{I16x16, Layout, NetworkWeights, Symmetry};
use crate::board::{Bitboard, U256};
use crate::eval::{EvalCache, EvalFile, Model};
use crate::game::tests::{play_randomly, position, random_definition};
use crate::game::{Move, Position, Tables};
use crate::rules::Rules;

/// A file whose network has arbitrary weights, which depend on nothing but their place.
fn arbitrary_file<B: Bitboard>(tables: &Arc<Tables<B>>) -> Vec<u8> {
    altered_file(tables, |_, _| ())
}

/// The same, after a change to the rows.
fn altered_file<B: Bitboard>(
    tables: &Arc<Tables<B>>,
    alter: impl Fn(&Layout, &mut [I16x16]),
) -> Vec<u8> {
    let symmetry = Symmetry::of(tables);
    let weight =
        |place: usize| (crc32fast::hash(&(place as u32).to_le_bytes()) % 1201) as i16 - 500;
    let row = |row: usize| I16x16(std::array::from_fn(|lane| weight(16 * row + lane)));
    let layout = Layout::new(&tables.rules, symmetry);
    let mut rows: Vec<I16x16> = (0..layout.rows()).map(row).collect();
    alter(&layout, &mut rows);
    let weights = Model::tuned(tables.clone()).derived_weights();
    EvalFile::bytes(&tables.rules, &weights, Some(&NetworkWeights { symmetry, rows }))
}

fn model<B: Bitboard>(position: &Position<B>, file: &[u8]) -> Result<Model<B>, String> {
    let read = EvalFile::parse(file, "test.net");
    read.and_then(|file| Model::from_file(position.tables().clone(), &file))
        .map_err(|why| why.to_string())
}

fn correction<B: Bitboard>(position: &Position<B>, file: &[u8]) -> i32 {
    let terms = model(position, file).unwrap().explain(position);
    let network = terms.last().filter(|term| term.name == "network");
    network.unwrap().score * position.side_to_move().sign()
}

/// Wanders up and down a line as a search does, evaluating only now and then.
/// Returns the special moves that it made.
fn wander<B: Bitboard>(mut position: Position<B>, steps: usize, rng: &mut SmallRng) -> Vec<Move> {
    let model = model(&position, &arbitrary_file(position.tables())).unwrap();
    let (mut followed, mut fresh) = (EvalCache::default(), EvalCache::default());
    let (mut ply, mut special) = (0, Vec::new());
    followed.begin(&model, &position);
    for _ in 0..steps {
        let mut after = position.clone();
        if rng.random_bool(0.7) && play_randomly(&mut after, rng) && after.outcome().is_none() {
            let mv = after.moves_made().next_back().unwrap();
            followed.push(&model, &position, ply, mv);
            special.extend(Some(mv).filter(|mv| !mv.is_plain()));
            (position, ply) = (after, ply + 1);
        } else if rng.random_bool(0.1) && !position.in_check() {
            followed.push(&model, &position, ply, Move::PASS);
            position.make_null();
            ply += 1;
        } else if position.unmake().is_some() {
            ply -= 1;
        }
        if rng.random_bool(0.4) {
            let incremental = model.evaluate(&position, &mut followed, ply).score;
            assert_eq!(incremental, model.score(&position, &mut fresh), "{}", position.fen());
        }
    }
    special
}

#[test]
fn incremental_and_full_evaluation_agree() {
    let mut rng = SmallRng::seed_from_u64(7);
    let castlers = Some("r3k2r/1P1p1p1p/8/2P1P1P1/1p1p1p2/8/P1P1P1p1/R3K2R w KQkq");
    let special: Vec<Move> =
        (0..20).flat_map(|_| wander(position::<u64>("chess", castlers), 60, &mut rng)).collect();
    assert!(special.iter().any(|mv| mv.is_castling()));
    assert!(special.iter().any(|mv| mv.is_en_passant()));
    assert!(special.iter().any(|mv| mv.promotion().is_some()));
    wander(position::<u64>("oblong", None), 1500, &mut rng);
    wander(position::<u128>("jamal", None), 1500, &mut rng);
    wander(position::<U256>("camelopard", None), 1500, &mut rng);
    for game in ["crazyhouse", "kyotoshogi", "atomic", "3check", "fischerandom", "antichess"] {
        let special = wander(position::<u64>(game, None), 600, &mut rng);
        assert!(special.iter().any(|mv| mv.dropped().is_some()) || game != "crazyhouse");
    }
    let mut played = 0;
    while played < 15 {
        let rules = Rules::parse(&random_definition::write(&mut rng), "test", "test");
        let tables = rules.ok().and_then(|rules| Tables::<U256>::new(rules.into()).ok());
        let start = tables.map(Arc::new).map(|tables| {
            Position::from_setup(tables.clone(), &tables.rules.start).map(|(start, _)| start)
        });
        if let Some(Ok(start)) = start {
            wander(start, 300, &mut rng);
            played += 1;
        }
    }
}

#[test]
fn incremental_and_full_evaluation_agree_with_walls_gates_and_side_moves() {
    let mut rng = SmallRng::seed_from_u64(8);
    let files =
        ["lion", "borrowers", "morphs"].map(|name| format!("engine-tests/games/{name}.txt"));
    let built_in = ["duck", "petrified", "seirawan", "sittuyin", "janggi"];
    for game in built_in.into_iter().chain(files.iter().map(String::as_str)) {
        let special = wander(position::<u128>(game, None), 400, &mut rng);
        let must_extend = ["duck", "seirawan", &files[0], &files[1]].contains(&game);
        assert!(special.iter().any(|mv| mv.is_extended()) || !must_extend, "{game}");
    }
}

#[test]
fn a_network_serves_any_array_and_any_order_of_lines() {
    let fen = Some("2a1k3/1p3c2/8/3P4/8/1A6/5PC1/1K6 b");
    let one = position::<u64>("parent=chess\na:A:BN::b3\nc:C:RN::c3\n", fen);
    let other = position::<u64>("parent=chess\nc:C:RN::a3\na:A:BN::h3\n", fen);
    let file = arbitrary_file(one.tables());
    assert_ne!(correction(&one, &file), 0);
    assert_eq!(correction(&one, &file), correction(&other, &file));
}

#[test]
fn a_network_sees_the_hands_the_checks_left_and_turned_pieces() {
    for (game, fens) in [
        (
            "crazyhouse",
            ["[] w", "[N] w", "[n] w", "[NN] w"].map(|s| format!("k7/p7/8/8/8/8/8/K7{s}")),
        ),
        (
            "3check",
            ["3+3", "2+3", "3+2", "1+3"].map(|s| format!("k7/p7/8/8/8/8/8/K7 w - - {s} 0 1")),
        ),
        ("minishogi", ["G", "+P", "+S", "S"].map(|s| format!("k4/5/2{s}2/5/K4[] w"))),
    ] {
        let positions = fens.map(|fen| position::<u64>(game, Some(&fen)));
        // The terms and the phase must not tell the positions apart for it, nor rounding hide a change.
        let file = altered_file(positions[0].tables(), |layout, rows| {
            for heads in rows[layout.first_output_row()..].as_chunks_mut().0 {
                let loud = I16x16(heads[0].0.map(|weight| 32 * weight));
                *heads = [loud, loud, I16x16::default()];
            }
        });
        assert_eq!(file[16], 2, "the version");
        let corrections = positions.each_ref().map(|position| correction(position, &file));
        assert_eq!(
            std::collections::HashSet::from(corrections).len(),
            4,
            "{game}: {corrections:?}"
        );
    }
}

#[test]
fn a_turned_board_is_worth_the_same() {
    let lopsided = "parent=chess\nknight:N:lhN::b1,g1\n";
    let fen = "1k6/1p3n2/8/3P4/8/1N6/5PR1/4K3 b";
    for (game, image) in [
        ("chess", "6k1/2n3p1/8/4P3/8/6N1/1RP5/3K4 b"),
        ("chess", "4k3/5pr1/1n6/8/3p4/8/1P3N2/1K6 w"),
        (lopsided, "3k4/1rp5/6n1/8/4p3/8/2N3P1/6K1 w"),
    ] {
        let [one, other] = [fen, image].map(|fen| position::<u64>(game, Some(fen)));
        let file = arbitrary_file(one.tables());
        assert_eq!(correction(&one, &file), correction(&other, &file), "{image}");
    }
}

/// Users' files mean what they do by the order of the rows.
#[test]
fn the_rows_keep_their_meaning() {
    let fen = "k11/12/2s9/12/12/5p6/4PT6/12/12/9G2/12/H10K w";
    let camelopard = position::<U256>("camelopard", Some(fen));
    let mut file = EvalFile::parse(&arbitrary_file(camelopard.tables()), "test").unwrap();
    let network = super::Network::new(camelopard.rules(), &file.network.take().unwrap()).unwrap();
    let mut sums = super::Accumulators::default();
    sums.begin(&network, &camelopard);
    let corrections = [(0, 0), (0, 128), (900, 64)]
        .map(|(terms, phase)| sums.correction(&network, 0, &camelopard, terms, phase));
    assert_eq!(corrections, [23, 39, 36]);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_the_reason() {
    let oblong = position::<u64>("oblong", None);
    let file = arbitrary_file(oblong.tables());
    let refusal = |bytes: &[u8]| model(&oblong, bytes).err().expect("it is refused");
    for place in (0..40).chain((40..file.len()).step_by(997)).chain(file.len() - 5..file.len()) {
        let mut changed = file.clone();
        changed[place] ^= 1;
        let (cut, changed) = (refusal(&file[..place]), refusal(&changed));
        match place {
            0..16 => assert!(changed.contains("not a weights file or a network"), "{changed}"),
            16..18 => assert!(changed.contains("format version"), "{changed}"),
            _ => assert!(cut.contains("checksum") && changed.contains("checksum"), "{changed}"),
        }
    }
    let resealed = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    assert!(refusal(&resealed(&file[..file.len() - 36])).contains("wrong size"));
    assert!(refusal(&resealed(&file[..file.len() - 5])).contains("do not fit"));
    let foreign = model(&position::<u64>("chess", None), &file).err().unwrap();
    assert!(foreign.contains("another game: it was made for oblong"), "{foreign}");
}
