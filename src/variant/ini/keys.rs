//! The keys of the format, and what kind of value each takes.

use crate::board::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueForm {
    Switch,
    Number,
    Rank,
    File,
    Squares,
    /// A list of pieces.
    Pieces,
    /// The same where `*` means something.
    PiecesOrAll,
    OnePiece,
    /// One of these words. Any other is read as `none`.
    OneOf(&'static [&'static str]),
    Text,
}

/// Which of `key`, `keyWhite` and `keyBlack` exist.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spellings {
    Plain,
    Sided,
    Either,
}

const RESULT: ValueForm = ValueForm::OneOf(&["win", "loss", "draw", "none"]);
const ENCLOSING: ValueForm =
    ValueForm::OneOf(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"]);
const WALLING: ValueForm = ValueForm::OneOf(&["arrow", "duck", "edge", "past", "static", "none"]);
const MATERIAL: ValueForm =
    ValueForm::OneOf(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"]);
const COUNTING: ValueForm = ValueForm::OneOf(&["makruk", "cambodian", "asean", "none"]);
const CHASING: ValueForm = ValueForm::OneOf(&["axf", "none"]);

macro_rules! keys {
    ($($spellings:ident $form:ident: $($key:ident)*;)*) => {
        /// Each is written with a small first letter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum IniKey { $($($key,)*)* }

        const KEYS: &[(IniKey, &str, Spellings, ValueForm)] = {
            use ValueForm::*;
            &[$($((IniKey::$key, stringify!($key), Spellings::$spellings, $form),)*)*]
        };
    };
}

keys! {
    Plain Rank: MaxRank CastlingRank SoldierPromotionRank;
    Plain File: MaxFile CastlingKingsideFile CastlingQueensideFile CastlingKingFile
        CastlingRookKingsideFile CastlingRookQueensideFile;
    Plain Text: StartFen CastlingWins
        VariantTemplate PieceToCharTable PocketSize PieceValueMg PieceValueEg;
    Plain Switch: Chess960 Castling DoubleStep MandatoryPawnPromotion MandatoryPiecePromotion
        PiecePromotionOnCapture PieceDemotion BlastOnCapture Checking CheckCounting FlyingGeneral
        MustCapture PieceDrops CapturesToHand DropChecks DropLoop DropPromoted FirstRankPawnDrops
        PromotionZonePawnDrops SittuyinRookDrop ImmobilityIllegal ShogiPawnDropMateIllegal
        NFoldValueAbsolute PerpetualCheckIllegal StalematePieceCount ExtinctionClaim
        ExtinctionPseudoRoyal DupleCheck FlagPieceBlockedWin FlagMove FlagPieceSafe;
    Either Switch: Pass PassOnStalemate;
    Plain Number: DropNoDoubledCount NMoveRule NFoldRule ExtinctionPieceCount
        ExtinctionOpponentPieceCount FlagPieceCount;
    Sided Squares: PromotionRegion DoubleStepRegion TripleStepRegion DropRegion;
    Either Squares: EnPassantRegion FlagRegion;
    Either Pieces: PromotionPawnTypes PromotionPieceTypes EnPassantTypes CastlingRookPieces
        NMoveRuleTypes;
    Plain Pieces: MutuallyImmuneTypes;
    Plain PiecesOrAll: BlastImmuneTypes ExtinctionPieceTypes;
    Either OnePiece: CastlingKingPiece FlagPiece;
    Plain OnePiece: DropNoDoubled;
    Plain RESULT: NFoldValue StalemateValue CheckmateValue ExtinctionValue;
    Plain MATERIAL: MaterialCounting;
    Plain Switch: TwoBoards SittuyinPromotion PetrifyBlastPieces CastlingDroppedPiece
        OppositeCastling MustDrop DropOppositeColoredBishop Gating SeirawanGating CambodianMoves
        MakpongRule MoveRepetitionIllegal ShatarMateRule BikjangRule;
    Plain Squares: DiagonalLines;
    Plain PiecesOrAll: PetrifyOnCaptureTypes;
    Plain OnePiece: MustDropType;
    Plain WALLING: WallingRule;
    Plain COUNTING: CountingRule;
    Plain CHASING: ChasingRule;

    // The keys of games that are not chess-like.
    Plain Switch: DropOnTop WallOrMove ConnectHorizontal ConnectVertical ConnectDiagonal
        AdjudicateFullBoard;
    Plain Number: ConnectN ConnectNxN CollinearN;
    Plain Squares: EnclosingDropStart;
    Sided Squares: ConnectRegion1 ConnectRegion2;
    Either Squares: WallingRegion;
    Plain PiecesOrAll: ConnectPieceTypes;
    Plain RESULT: ConnectValue;
    Plain ENCLOSING: EnclosingDrop FlipEnclosedPieces;
}

/// `White` or `Black` at the end of a key, and what stands before it.
fn split_side(written: &str) -> Option<(&str, Color)> {
    let white = written.strip_suffix("White").map(|stem| (stem, Color::White));
    white.or_else(|| written.strip_suffix("Black").map(|stem| (stem, Color::Black)))
}

fn is_spelled(name: &str, written: &str) -> bool {
    written.starts_with(name.as_bytes()[0].to_ascii_lowercase() as char)
        && written[1..] == name[1..]
}

impl IniKey {
    /// The key, and the side that it is for unless it is for both.
    pub fn find(written: &str) -> Option<(IniKey, Option<Color>)> {
        let (stem, side, unfit) = match split_side(written) {
            Some((stem, color)) => (stem, Some(color), Spellings::Plain),
            None => (written, None, Spellings::Sided),
        };
        KEYS.iter().find(|row| row.2 != unfit && is_spelled(row.1, stem)).map(|row| (row.0, side))
    }

    pub fn form(self) -> ValueForm {
        KEYS[self as usize].3
    }

    /// The key that an unknown one is most likely a slip for.
    pub fn similar(written: &str) -> Option<String> {
        let (stem, side) = split_side(written).unzip();
        let stem = stem.unwrap_or(written);
        let is_close = |name: &str| {
            name.len().abs_diff(stem.len()) <= 1
                && strsim::osa_distance(&name.to_lowercase(), &stem.to_lowercase()) <= 1
        };
        let &(_, name, spellings, _) = KEYS.iter().find(|row| is_close(row.1))?;
        let suffix = match (spellings, side) {
            (Spellings::Plain, _) | (Spellings::Either, None) => "",
            (_, Some(Color::Black)) => "Black",
            _ => "White",
        };
        Some(format!("{}{}{suffix}", name[..1].to_lowercase(), &name[1..]))
    }
}
