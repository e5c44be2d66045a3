//! Caravan's keys for the rule families. Whole games are in engine-tests/own_format.rs.

use super::{assert_warns, load, refusal};
use crate::board::{Bitboard, Color, Piece, U256};
use crate::game::Game;
use crate::rules::{Passing, Rules, TieBreak, Wdl};

fn chess(keys: &str) -> Rules {
    load(&format!("parent=chess\n{keys}"))
}

fn names(rules: &Rules, regions: [U256; 2]) -> [String; 2] {
    let geometry = &rules.geometry;
    regions
        .map(|set| geometry.squares().filter(|&s| set.has(s)).map(|s| geometry.name(s)).collect())
}

fn knight_regions(keys: &str) -> [String; 2] {
    let rules = chess(keys);
    names(&rules, rules.piece(rules.kind_of('N').unwrap()).regions.mobility)
}

#[test]
fn a_region_is_whites_unless_the_key_names_a_side() {
    assert_eq!(knight_regions("moveRegion=N:a1-b2,d4"), ["a1b1a2b2d4", "d5a7b7a8b8"]);
    assert_eq!(knight_regions("symmetry=rotate\nmoveRegion=N:a1"), ["a1", "h8"]);
    assert_eq!(knight_regions("moveRegionBlack=N:a1\nmoveRegion=c3"), ["c3", "a1"]);
    assert_eq!(knight_regions("firstRank=0\nmoveRegion=BN:*0")[0], "a1b1c1d1e1f1g1h1");
    assert_eq!(knight_regions("moveRegion=N:c*")[1], "c1c2c3c4c5c6c7c8");
    assert_eq!(knight_regions("moveRegion=N:none"), ["", ""]);
}

#[test]
fn a_value_may_have_blanks_and_a_comment() {
    for keys in [
        "moveRegion = N: a1, b1  # the corner",
        "moveRegion=N:a1 b1",
        "moveRegion=N:a1, b1 drawMoves=9",
    ] {
        assert_eq!(knight_regions(keys), ["a1b1", "a8b8"], "{keys}");
    }
}

#[test]
fn every_key_changes_the_game() {
    let (turns, flag) = ("turnOver=N:Q", "flagRegion=d4");
    let (extinct, pseudo) = ("extinctPieces=Q", "pseudoRoyal=Q");
    let (blast, castling) = ("royal=none blast=1 pseudoRoyal=K", "castling=K:R");
    let changes = [
        ("", "moveRegion=N:*1-*4 enPassantRegion=P:d6 promoRegion=P:*7 zoneMove=P:*5:sW"),
        ("", "promoters=PN promotersBlack=PN promoChoiceWhite=Q promoOptional=1 promoLimit=Q:1"),
        ("", "noDeadEnds=1 mustCapture=1 mutuallyImmune=Q checksToWin=3 noCheck=1 noFacing=1"),
        ("", "mateResult=win stalemateResult=win repetitionResult=loss perpetualCheckLoses=1"),
        ("", "tieBreak=black tieBreak=pieces clockPieces=N passingWhite=1 passing=stuck"),
        ("", "drops=1 capturesToHand=1 royal=none"),
        ("", "promoteTo=N:Q promoteTo=P:none promoAsTurn=1 lineMove=R:a1,b2:B unhoppable=R"),
        ("", "gating=1 castlingWins=Kq oppositeCastling=1 petrify=Q chasing=P,R,,N,B bikjang=1"),
        ("", "shuttlingLoses=1 kingStandsGround=1 shak=R mateLosesBy=N tieBreak=points"),
        ("tieBreak=points", "komi=0.5 piecePoints=Q:9"),
        ("counting=asean countingPieces=P,R,B,N", "counting=makruk countingPieces=P,Q,B,N"),
        ("king:K:KimD::", "leapSafeWay=1 leapLostTo=R"),
        ("drops=1", "mustDrop=Q dropOnBothShades=B dropsGrantCastling=1 twoBoards=1"),
        ("royal=none", "duck=1"),
        ("checksToWin=3", "checksToWinBlack=2"),
        ("stalemateResult=win", "stalemateByCount=1"),
        ("repetitionResult=loss", "repetitionForWhite=1"),
        ("passing=1", "twoPassesEnd=1"),
        (turns, "turnBack=1 turnForced=N turnInZone=N turnInside=0 turnOnCapture=1"),
        ("capturesToHand=1", "keepPromoted=1 dropEitherFace=1 noDropCheck=1 noDropMate=P"),
        ("capturesToHand=1", "dropsPerFile=P:1 dropRegion=P:*2"),
        (castling, "castlingTo=b,g castlingRank=2 castlingBlack=none"),
        (extinct, "extinctResult=win extinctCount=1 extinctOpponentCount=1 extinctReply=1"),
        (pseudo, "pseudoRoyalCount=2 dupleCheck=1"),
        (flag, "flagPieces=K flagCount=2 flagBlocked=1 flagReply=1 flagSafe=1 flagRegionBlack=a1"),
        (blast, "blastSheltered=P blastImmune=Q petrifyBlast=1"),
    ];
    let mut prints = std::collections::HashMap::new();
    for (base, keys) in changes {
        for key in keys.split(' ').chain([""]) {
            let text = format!("{base} {key}");
            let rules = chess(&text);
            assert!(!rules.warnings.iter().any(|warning| warning.contains("unknown")), "{text}");
            let same = prints.insert(rules.fingerprint().0, text.trim().to_owned());
            assert!(same.as_ref().is_none_or(|same| same == text.trim()), "{text} = {same:?}");
        }
    }
}

