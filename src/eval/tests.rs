use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{DiceModel, EvalCache, Model, WeightsFile};
use crate::board::{Bitboard, KindSet, U256};
use crate::game::tests::{play_randomly, position};
use crate::game::{Position, Stage};

fn colours_swapped<B: Bitboard>(position: &Position<B>) -> Position<B> {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let swap = |c: char| {
        if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }
    };
    let (ranks, hands) = fields[0].split_at(fields[0].find('[').unwrap_or(fields[0].len()));
    let board = ranks.rsplit('/').collect::<Vec<_>>().join("/") + hands;
    let board: String = board.chars().map(swap).collect();
    let side = if fields[1] == "w" { "b" } else { "w" };
    Position::from_fen(position.tables().clone(), &format!("{board} {side}")).unwrap().0
}

fn has_no_colour_bias<B: Bitboard>(game: &str) {
    let (mut rng, start) = (SmallRng::seed_from_u64(3), position::<B>(game, None));
    let (model, mut cache) = (Model::new(start.tables().clone()), EvalCache::default());
    let dice = DiceModel::new(
        start.tables().clone(),
        &std::array::from_fn(|kind| model.value(crate::board::Kind(kind as u8))),
    );
    for _ in 0..6 {
        let mut position = start.clone();
        for _ in 0..300 {
            if !play_randomly(&mut position, &mut rng) || position.outcome().is_some() {
                break;
            }
            let (mirror, fen) = (colours_swapped(&position), position.fen());
            assert_eq!(
                model.score(&position, &mut cache),
                model.score(&mirror, &mut cache),
                "{fen}"
            );
            let bias = dice.evaluate(&position) - dice.evaluate(&mirror);
            assert!(bias.abs() <= 1 || position.rules().royal.is_none(), "{fen}");
        }
    }
}

#[test]
fn a_position_and_its_mirror_are_worth_the_same() {
    ["chess", "oblong", "oblong-dice"].into_iter().for_each(has_no_colour_bias::<u64>);
    ["modern-kamil", "jamal"].into_iter().for_each(has_no_colour_bias::<u128>);
    has_no_colour_bias::<U256>("camelopard");
    let families = ["antichess", "atomic", "kingofthehill", "threekings", "crazyhouse", "xiangqi"];
    families.into_iter().for_each(has_no_colour_bias::<u128>);
}

#[test]
fn values_derived_from_the_moves_are_near_the_known_ones() {
    let game = "parent=capablanca\ncamel:L:C::\nferz:F:F::\nalfil:E:A::\ncannon:O:mRcpR::\n";
    let start = position::<u128>(game, None);
    let model = Model::new(start.tables().clone());
    let value = |letter| model.value(start.rules().kind_of(letter).unwrap());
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
    let terms = Model::tuned(kiwipete.tables().clone()).explain(&kiwipete);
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
fn each_built_in_network_serves_the_game_of_its_name() {
    let folder = std::fs::read_dir("src/eval/network/trained").unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let start = position::<U256>(name, None);
        assert_eq!(super::EvalFile::trained_name(start.rules()), Some(name));
        assert!(Model::new(start.tables().clone()).has_network(), "{name}");
    }
}

#[test]
fn idle_pieces_have_no_captures_or_promotions() {
    let odd = "parent=chess\nmaxPromote=2\nrook:R:mRcpR::a1,h1\nknight:N:NicD::b1,g1\nbishop:B:mBcR::c1,f1\n";
    let mut rng = SmallRng::seed_from_u64(4);
    for game in ["camelopard", "jamal", odd] {
        let mut position = position::<U256>(game, None);
        let (model, mut cache, mut skipped) =
            (Model::new(position.tables().clone()), EvalCache::default(), 0);
        while position.outcome().is_none() && play_randomly(&mut position, &mut rng) {
            let (idle, mut all, mut fewer) =
                (model.evaluate_terms(&position, &mut cache).idle, Vec::new(), Vec::new());
            position.list(Stage::Noisy, KindSet::ALL, &mut all);
            position.list_without(Stage::Noisy, KindSet::ALL, idle, &mut fewer);
            assert_eq!(fewer, all, "{}", position.fen());
            skipped += idle.count();
        }
        assert!(skipped > 0, "{game}");
    }
}

/// For White, with Black to move.
fn score(game: &str, board: &str, rest: &str) -> i32 {
    let position = position::<u128>(game, Some(&format!("{board} b {rest}")));
    -Model::tuned(position.tables().clone()).score(&position, &mut EvalCache::default())
}

#[test]
fn each_family_knows_what_is_good() {
    for (game, better, worse) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N]", "4k3/8/8/8/8/8/8/4K3[P]"),
        ("crazyhouse", "6k1/ppp5/8/8/8/5PPP/PPP5/6K1[Nn]", "6k1/5ppp/8/8/8/5PPP/PPP5/6K1[Nn]"),
        ("antichess", "8/pp6/8/8/8/8/7P/8", "8/p7/8/8/8/8/6PP/8"),
        ("atomic", "4k3/3p3p/8/8/8/8/8/3RK3", "4k3/2p4p/8/8/8/8/8/3RK3"),
        ("kingofthehill", "r3k3/8/8/8/8/4K3/8/7R", "r3k3/8/8/8/8/7K/8/7R"),
        ("racingkings", "8/8/8/7K/8/k7/8/8", "8/8/8/k7/8/7K/8/8"),
        ("xiangqi", "3k5/9/9/9/P8/9/9/9/9/4K4", "3k5/9/9/9/9/P8/9/9/9/4K4"),
        ("xiangqi", "3aka3/9/9/9/9/4C4/9/9/9/3K5", "3aka3/9/9/9/9/2C6/9/9/9/3K5"),
        ("kinglet", "nn6/p7/8/8/8/8/PPP5/N7", "n7/ppp5/8/8/8/8/P7/NN6"),
    ] {
        let (better, worse) = (score(game, better, ""), score(game, worse, ""));
        assert!(better > worse + 20, "{game}: {better} against {worse}");
    }
    let with_checks = |left| score("3check", "r3k3/8/8/8/8/8/8/4K2R", &format!("- - {left} 0 1"));
    assert!(["3+1", "3+2", "3+3", "2+3", "1+3"].map(with_checks).is_sorted_by(|a, b| a + 50 < *b));
}

