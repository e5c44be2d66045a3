use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{DiceModel, Model, Scratch};
use crate::board::{Bitboard, KindSet, U256};
use crate::game::tests::{play_randomly, position};
use crate::game::{Position, Stage};

fn colours_swapped<B: Bitboard>(position: &Position<B>) -> Position<B> {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let swap = |c: char| {
        if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }
    };
    let board: String =
        fields[0].rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap).collect();
    let side = if fields[1] == "w" { "b" } else { "w" };
    Position::from_fen(position.tables().clone(), &format!("{board} {side}")).unwrap().0
}

fn has_no_colour_bias<B: Bitboard>(game: &str) {
    let (mut rng, start) = (SmallRng::seed_from_u64(3), position::<B>(game, None));
    let (model, mut scratch) = (Model::new(start.tables().clone()), Scratch::default());
    let dice = DiceModel::new(&model);
    for _ in 0..6 {
        let mut position = start.clone();
        for _ in 0..300 {
            if !play_randomly(&mut position, &mut rng) || position.outcome().is_some() {
                break;
            }
            let (mirror, fen) = (colours_swapped(&position), position.fen());
            assert_eq!(
                model.score(&position, &mut scratch),
                model.score(&mirror, &mut scratch),
                "{fen}"
            );
            assert!((dice.evaluate(&position) - dice.evaluate(&mirror)).abs() <= 1, "{fen}");
        }
    }
}

#[test]
fn a_position_and_its_mirror_are_worth_the_same() {
    ["chess", "oblong", "oblong-dice"].into_iter().for_each(has_no_colour_bias::<u64>);
    ["modern-kamil", "jamal"].into_iter().for_each(has_no_colour_bias::<u128>);
    has_no_colour_bias::<U256>("camelopard");
}

#[test]
fn values_derived_from_the_moves_are_near_the_known_ones() {
    let game = "parent=capablanca\ncamel:L:C::\nferz:F:F::\nalfil:E:A::\ncannon:O:mRcpR::\n";
    let start = position::<u128>(game, None);
    let model = Model::new(start.tables().clone());
    let value = |letter| model.value(start.variant().kind_of(letter).unwrap());
    let by_worth = ['P', 'F', 'L', 'N', 'R', 'A', 'Q'].map(value);
    assert!(by_worth.is_sorted(), "{by_worth:?}");
    assert!(value('E') < value('F') && value('O') < value('R'));
    assert!(
        (80..130).contains(&value('P'))
            && (270..400).contains(&value('N'))
            && (850..1250).contains(&value('Q'))
    );
}

#[test]
fn the_terms_add_up_to_the_evaluation() {
    let fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq";
    let kiwipete = position::<u64>("chess", Some(fen));
    let terms = Model::new(kiwipete.tables().clone()).explain(&kiwipete);
    assert!(terms.last().unwrap().score.abs() < 15, "only rounding is left unexplained");
    assert!(terms.iter().filter(|term| term.score != 0).count() > 8);
}

/// This also pins the fingerprints, which users' files hold.
#[test]
fn tuned_weights_are_found_by_the_rules() {
    let is_tuned = |game| {
        let model = Model::tuned(position::<U256>(game, None).tables().clone());
        *model.weights() != model.derived_weights()
    };
    let renamed = "parent=jamal\ntitle=Citadels\n";
    assert!(
        ["modern-kamil", "jamal", "camelopard", "oblong", "oblong-4", renamed]
            .into_iter()
            .all(is_tuned)
    );
    assert!(!["parent=jamal\nstalemate=draw\n", "oblong-dice"].into_iter().any(is_tuned));
}

#[test]
fn idle_pieces_have_no_captures_or_promotions() {
    let odd = "parent=chess\nmaxPromote=2\nrook:R:mRcpR::a1,h1\nknight:N:NicD::b1,g1\nbishop:B:mBcR::c1,f1\n";
    let mut rng = SmallRng::seed_from_u64(4);
    for game in ["camelopard", "jamal", odd] {
        let mut position = position::<U256>(game, None);
        let (model, mut scratch, mut skipped) =
            (Model::new(position.tables().clone()), Scratch::default(), 0);
        while position.outcome().is_none() && play_randomly(&mut position, &mut rng) {
            let (idle, mut all, mut fewer) =
                (model.judge_terms(&position, &mut scratch).idle, Vec::new(), Vec::new());
            position.list(Stage::Noisy, KindSet::ALL, &mut all);
            position.list_without(Stage::Noisy, KindSet::ALL, idle, &mut fewer);
            assert_eq!(fewer, all, "{}", position.fen());
            skipped += idle.count();
        }
        assert!(skipped > 0, "{game}");
    }
}
