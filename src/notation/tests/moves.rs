//! Moves as text.

use crate::game::tests::position;

#[test]
fn castlings_that_share_a_partner_are_spelled_apart() {
    let position = position::<u64>("maxPromote=0\ntower::W::a1,h1\nking::KisO1isO2::c1", None);
    let castlings = position.legal_moves().into_iter().filter(|m| m.is_castling());
    let mut spellings = Vec::new();
    for castling in castlings {
        spellings.push(position.coordinates(castling));
        assert_eq!(position.parse_move(&position.coordinates(castling), None), Ok(castling));
    }
    spellings.sort();
    assert_eq!(spellings, ["c1a1", "c1b1oo", "c1e1", "c1h1"]);
}

#[test]
fn a_move_is_read_in_any_usual_spelling_or_refused_with_its_cause() {
    let game = position::<u64>("chess", Some("4r1k1/1P6/8/8/8/1N3N2/4B3/4K2R w K - 0 1"));
    for (text, coordinates) in [
        ("b8=N+", "b7b8n"),
        ("B7B8Q", "b7b8q"),
        ("0-0", "e1g1"),
        ("e1h1", "e1g1"),
        ("nh4", "f3h4"),
        ("Nb3-d4", "b3d4"),
    ] {
        assert_eq!(game.coordinates(game.parse_move(text, None).unwrap()), coordinates);
    }
    for (text, cause) in [
        ("hello", "neither coordinates"),
        ("a3a4", "no piece on a3"),
        ("e8e7", "is Black's"),
        ("b3b4", "knight on b3 cannot move to b4"),
        ("Bd3", "king in check"),
        ("Nd4", "ambiguous"),
        ("b7b8", "promotion letters"),
        ("b7b8k", "promotion letters"),
        ("f3h4q", "does not promote"),
        ("h1h9", "h9 is not on the board"),
        ("O-O-O", "cannot castle"),
        ("0000", "passing"),
    ] {
        let error = game.parse_move(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
