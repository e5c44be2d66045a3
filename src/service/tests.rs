use std::collections::HashSet;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Service;
use crate::api::Canceller;
use crate::variant::builtin;

fn ask(service: &Service, request: Value) -> Value {
    serde_json::from_str(&service.answer(&request.to_string(), &Canceller::new(), &mut |_| {}))
        .unwrap()
}

fn result(service: &Service, request: Value) -> Value {
    let mut answer = ask(service, request);
    assert!(answer["error"].is_null(), "{answer}");
    answer["result"].take()
}

fn ways(game: Value, fen: &str, mv: &str) -> Value {
    let at = json!({ "game": game, "fen": fen, "moves": [] });
    let position = result(&Service::default(), json!({ "type": "position", "at": at }));
    let moves = position["moves"].as_array().unwrap();
    moves.iter().find(|legal| legal["move"] == mv).unwrap_or_else(|| panic!("{position}"))["ways"]
        .clone()
}

#[test]
fn every_move_of_every_game_has_clicks_of_its_own_on_things_that_are_shown() {
    let (service, rng) = (Service::default(), &mut SmallRng::seed_from_u64(1));
    let lion = json!({ "text": "parent=chess\nlion:L:KNADcaKmcabK::d1" });
    for game in builtin::GAMES.iter().map(|game| json!({ "name": game.name })).chain([lion]) {
        let shown = result(&service, json!({ "type": "game", "game": game }));
        let pieces: Vec<_> =
            shown["pieces"].as_array().unwrap().iter().map(|piece| &piece["symbol"]).collect();
        let mut moves = Vec::new();
        for _ in 0..30 {
            let position = result(
                &service,
                json!({ "type": "position", "at": { "game": game, "moves": moves } }),
            );
            assert!(
                position["pieces"]
                    .as_object()
                    .unwrap()
                    .values()
                    .all(|symbol| pieces.contains(&symbol)),
                "{game}"
            );
            let hand = &position["holdings"][position["turn"].as_str().unwrap()]["hand"];
            let (legal, mut seen) = (position["moves"].as_array().unwrap(), HashSet::new());
            for way in legal.iter().flat_map(|mv| mv["ways"].as_array().unwrap()) {
                assert!(seen.insert(way.to_string()), "{game} {way}");
                let first = way[0].as_str().unwrap();
                let is_shown = match first.strip_prefix('@') {
                    Some(symbol) => hand.as_array().unwrap().iter().any(|held| held[0] == symbol),
                    None => first == "pass" || position["pieces"][first].is_string(),
                };
                assert!(is_shown, "{game} {way}");
            }
            if legal.is_empty() {
                break;
            }
            moves.push(legal[rng.random_range(0..legal.len())]["move"].clone());
        }
    }
}

#[test]
fn special_moves_have_natural_clicks() {
    let (chess, fen) = (json!({ "name": "chess" }), "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(ways(chess.clone(), fen, "e1g1"), json!([["e1", "h1"], ["e1", "g1"]]));
    assert_eq!(ways(chess, fen, "b7b8n"), json!([["b7", "b8", "=N"]]));
    let house = json!({ "name": "crazyhouse" });
    assert_eq!(ways(house, "4k3/8/8/8/8/8/8/4K3[n] b - - 0 1", "N@c3"), json!([["@n", "c3"]]));
}

#[test]
fn a_faulty_definition_is_refused_with_the_places_and_the_sections() {
    let service = Service::default();
    let refusal =
        |game: Value| ask(&service, json!({ "type": "game", "game": game }))["error"].take();
    let problem = &refusal(json!({ "text": "parent=chess\nknight:N:N$::b1,g1" }))["problems"][0];
    assert_eq!((&problem["line"], &problem["column"]), (&json!(2), &json!(11)));
    assert_eq!(refusal(json!({ "text": "[a:chess]\n[b:shogi]" }))["sections"], json!(["a", "b"]));
}

#[test]
fn no_request_opens_a_file() {
    let service = Service::default();
    for game in [
        json!({ "name": "examples/cannons.txt" }),
        json!({ "text": "parent=examples/cannons.txt" }),
    ] {
        assert!(ask(&service, json!({ "type": "game", "game": game }))["result"].is_null());
    }
    let game = json!({ "text": "parent=chess\nevalFile=Cargo.toml" });
    let rules = result(&service, json!({ "type": "rules", "game": game }));
    assert_eq!(rules["warnings"], json!(["evalFile: it is ignored in a pasted definition"]));
}

#[test]
fn variations_and_comments_go_to_pgn_and_back() {
    let (service, game) = (Service::default(), json!({ "name": "jamal" }));
    let text =
        "[Variant \"Chess\"]\n1. e4 {best by test} e5 (1... c5 2. Nf3 (2. c3) d6) 2. Nf3 1-0";
    let read = result(&service, json!({ "type": "readPgn", "game": game, "text": text }));
    assert_eq!(read["name"], "chess");
    let record =
        json!({ "game": { "name": "chess" }, "nodes": read["nodes"], "ending": read["ending"] });
    let written = result(&service, json!({ "type": "writePgn", "record": record }));
    let again = result(
        &service,
        json!({ "type": "readPgn", "game": { "name": "chess" }, "text": written }),
    );
    assert_eq!((again["nodes"].as_array().unwrap().len(), &again["nodes"]), (7, &read["nodes"]));
    assert_eq!(
        (&again["nodes"][0]["comment"], &again["ending"][0]),
        (&json!("best by test"), &json!("1-0"))
    );
}

#[test]
fn a_damaged_tree_is_refused() {
    let service = Service::default();
    for node in [
        json!({ "parent": 0, "move": "e2e4" }),
        json!({ "move": "e2e5" }),
        json!({ "move": "e2e4", "roll": 3 }),
    ] {
        let record = json!({ "game": { "name": "chess" }, "nodes": [node] });
        assert!(
            ask(&service, json!({ "type": "checkTree", "record": record }))["error"]["message"]
                .is_string()
        );
    }
}

#[test]
fn an_exercise_is_a_win_of_the_length_that_it_promises() {
    let (service, game) = (Service::default(), json!({ "name": "chess" }));
    for (seed, least) in [(None, 16), (Some(7), 8)] {
        let exercise = result(
            &service,
            json!({ "type": "practice", "game": game, "ending": "KRvK", "seed": seed }),
        );
        let at = json!({ "game": game, "fen": exercise["fen"], "moves": [] });
        let mate = result(&service, json!({ "type": "solve", "at": at }))["mate"].as_i64().unwrap();
        assert!((least..=16).contains(&mate), "{mate}");
    }
    let refusal = ask(&service, json!({ "type": "practice", "game": game, "ending": "KNvK" }));
    assert_eq!(refusal["error"]["message"], "KNvK cannot be won by force");
}

#[test]
fn a_review_finds_the_blunder() {
    let at = json!({ "game": { "name": "chess" }, "moves": ["f3", "e5"] });
    let review =
        result(&Service::default(), json!({ "type": "review", "at": at, "played": "g2g4" }));
    assert_eq!(
        (&review["judgement"], &review["played"]["score"]),
        (&json!("blunder"), &json!({ "mate": -1 }))
    );
}