#[test]
fn a_piece_is_worth_what_its_game_makes_it() {
    let values = |game, letters: &str| -> Vec<i32> {
        let start = position::<u128>(game, None);
        let model = Model::tuned(start.tables().clone());
        let value = |letter| model.values.on_board[start.rules().kind_of(letter).unwrap().index()];
        letters.chars().map(value).collect()
    };
    for game in ["antichess", "losers", "misere"] {
        assert!(values(game, "PNBRQ").iter().all(|&value| value < 0), "{game}");
    }
    for (game, rising) in [("atomic", "KPNRQ"), ("shogi", "KPLSGR"), ("xiangqi", "KPANR")] {
        let values = values(game, rising);
        assert!(values[0] == 0 && values.is_sorted_by(|a, b| a < b), "{game} {values:?}");
    }
}

#[test]
fn weights_are_written_in_the_lowest_version_that_holds_them_and_read_back() {
    for (game, version, row) in [
        ("chess", 1, "tempo"),
        ("antichess", 2, "spare"),
        ("shogi", 2, "material +P"),
        ("3check", 2, "checks-left"),
        ("duck", 2, "material *"),
        ("seirawan", 2, "spare-gates"),
        ("janggi", 2, "points-lead"),
    ] {
        let tables = position::<u128>(game, None).tables().clone();
        let mut weights = Model::tuned(tables.clone()).derived_weights();
        (0..).zip(&mut weights).for_each(|(slot, pair)| *pair = [slot as f32 / 2.0, -1.0]);
        let text = WeightsFile::text(&tables.rules, &weights);
        assert!(text.starts_with(&format!("caravan-weights {version}\n")) && text.contains(row));
        let file = WeightsFile::parse(&text, "test").unwrap();
        let read = Model::weighted(tables.clone(), Some(&file)).unwrap();
        assert_eq!(WeightsFile::text(&tables.rules, read.weights()), text);
    }
}

#[test]
fn walls_count_for_nobody() {
    for (game, board) in [
        ("duck", "r3k3/pp6/8/1*6/8/P7/1P6/3QK3"),
        ("duck", "4k3/8/8/8/3*4/8/8/R3K3"),
        ("petrified", "r3k3/8/2p5/1*1*4/*7/1P6/8/2B1K3"),
        ("petrified", "4k3/8/8/1*6/8/8/8/R3K3"),
    ] {
        let position = position::<u64>(game, Some(&format!("{board} w - - 0 1")));
        let (model, mut cache) = (Model::new(position.tables().clone()), EvalCache::default());
        let mirror = colours_swapped(&position);
        assert_eq!(model.score(&position, &mut cache), model.score(&mirror, &mut cache), "{board}");
        assert_eq!(model.value(position.rules().wall.unwrap()), 0);
    }
}

#[test]
fn what_a_piece_can_do_beyond_moving_adds_to_its_value() {
    let game = "parent=chess\nfiles=12\nranks=12\nlion:L:KNADcaKcabKmabK::a3\nleaper:J:KNAD::b3\n\
        man:M:K::c3\nswapper:S:KudQ::d3\nborrower:X:KxK::e3\nimitator:I:fI::f3\niron:G:K::g3\n\
        iron=G\nmorpher:O:K::h3\nmorph=Q\n";
    let start = position::<U256>(game, None);
    let model = Model::new(start.tables().clone());
    let value = |letter| model.value(start.rules().kind_of(letter).unwrap());

    assert!((145..170).contains(&(100 * value('L') / value('Q'))) && value('J') < value('L'));
    assert!("SXGO".chars().all(|letter| (value('M') + 20..value('Q')).contains(&value(letter))));
    assert!((value('N') / 2..value('Q')).contains(&value('I')));
}

#[test]
fn the_rare_rules_know_what_is_good() {
    let (royals, castle) = ("engine-tests/games/royals.txt", "engine-tests/games/castle.ini");
    let gates = "r3k3/8/8/8/8/8/8/RN2K3[E]";
    let rooks = "r3k3/p7/8/8/8/8/P7/";
    for (game, better, worse, by) in [
        ("seirawan", (gates, "B"), (gates, "-"), 500),
        ("seirawan", (gates, "ABE"), (gates, "B"), 30),
        ("seirawan", ("r3k3/8/8/8/8/2N5/8/RE2K3[]", "-"), (gates, "B"), 30),
        ("placement", ("8/p7/8/8/8/8/P7/8[KQkr]", "-"), ("8/p7/8/8/8/8/P7/8[KRkr]", "-"), 300),
        (royals, (&format!("{rooks}3MK2R"), "-"), (&format!("{rooks}3NK2R"), "-"), 100),
        (castle, (&format!("{rooks}R3KN2"), "Qq"), (&format!("{rooks}RN2K3"), "Qq"), 200),
    ] {
        let [better, worse] = [better, worse].map(|(board, rights)| score(game, board, rights));
        assert!(better > worse + by, "{game}: {better} against {worse}");
    }
    let level = "r8/4k4/9/9/9/9/9/9/3K5/8R";
    assert!(score("janggi", level, "") < score("janggitraditional", level, "") - 30, "the komi");
}
