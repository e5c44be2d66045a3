//! Fairy-Stockfish's piece types. Rules attach to a type, whatever letter it has.

/// A type's place in Fairy-Stockfish's order: the named ones, the custom ones, the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeSlot(u8);

/// Each type's key, its name in words, its picture, and its moves in Fairy-Stockfish's Betza.
const NAMED: [[&str; 4]; 36] = [
    ["pawn", "pawn", "pawn", "fmWfcF"],
    ["knight", "knight", "knight", "N"],
    ["bishop", "bishop", "bishop", "B"],
    ["rook", "rook", "rook", "R"],
    ["queen", "queen", "queen", "Q"],
    ["fers", "ferz", "ferz", "F"],
    ["alfil", "alfil", "elephant", "A"],
    ["fersAlfil", "elephant", "elephant", "FA"],
    ["silver", "silver", "silver", "FfW"],
    ["aiwok", "ai-wok", "", "RNF"],
    ["bers", "dragon king", "dragon", "RF"],
    ["archbishop", "archbishop", "cardinal", "BN"],
    ["chancellor", "chancellor", "chancellor", "RN"],
    ["amazon", "amazon", "amazon", "QN"],
    ["knibis", "knibis", "knight", "mNcB"],
    ["biskni", "biskni", "bishop", "mBcN"],
    ["kniroo", "kniroo", "knight", "mNcR"],
    ["rookni", "rookni", "rook", "mRcN"],
    ["shogiPawn", "pawn", "pawn", "fW"],
    ["lance", "lance", "lance", "fR"],
    ["shogiKnight", "knight", "knight", "fN"],
    ["gold", "gold", "gold", "WfF"],
    ["dragonHorse", "dragon horse", "", "BW"],
    ["clobber", "stone", "pawn", "cW"],
    ["breakthrough", "pawn", "pawn", "fmWfF"],
    ["immobile", "immobile piece", "", ""],
    ["cannon", "cannon", "cannon", "mRcpR"],
    ["janggiCannon", "janggi cannon", "cannon", "pR"],
    ["soldier", "soldier", "pawn", "fsW"],
    ["horse", "horse", "knight", "nN"],
    ["elephant", "elephant", "elephant", "nA"],
    ["janggiElephant", "elephant", "elephant", "nZ"],
    ["banner", "banner", "", "RcpRnN"],
    ["wazir", "wazir", "wazir", "W"],
    ["commoner", "commoner", "man", "K"],
    ["centaur", "centaur", "centaur", "KN"],
];
const CUSTOM: u8 = 25;

impl TypeSlot {
    pub const PAWN: TypeSlot = TypeSlot(0);
    pub const BISHOP: TypeSlot = TypeSlot(2);
    pub const ROOK: TypeSlot = TypeSlot(3);
    pub const FERS: TypeSlot = TypeSlot(5);
    pub const SHOGI_PAWN: TypeSlot = TypeSlot(18);
    pub const JANGGI_CANNON: TypeSlot = TypeSlot(27);
    pub const SOLDIER: TypeSlot = TypeSlot(28);
    pub const WAZIR: TypeSlot = TypeSlot(33);
    pub const COMMONER: TypeSlot = TypeSlot(34);
    pub const KING: TypeSlot = TypeSlot(NAMED.len() as u8 + CUSTOM);

    pub fn of_key(key: &str) -> Option<TypeSlot> {
        if let Some(number) = key.strip_prefix("customPiece") {
            let number = (1..=CUSTOM).find(|known| known.to_string() == number)?;
            return Some(TypeSlot(NAMED.len() as u8 + number - 1));
        }
        let named = NAMED.iter().position(|row| row[0] == key).map(|index| TypeSlot(index as u8));
        named.or((key == "king").then_some(TypeSlot::KING))
    }

    pub fn is_custom(self) -> bool {
        self.row().is_none()
    }

    /// The name, the picture and the moves that the type has by itself.
    pub fn built_in(self) -> Option<[&'static str; 3]> {
        self.row().map(|[_, name, image, betza]| [name, image, betza])
    }

    fn row(self) -> Option<[&'static str; 4]> {
        let king = (self == TypeSlot::KING).then_some(["king", "king", "king", "K"]);
        NAMED.get(usize::from(self.0)).copied().or(king)
    }
}

/// What a custom piece with these moves is usually called.
pub fn usual_name(betza: &str) -> Option<&'static str> {
    let others = [("NN", "nightrider"), ("gQ", "grasshopper"), ("C", "camel"), ("Z", "zebra")];
    let named = NAMED.iter().map(|row| (row[3], row[1]));
    named.chain(others).find(|known| known.0 == betza).map(|known| known.1)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotSet {
    bits: u64,
    /// `*` was written: all pieces, taken together.
    pub has_star: bool,
}

impl SlotSet {
    pub fn has(self, slot: TypeSlot) -> bool {
        self.bits >> slot.0 & 1 != 0
    }

    pub fn set(&mut self, slot: TypeSlot, is_member: bool) {
        self.bits = self.bits & !(1 << slot.0) | u64::from(is_member) << slot.0;
    }

    pub fn slots(self) -> impl Iterator<Item = TypeSlot> {
        (0..=TypeSlot::KING.0).map(TypeSlot).filter(move |&slot| self.has(slot))
    }
}
