//! Games with the moves and arrays of published ones, against counts from the Diagram's own script.

use super::{load, moves_from, perft, refusal};

use crate::game::Game;

const PAWN: &str = "ifmnDfmWfceF";
/// A pawn that may make its double step from anywhere.
const RUNNER: &str = "fmWfceFfmnnD";

/// `pieces` has an id, a move, and then any squares and hand, for each piece.
fn definition(keys: &str, pieces: &str) -> String {
    let line = |piece: &str| {
        let mut words = piece.split_whitespace();
        let [id, betza, squares] = [(); 3].map(|()| words.next().unwrap_or_default());
        format!("piece {}:{id}:{betza}::{squares}\n", id.to_lowercase())
    };
    format!("{keys}\n{}", pieces.split(';').map(line).collect::<String>())
}

#[track_caller]
fn assert_counts(keys: &str, pieces: &str, counts: &[u64]) {
    let rules = load(&definition(keys, pieces));
    assert_eq!(perft(rules, counts.len() as u32), counts, "{keys}");
}

#[test]
fn games_of_ordinary_pieces() {
    assert_eq!(perft(load("parent=camelopard"), 3), [92, 8451, 784_355]);
    assert_counts(
        "promoChoice=QCAR",
        &format!("P {PAWN} a2-h2; R R a1,h1; A BN c1,f1; C RN b1,g1; Q Q d1; K KisO2 e1"),
        &[24, 576, 16986],
    );
    let court = format!("P {PAWN} a2-j2; N N b1,i1; R R a1,j1; Q Q e1; K KisO3 f1");
    assert_counts(
        "files=10 royal=K",
        &format!("{court}; B B d1,g1; A BN c1; C RN h1; L KNADcaKcabKmabK :2"),
        &[28, 784, 25228],
    );
    assert_counts(
        "files=10 royal=K promoChoice=NBRQF",
        &format!("{court}; B B c1,h1; F mafmafsKmafsmafKmaflmafrKmafrmaflK d1,g1"),
        &[24, 576, 15766],
    );
    assert_counts(
        "files=12 ranks=12 holdingsType=1 promoZone=3 promoChoice=!P*N*B*R2*S2*W*C2*V*A1*M1*Q1",
        &format!(
            "P {PAWN}ifmnH a3-l3; V mBcpB c1,j1; N N d2,i2:4; W FC d1,i1; B B e2,h2:4;
             C mRcpR e1,h1; S WAD c2,j2; R R b2,k2:4; A BN b1,k1; M RN a1,l1; Q Q f2:2;
             K KisO2isO3isO4 g2"
        ),
        &[72, 5184, 377_953],
    );
}

#[test]
fn large_games_with_bent_riders_and_a_leaping_king() {
    let court = "Z Z c1,@c; N N c2,@c2; M C b1,@b; V mBcpB d1,@d; B B d2,@d2; C mRcpR a1,@a;
                 E FA a2,@a2; R R b2,@b2; U WyafsW e1";
    let on_files = |[a, b, c, d]: [char; 4]| {
        let files = [("@a", a), ("@b", b), ("@c", c), ("@d", d)];
        files.iter().fold(court.to_owned(), |text, (mark, file)| {
            text.replace(&format!("{mark}2"), &format!("{file}2"))
                .replace(mark, &format!("{file}1"))
        })
    };
    assert_counts(
        "files=14 ranks=14 promoChoice=Q",
        &format!(
            "P {RUNNER} a3-d3,e4-j4,k3-n3; I KfmnnD e3,j3; {}; W WD e2,j2; J KN f2; Y BW f3;
             S RF i3; G FyafsF g3; X BN i1; H RN f1; O mQcpQ g1; D KADGH i2; L KNAD h3;
             F NCZ j1; Q Q g2; A QN h1; K KimAimDimN h2",
            on_files(['n', 'm', 'l', 'k'])
        ),
        &[53, 2809],
    );
    assert_counts(
        "files=12 ranks=12 maxPromote=3 promoChoice=QLGFUOD shuffle=GLQK,QLGFUOD",
        &format!(
            "P {PAWN} a4-l4; A smW{RUNNER} a3-d3,i3-l3; I KfmnnD e3,h3; {}; W WD f3,g3; Q Q f1;
             O mQcpQ e2; G FyafsF g2; F NCZ h1; D KADGH h2; L KNAD f2; K KimAimDimN g1",
            on_files(['l', 'k', 'j', 'i'])
        ),
        &[29, 841],
    );
    assert_counts(
        "files=13 ranks=13 maxPromote=0",
        &format!(
            "P {RUNNER} a4-m4; I KfmnnD g2; T GHfmWfcF f2,h2,g3; N [vW?fsB] f1,h1;
             S [F?fqR] e1,i1; Q NAD c1,k1; H ADGH a1,m1; M KAD b1,l1; C GHCZ d1,j1;
             K KimAimDimN g1"
        ),
        &[87, 7569],
    );
}

#[test]
fn a_game_with_a_protected_lion() {
    assert_counts(
        "files=10 ranks=10 promoZone=3 symmetry=rotate protected=9 counterStrike=9",
        &format!(
            "P {PAWN} a3-j3; D K a2,j2; N N b2,i2; B B c2,h2; R R a1,j1; E BW d2; G RF g2; Q Q f2;
             W KNADmabKcaKcabK e2; K KisO3 f1"
        ),
        &[60, 3600, 215_150],
    );
}

#[test]
fn a_practice_position_and_a_game_of_borrowing_kings_load() {
    let practice = load(&definition("symmetry=none maxPromote=0", "X K a1; K K b2,,d4"));
    assert_eq!(perft(practice, 1), [8]);
    let runes = load(&definition(
        "files=10 ranks=10",
        "P FflarFfralF a2-j2; F NmpafsmpacabK b1,i1; B B c1,h1; R R a1,j1; V QudQafudQ d1,g1;
         K xK e1,f1",
    ));
    assert!(runes.several_royals.is_some());
    let runes = Game::new(runes).unwrap();
    assert_eq!(moves_from(&runes, "b1"), "b1a3 b1c3");
    assert_eq!(moves_from(&runes, "d1"), "d1c1ud1 d1c2ud1 d1d2ud1 d1e1ud1 d1e2ud1");
}

#[test]
fn a_game_with_spells_is_refused() {
    let keys = "maxPromote=0 spell=burn spellZone=K blastZone=K atomicCapture=0 captureMatrix=/@4";
    let message = refusal(&definition(keys, "A K a1; U K b1; K K e1"));
    assert!(message.contains("spells (spell)") && !message.contains("captureMatrix"), "{message}");
}
