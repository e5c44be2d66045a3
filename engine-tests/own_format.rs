//! Games written with Caravan's own keys, against the built-in ini games; and `parent=`.

use crate::pictures::{Folder, assert_says};
use crate::support::{output, refusal};

const KYOTO: &str = "files=5 ranks=5 royal=K startFen=p+nks+l/5/5/5/+LSK+NP[]
    pawn:P:fW:: lance:::: knight:N:ffN:: silver:::: gold:::: bishop:::: rook:::: king:K:K::
    turnOver=LN:G turnOver=P:R turnOver=S:B promoRegion=* turnForced=* turnBack=1
    capturesToHand=1 dropEitherFace=1 stalemateResult=loss";
const GRAND: &str = "files=10 ranks=10 promoZone=3 promoChoice=QCARBN
    pawn::::a3-j3 knight:N:::b2,i2 bishop::::c2,h2 rook::::a1,j1 queen::::d2
    marshall:C:::f2 cardinal:A:::g2 king:K:K::e2
    promoOptional=1 noDeadEnds=1 promoLimit=QCA:1 promoLimit=RBN:2";
const HORDE: &str = "parent=chess extinctPieces=* pawn:P:fmWfceF::
    zoneMoveWhite=P:*1-*2:ifmnD zoneMoveBlack=P:*7:ifmnD enPassantRegion=P:*6
    startFen=rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq";
const RACING_KINGS: &str = "parent=chess startFen=8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w -
    noCheck=1 flagPieces=K flagRegion=*8 flagRegionBlack=*8 flagReply=1";
const ANTICHESS: &str = "parent=chess royal=none castling=none promoChoice=QRBNK mustCapture=1
    stalemateResult=win extinctPieces=* extinctResult=win";

/// The built-in game, ours, and a position in which its own rules matter.
const GAMES: [(&str, &str, &str); 12] = [
    (
        "crazyhouse",
        "parent=chess capturesToHand=1 dropRegion=P:*2-*7 zoneMove=P:*2:ifmnD pawn:P:fmWfceF::",
        "r3k3/1P6/8/8/3p4/8/2q~1P3/4K2R[Pp] w Kq - 0 1",
    ),
    ("shogi", include_str!("../examples/shogi.txt"), "7nk/3+r5/1L2P1NG1/2S6/9/9/1b7/9/4K4[Pl] w"),
    (
        "xiangqi",
        include_str!("../examples/xiangqi.txt"),
        "3k1ab2/9/2n6/4P4/2b3p2/2B3c2/1p7/4A4/1C7/4K2R1 w",
    ),
    (
        "atomic",
        "parent=chess royal=none pseudoRoyal=K extinctPieces=K blast=1 blastSheltered=P",
        "r3k2r/pp1n1p2/8/3pP1N1/1b6/8/PP1Q2q1/R3K2R w KQkq d6 0 1",
    ),
    ("antichess", ANTICHESS, "1n2k3/P7/8/8/8/2b5/1p6/R3K2R w - - 0 1"),
    ("horde", HORDE, "4k2r/1P4p1/8/5P2/1p6/2p5/P7/1P1P4 w k - 0 1"),
    ("racingkings", RACING_KINGS, "8/1k4K1/8/8/8/8/1r3N2/8 w - - 0 1"),
    ("3check", "parent=chess checksToWin=3", "r3k3/8/8/8/8/8/8/4K2R w Kq - 1+2 0 1"),
    (
        "spartan",
        include_str!("../examples/spartan.txt"),
        "2k2k1l/1P2h3/8/8/3Q4/8/1hP5/4K2R b K - 0 1",
    ),
    ("kyotoshogi", KYOTO, "p1k1+l/2+s2/5/1N3/+L1K1P[Sn] w"),
    ("grand", GRAND, "4k4r/1P8/3P6/7P2/10/10/2p7/10/1N2K1Q3/R8R w - - 0 1"),
    (
        "chess960",
        "parent=chess chess960=1 shuffle=KQRN!B",
        "1r2k1r1/pp4pp/8/8/8/8/PP4PP/R4KR1 w GAgb - 0 1",
    ),
];

fn perft(variant: &str, fen: Option<&str>) -> Vec<String> {
    let position = fen.iter().flat_map(|&fen| ["--fen", fen]);
    let args: Vec<&str> =
        ["perft", "--depth", "3", "--variant", variant].into_iter().chain(position).collect();
    let printed = output(&[&args[..], &["--divide"]].concat());
    let counts = printed.lines().filter(|line| !line.starts_with("Time"));
    let mut lines: Vec<String> = counts.map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn each_family_gives_the_built_in_games_moves() {
    let folder = Folder::new();
    for (built_in, text, fen) in GAMES {
        let ours = folder.file("ours.txt", text);
        assert_says(&output(&["check", &ours]), &["can be played; hosts"]);
        for fen in [None, Some(fen)] {
            assert_eq!(perft(&ours, fen), perft(built_in, fen), "{built_in} from {fen:?}");
        }
    }
}

#[test]
fn a_parent_may_be_a_file_beside_the_child() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("base")).unwrap();
    folder.file("base/first.txt", "parent=chess\nfirstRank=0\nmoveRegion=N:a2\nchecksToWin=2");
    folder.file("base/my second.txt", "parent=first.txt\nmoveRegion=P:*0-*2");
    let child = folder.file("child.txt", "parent=\"base/my second.txt\"\nchecksToWin=4");
    assert_says(
        &output(&["check", &child]),
        &["knight may move only to a3", "ranks 1 to 3", "4 checks"],
    );
}

#[test]
fn a_parent_may_be_an_ini_game() {
    let folder = Folder::new();
    let keys = "checksToWin=2\nknight:N:NW::\ncamel:C:C:::1\npromoChoice=C\ndrawMoves=9";
    let child = folder.file("child.txt", &format!("parent=crazyhouse\n{keys}"));
    assert_says(
        &output(&["check", &child]),
        &["[Cc] w KQkq - 2+2", "promote to camel", "XBetza NW", "9 moves each"],
    );
    folder.file("games.ini", "[a:chess]\nmustCapture = true\n[b:shogi]\nnFoldRule = 7\n");
    let child = folder.file("child.txt", "parent=games.ini:b\nstartFen=4k4/9/9/9/9/9/9/9/4K3+P[g]");
    assert_says(&output(&["check", &child]), &["4K3+P[g] w", "7 times"]);
    let same = folder.file("same.txt", "parent=kyotoshogi");
    assert_eq!(perft(&same, None), perft("kyotoshogi", None));
}

#[test]
fn a_bad_parent_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.file("a.txt", "parent=b.txt");
    folder.file("b.txt", "parent=./a.txt");
    folder.file("slip.txt", "parent=chess\n\nflagRegion=z9");
    folder.file("games.ini", "[a:chess]\n[b:nothing]\n");
    for (text, words) in [
        ("parent=a.txt", "the parents go round in a circle"),
        ("parent=child.txt", "the parents go round in a circle"),
        ("parent=missing.txt", "parent: cannot read"),
        ("parent=.", "is not a file"),
        ("parent=slip.txt", "(in slip.txt, line 3)"),
        ("parent=games.ini", "has 2 games"),
        ("parent=games.ini:b", "parent: in games.ini:b, line 2"),
        ("parent=shogii", "did you mean 'shogi'?"),
        ("parent=shogi\nfiles=10", "files: not supported, since the parent is an ini game"),
        ("parent=shogi\ncamel:C:C::e5", "placed by startFen"),
    ] {
        assert_says(&refusal(&["check", &folder.file("child.txt", text)]), &[words]);
    }
}
