//! `show`, `check` and `play` in games with hands, regions and other goals.

use crate::pictures::{Folder, assert_says};
use crate::support::{Dialogue, game_names, output};

#[test]
fn show_draws_every_built_in_game() {
    let folder = Folder::new();
    for game in game_names().iter().filter(|game| !game.starts_with("oblong-")) {
        let picture = output(&["show", "--variant", game]);
        assert!(picture.starts_with(' ') && picture.ends_with(" to move\n"), "{game}: {picture}");
        let texts = folder.svg_texts(&["show", "--variant", game]);
        assert!(texts.iter().any(|text| text.ends_with(" to move")), "{game}: {texts:?}");
    }
}

#[test]
fn hands_marks_and_the_last_drop_are_drawn() {
    let fen = "r3k3/8/8/3Q~4/8/8/8/4K3[NPPPb] w - - 0 1";
    let args = ["show", "--variant", "crazyhouse", "--fen", fen, "--moves", "N@h3"];
    assert_says(
        &output(&args),
        &["Black holds b", "White holds 3P", ". Q~ .", "3 . . . . . . . [N]"],
    );
    assert_eq!(Folder::new().svg_texts(&args).iter().filter(|text| *text == "3").count(), 2);
    let args = ["show", "--variant", "shogi", "--fen", "4k4/9/9/9/4+p4/9/9/9/+R3K4 w"];
    assert_says(&output(&args), &[". +p .", "1 +R .", "- promotion zone"]);
    assert!(Folder::new().svg_texts(&args).contains(&"+R".into()));
    let checked = output(&["show", "--variant", "3check", "--moves", "e4 f6 Qh5"]);
    assert_says(&checked, &["White needs 2 checks", "Black needs 3 checks"]);
}

#[test]
fn regions_are_drawn() {
    let board = output(&["show", "--variant", "xiangqi"]);
    assert_says(
        &board,
        &["2 . . . : : : . . .", "6 . . . . . . . . . ~~~", "no elephant may cross"],
    );
    let advisor = output(&["show", "--variant", "xiangqi", "--piece", "A"]);
    assert_says(
        &advisor,
        &["3 . * : * . 2 . : [A] : . 1 . * : * .", "only to d1-f3 (Black: d8-f10)"],
    );
    let soldier = output(&["show", "--variant", "xiangqi", "--piece", "soldier"]);
    assert_says(&soldier, &["6 + *\"[P] *\" + 5 . .", "from its zone"]);
    assert_says(&output(&["show", "--variant", "kingofthehill"]), &["5 . . . # # . . ."]);
}