#[test]
fn values_arrive_as_written() {
    let rules = chess("passingBlack=stuck tieBreak=black stalemateResult=win secondLetter=N:H");
    assert_eq!(rules.passing, [Passing::Never, Passing::WhenStuck]);
    assert_eq!(rules.results.tie_break, Some(TieBreak::DrawOdds(Color::Black)));
    assert_eq!(rules.results.stalemate, Wdl::Win);
    assert_eq!(rules.kind_of('H'), rules.kind_of('N'));
    assert_eq!(chess("extinctPieces=QR,*").extinction.as_ref().unwrap().groups[0].count(), 2);
    assert_eq!(chess("castling=K:R castlingFrom=a,e,g").castlings.len(), 2);
    assert_warns(&chess("mustCaptures=1"), "did you mean 'mustCapture'?");
}

#[test]
fn the_start_may_have_faces_marks_hands_and_counters() {
    let fen = "4k3/8/8/8/8/8/1+n6/Q~3K3[Np] w - - 2+3 0 1";
    let rules =
        chess(&format!("capturesToHand=1 turnOver=N:R checksToWin=3 startFen={fen} noFacing=0"));
    let face = rules.turned_over(rules.kind_of('N').unwrap()).unwrap();
    assert_eq!(rules.symbol(Piece::new(Color::Black, face)), "+n");
    assert_eq!(Game::new(rules).unwrap().fen(), fen);
    let rules = chess("drops=1\ncamel:C:C:::2,1");
    assert!(rules.warnings.is_empty(), "{:?}", rules.warnings);
    assert!(Game::new(rules).unwrap().fen().contains("[CCc]"));
}

#[test]
fn a_bad_value_is_refused_at_its_place() {
    for (keys, words) in [
        ("moveRegion=N:a1,i9", "line 2, column 17: moveRegion: expected squares of the 8x8 board"),
        (
            "moveRegion=NX:a1",
            "column 13: moveRegion: expected a piece's id (P N B R Q K), found 'X'",
        ),
        ("moveRegion=N:", "expected squares"),
        ("moveRegion=N:é", "expected squares"),
        ("zoneMove=P:*2:fE", "column 16: zoneMove: expected an atom"),
        ("zoneMove=P:fW", "expected pieces, a region and a move"),
        ("turnOver=P", "expected a value like P:G"),
        ("turnOver=P:QR", "the id of one piece"),
        ("turnOver=P:K", "turning over into the royal"),
        ("promoRegion=N:*8", "none of these pieces promotes"),
        ("promoChoiceBlack=QZ", "column 19: promoChoiceBlack: expected a piece's id"),
        ("flagSafe=1", "flagSafe: it has no effect without flagRegion"),
        ("dropRegion=*1", "without drops=1"),
        ("drops=yes", "expected a number from 0 to 1"),
        ("drops=1 holdingsType=1", "drops beside a stock"),
        ("mateResult=won", "expected one of win, draw, loss"),
        ("passing=2", "expected one of 0, 1, stuck"),
        ("checksToWinWhite=2", "both sides"),
        ("castling=K:R castlingTo=c,z", "expected 2 files"),
        ("castling=none chess960=1", "chess960: it has no effect without castling"),
        ("blast=1", "blast: not supported: blasts with a king"),
        ("secondLetter=N:B", "no other piece has"),
    ] {
        let message = refusal(&format!("parent=chess\n{keys}"));
        assert!(message.contains(words), "expected '{words}' in: {message}");
    }
}
