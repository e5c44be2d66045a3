//! Each fuzzer's seeds, and a fixed series of changes to them. `engine-tests/soak.rs` does the like
//! for the protocols.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::game::tests::seeded::check_cases;

const ODD_PIECES: [&[u8]; 8] =
    [b"0", b"99999999999999999999", b"255", b"-1", b"\n", b"\xff\xfe", "é".as_bytes(), b"(("];

/// Up to five bytes from a place, fewer at the end.
fn span(place: Index, length: usize, total: usize) -> std::ops::Range<usize> {
    let start = place.index(total + 1);
    start..total.min(start + length)
}

/// A seed with up to three short stretches replaced, mostly by stretches of other seeds.
fn changed(seeds: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let stretch = || (any::<Index>(), 0..6usize);
    let borrowed = (select(seeds.clone()), stretch())
        .prop_map(|(seed, (place, length))| seed[span(place, length, seed.len())].to_vec());
    let new = prop_oneof![
        6 => borrowed,
        1 => select(&ODD_PIECES[..]).prop_map(<[u8]>::to_vec),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let changes = prop::collection::vec((stretch(), new), 1..=3);
    (select(seeds), changes).prop_map(|(mut bytes, changes)| {
        for ((place, length), new) in changes {
            bytes.splice(span(place, length, bytes.len()), new);
        }
        bytes
    })
}

fn survives(name: &str, target: fn(&[u8]), count: u32) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("engine-tests/seeds").join(name);
    let read =
        |entry: std::io::Result<std::fs::DirEntry>| std::fs::read(entry.unwrap().path()).unwrap();
    let mut seeds: Vec<Vec<u8>> = folder.read_dir().unwrap().map(read).collect();
    seeds.sort();
    let check = |bytes: Vec<u8>| {
        let ran = std::panic::catch_unwind(|| target(&bytes));
        assert!(ran.is_ok(), "{name} fails on \"{}\"", bytes.escape_ascii());
    };
    seeds.iter().cloned().for_each(check);
    check_cases(count, changed(seeds), check);
}

#[test]
fn changed_definitions_do_no_harm() {
    survives("xbetza", super::xbetza, 400);
    survives("diagram", super::diagram, 300);
}

#[test]
fn changed_ini_files_do_no_harm() {
    survives("ini", super::ini, 300);
}

#[test]
fn changed_positions_and_moves_do_no_harm() {
    survives("fen", super::fen, 3000);
    survives("san", super::san, 3000);
    survives("epd", super::epd, 3000);
    survives("pgn", super::pgn, 3000);
}

#[test]
fn changed_networks_and_games_do_no_harm() {
    survives("network", super::network, 150);
    survives("games", super::games, 3000);
}