#[test]
fn check_says_each_rule_that_is_on_and_no_other() {
    let folder = Folder::new();
    let chess = output(&["check", "chess"]).split_whitespace().collect::<Vec<_>>().join(" ");
    let games: [(&str, &[&str]); 17] = [
        (
            "capturesToHand=1 keepPromoted=1 dropRegion=P:*2-*4 dropsPerFile=P:2 noDropCheck=1
             noDropMate=N turnOver=B:R dropEitherFace=1 turnBack=1 turnForced=B turnOnCapture=1",
            &[
                "stays promoted",
                "dropped only on ranks 2 to 4 (Black: ranks 5 to 7)",
                "a file that has 2",
                "No drop may give check",
                "knight may not be dropped with mate",
                "either face up",
                "A capture that starts or ends in the zone",
                "bishop to rook (+B)",
                "bishop must promote whenever it may",
                "turns back",
            ],
        ),
        (
            "promoRegion=d7,*8 promoChoiceBlack=N promoOptional=1 promoLimit=Q:1 noDeadEnds=1",
            &[
                "White's pawn may promote",
                "Black's pawn may promote to knight.",
                "than: queen 1",
                "never move again",
            ],
        ),
        (
            "flagRegion=a4 flagPieces=N flagSafe=1 checksToWin=2 checksToWinBlack=5 noFacing=1",
            &[
                "a knight to a4 (Black: a5)",
                "must be unattacked",
                "2 checks, and Black by 5",
                "facing",
            ],
        ),
        (
            "royal=none blast=1 blastSheltered=P blastImmune=R mutuallyImmune=Q mustCapture=1",
            &[
                "no piece is royal",
                "explodes",
                "pawn survives a blast next",
                "rook survives any",
                "queen cannot capture its own",
                "must do so",
            ],
        ),
        (
            "extinctPieces=NB extinctResult=win extinctOpponentCount=2 pseudoRoyal=R dupleCheck=1",
            &[
                "no knight or bishop wins, if the opponent has at least 2",
                "rook is royal while",
                "all attacked at once",
            ],
        ),
        (
            "mateResult=win stalemateResult=loss stalemateByCount=1 repetitionResult=loss
             repetitionForWhite=1 perpetualCheckLoses=1 tieBreak=pieces clockPieces=N",
            &[
                "checkmated wins",
                "fewer pieces loses",
                "3 times, White loses",
                "check with every move",
                "more pieces on the board wins",
                "irreversible move by a knight",
            ],
        ),
        (
            "passingWhite=stuck twoPassesEnd=1 noCheck=1 enPassantRegion=P:d6",
            &["White must pass", "Two passes", "No move may give check", "only on d6 (Black: d3)"],
        ),
        ("chess960=1 shuffle=KQRN!B", &["as in Chess960"]),
        ("shuffle=K!QRN!B", &["as in Chess960", "queen kept on the shade"]),
        (
            "lion:N:KNADcaKcabKmabK::\nprotected=N counterStrike=N iron=B antiTrade=RQ",
            &[
                "to an enemy that it captures, then one square in any direction",
                "which passes the turn",
                "cannot be taken back at once",
                "the reply may not capture that type",
                "bishop cannot be captured",
                "No rook or queen may capture another",
            ],
        ),
        (
            "queen:Q:udQxK::\njoker:B:fI::",
            &["the two swap places", "moves of each friend", "as the type that moved last"],
        ),
        (
            "captureMatrix=..N/.!/.@6 blastZone=K atomicCapture=0\nrook:R:R::\nmorph=/Q",
            &[
                "On capturing the knight, the pawn must become: knight",
                "knight may not capture the pawn",
                "On capturing any piece, the bishop causes an explosion",
                "rook must become: queen on rank 7 (Black: rank 2)",
            ],
        ),
        ("royal=KQ extinction=1", &["Every queen and king is royal", "Black may leave none"]),
        ("succession=Q\nking:K:KdU::", &["swap places with its queen"]),
        ("promoteTo=N:NQ", &["knight may promote to queen"]),
        ("royal=none duck=1", &["putting the duck"]),
        (
            "petrify=Q gating=1 castlingWins=K bikjang=1 tieBreak=points piecePoints=R:13 komi=1.5
             counting=makruk countingPieces=P,R,B,N chasing=P,R,,N,B shak=R",
            &[
                "queen turns to stone",
                "from the hand there",
                "White wins by castling kingside",
                "(bikjang)",
                "rook 13 and 1.5 more for Black",
                "16 against 1 rook",
                "has chased one piece",
                "has one by the rook",
            ],
        ),
    ];
    for (keys, phrases) in games {
        let game = folder.file("game.txt", &format!("parent=chess\n{keys}"));
        assert_says(&output(&["check", &game]), phrases);
        phrases.iter().for_each(|phrase| assert!(!chess.contains(phrase), "{phrase}"));
    }
}

#[test]
fn play_takes_drops_and_turning_moves() {
    let mut game = Dialogue::start(&["play", "--variant", "shogi", "--side", "both"]);
    game.send("help\nc3c4\ng7g6\nb2h8+\nSxh8\nmoves e5\nB@e5\nfen\nquit");
    let said = game.until("[Event").join("\n");
    assert_says(&said, &["P@e4 drop a piece", "c6c7+ move and promote", "8 . r . . . . . +B] ."]);
    assert_says(&said, &["Drops on e5: B@e5", "/4B4/2P6/PP1PPPPPP/7R1/LNSGKGSNL[b] b"]);
}

#[test]
fn a_hint_may_be_a_drop() {
    let fen = "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1";
    let mut game =
        Dialogue::start(&["play", "--variant", "crazyhouse", "--fen", fen, "--time", "0.3"]);
    game.send("hint");
    assert_says(&game.until("Hint").join("\n"), &["N@f7# (knight dropped on f7)"]);
}
