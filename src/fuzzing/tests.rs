//! Each fuzzer's seeds, and a fixed series of changes to them. `engine-tests/soak.rs` does the like
//! for the protocols.

use std::path::Path;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const ODD_PIECES: [&[u8]; 8] =
    [b"0", b"99999999999999999999", b"255", b"-1", b"\n", b"\xff\xfe", "é".as_bytes(), b"(("];

fn change(bytes: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut SmallRng) {
    let other = seeds.choose(rng).unwrap();
    let mut span = |length: usize| {
        let start = rng.random_range(0..=length);
        start..length.min(start + rng.random_range(0..6))
    };
    let (replaced, borrowed) = (span(bytes.len()), &other[span(other.len())]);
    let new = match rng.random_range(0..8) {
        0 => &[rng.random()][..],
        1 => ODD_PIECES.choose(rng).unwrap(),
        _ => borrowed,
    };
    bytes.splice(replaced, new.iter().copied());
}

fn survives(name: &str, target: fn(&[u8]), count: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
    let read =
        |entry: std::io::Result<std::fs::DirEntry>| std::fs::read(entry.unwrap().path()).unwrap();
    let mut seeds: Vec<Vec<u8>> = folder.read_dir().unwrap().map(read).collect();
    seeds.sort();
    let mut rng = SmallRng::seed_from_u64(1);
    for (round, seed) in seeds.iter().cycle().take(count).enumerate() {
        let mut bytes = seed.clone();
        let changes = if round < seeds.len() { 0 } else { rng.random_range(1..=3) };
        (0..changes).for_each(|_| change(&mut bytes, &seeds, &mut rng));
        let ran = std::panic::catch_unwind(|| target(&bytes));
        assert!(ran.is_ok(), "{name} fails on \"{}\"", bytes.escape_ascii());
    }
}

#[test]
fn changed_definitions_do_no_harm() {
    survives("xbetza", super::xbetza, 400);
    survives("diagram", super::diagram, 300);
}

#[test]
fn changed_positions_and_moves_do_no_harm() {
    survives("fen", super::fen, 3000);
    survives("san", super::san, 3000);
    survives("epd", super::epd, 3000);
}

#[test]
fn changed_networks_and_games_do_no_harm() {
    survives("network", super::network, 150);
    survives("games", super::games, 3000);
}
