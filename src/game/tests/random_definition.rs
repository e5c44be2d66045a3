//! Writes random games: any board, holes, and pieces of every class.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::{array, bool::weighted, option};
use rand::RngExt;
use rand::rngs::SmallRng;

use super::seeded;

const TERMS: &[&str] = &[
    "W",
    "F",
    "D",
    "A",
    "N",
    "C",
    "Z",
    "G",
    "H",
    "R",
    "B",
    "Q",
    "K",
    "R2",
    "B3",
    "NN",
    "C0",
    "DD",
    "AA",
    "DX",
    "NY",
    "fR",
    "fhN",
    "lhN",
    "bsW",
    "vR",
    "mRcB",
    "mNcK",
    "frB",
    "mRcpR",
    "pB",
    "gQ",
    "pR3",
    "cpNN",
    "afsW",
    "afF",
    "asF",
    "afsD",
    "mpafN",
    "FyafsF",
    "WyafsW",
    "(afz)F",
    "[W?AA]",
    "[F?R]",
    "[N-B]",
    "zB",
    "zF3",
    "cpzB",
    "gqN",
    "ozF3",
    "nN1",
    "qN",
    "qK",
    "nD",
    "nA",
    "jD",
    "jR",
    "nH",
    "oR",
    "oB",
    "oN",
    "ooN",
    "iN",
    "imD",
    "icR",
    "fkR",
    "kN",
    "mafmafsKmafsmafKmaflmafrKmafrmaflK",
    "(paf)2R",
    "pafsR",
    "gabQ",
    "mceN",
    "eK",
    "inH",
    "nR3",
    "ceB",
];
const PAWNS: &[&str] = &[
    "ifmnDfmWfceF",
    "ifmnDfmWfceF",
    "fmWfcF",
    "fmW*fceF",
    "ifmnAfmFfceW",
    "fW",
    "fsW",
    "ifmnHifmnDfmWfceF",
    "fsmWfceFifmnD",
    "fmceKifmnD",
];
const KINGS: &[&str] = &[
    "K",
    "KisO2",
    "KisO2",
    "KisO3imAimD",
    "KisjO2",
    "KisO1isO2",
    "NisO2",
    "WfkR",
    "KimnD",
    "KiN",
    "Q2",
    "KcpR",
];
const CHOICES: &[&str] = &["ABC", "A", "*A*BC", "!PAB1", "!P*A*B", "C2*D"];

const SHUFFLES: &[&str] = &["", "", "ABCDK", "AK,ABC", "PA"];

/// Definitions that shrink towards a small board, few pieces and plain rules.
pub fn definitions() -> impl Strategy<Value = String> {
    let size = prop_oneof![17 => (3..=10u8, 6..=10u8), 3 => (10..=16u8, 12..=16u8)];
    (size, any::<Index>(), keys(), pawn_line(), back_rank()).prop_map(
        |((files, ranks), zone, keys, pawns, back_rank)| {
            let zone = 1 + zone.index(usize::from(ranks / 3));
            let (pawns, back_rank) = (pawns.lines(files, ranks), back_rank.lines(files));
            format!("files={files}\nranks={ranks}\npromoZone={zone}\n{keys}{pawns}{back_rank}")
        },
    )
}

/// One of them, for a test that draws its own random numbers.
pub fn write(rng: &mut SmallRng) -> String {
    definitions().new_tree(&mut seeded::runner(rng.random(), 1)).unwrap().current()
}

fn square(file: u8, rank: u8) -> String {
    format!("{}{rank}", char::from(b'a' + file))
}

fn squares(files: impl Iterator<Item = u8>, rank: u8) -> Vec<String> {
    files.map(|file| square(file, rank)).collect()
}

fn keys() -> impl Strategy<Value = String> {
    let promotion = prop_oneof![
        5 => select(CHOICES).prop_map(|choices| format!("promoChoice={choices}")),
        1 => Just("maxPromote=2\npromoOffset=2".to_owned()),
    ];
    let switches = array::uniform3(weighted(0.1).prop_map(u8::from));
    (select(&["mirror", "rotate"][..]), promotion, 0..=1, switches, select(SHUFFLES)).prop_map(
        |(symmetry, promotion, holdings, [leap, passing, capture], shuffle)| {
            format!(
                "royal=K\nsymmetry={symmetry}\n{promotion}\nholdingsType={holdings}\n\
                 leapInCheck={leap}\npassing={passing}\nkingCapture={capture}\nshuffle={shuffle}\n"
            )
        },
    )
}

/// The pawns, and what stands before them.
#[derive(Debug)]
struct RandomPawns {
    betza: &'static str,
    on_file: [bool; 16],
    /// One more stands on a3, unless there is a hole.
    advanced: bool,
    hole: Option<(Index, Index)>,
}

fn pawn_line() -> impl Strategy<Value = RandomPawns> {
    let hole = option::weighted(0.4, any::<(Index, Index)>());
    (select(PAWNS), array::uniform16(weighted(0.8)), weighted(0.3), hole)
        .prop_map(|(betza, on_file, advanced, hole)| RandomPawns { betza, on_file, advanced, hole })
}

impl RandomPawns {
    fn lines(&self, files: u8, ranks: u8) -> String {
        let mut pawns = squares((0..files).filter(|&file| self.on_file[usize::from(file)]), 2);
        pawns.extend((self.advanced && self.hole.is_none()).then(|| square(0, 3)));
        let hole = self.hole.map(|(file, rank)| {
            let rank = 3 + rank.index(usize::from(ranks / 2 - 2));
            format!("hole::::{}\n", square(file.index(files.into()) as u8, rank as u8))
        });
        format!("{}pawn:P:{}::{}\n", hole.unwrap_or_default(), self.betza, pawns.join(","))
    }
}

#[derive(Debug)]
struct RandomBackRank {
    /// The terms of each piece's move, and how many of it are in hand.
    pieces: [(Vec<&'static str>, u8); 4],
    /// Which piece stands on each file, if any.
    owners: [Option<usize>; 16],
    king: (&'static str, Index),
}

fn back_rank() -> impl Strategy<Value = RandomBackRank> {
    let pieces = array::uniform4((subsequence(TERMS, 1..=3), 0..=1u8));
    let owners = array::uniform16(option::weighted(0.67, 0..4usize));
    (pieces, owners, (select(KINGS), any::<Index>()))
        .prop_map(|(pieces, owners, king)| RandomBackRank { pieces, owners, king })
}

impl RandomBackRank {
    fn lines(&self, files: u8) -> String {
        let king_file = 1 + self.king.1.index(usize::from(files - 2)) as u8;
        let mut text = String::new();
        for (index, (id, (terms, hand))) in "ABCD".chars().zip(&self.pieces).enumerate() {
            let is_own =
                |&file: &u8| file != king_file && self.owners[usize::from(file)] == Some(index);
            let (betza, squares) = (terms.concat(), squares((0..files).filter(is_own), 1));
            text += &format!("piece {id}:{id}:{betza}::{}:{hand}\n", squares.join(","));
        }
        text + &format!("king:K:{}::{}\n", self.king.0, square(king_file, 1))
    }
}
