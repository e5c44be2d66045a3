//! Rules and positions. The comments become the package's documentation.

use caravan::Side;
use wasm_bindgen::prelude::*;

use crate::throw;

/// A game's rules, compiled.
#[wasm_bindgen]
pub struct Variant(pub(crate) caravan::Variant);

/// A position, and the moves that led to it. A move is given in SAN or coordinates.
#[wasm_bindgen]
pub struct Board(pub(crate) caravan::Board);

/// How a game has ended.
#[wasm_bindgen(getter_with_clone, inspectable)]
pub struct Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    #[wasm_bindgen(readonly)]
    pub result: String,
    #[wasm_bindgen(readonly)]
    pub reason: String,
}

#[wasm_bindgen]
impl Variant {
    /// A built-in game.
    pub fn named(name: &str) -> Result<Variant, JsValue> {
        caravan::Variant::named(name).map(Variant).map_err(throw)
    }

    /// An Interactive Diagram, a web page with one, or a `variants.ini`.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(definition: &str, section: Option<String>) -> Result<Variant, JsValue> {
        let game = match section {
            Some(section) => caravan::Variant::from_ini(definition, &section),
            None => caravan::Variant::from_text(definition),
        };
        game.map(Variant).map_err(throw)
    }

    /// The built-in games' names, the headline ones first.
    pub fn names() -> Vec<String> {
        caravan::Variant::names().map(Into::into).collect()
    }

    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.name().into()
    }

    /// What the definition's reader passed over or assumed.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    #[wasm_bindgen(getter, js_name = hasDice)]
    pub fn has_dice(&self) -> bool {
        self.0.has_dice()
    }

    /// The name of the network that ships for these rules.
    #[wasm_bindgen(getter, js_name = networkName)]
    pub fn network_name(&self) -> Option<String> {
        self.0.network_name().map(Into::into)
    }

    /// The end of a PGN's first game, under these rules.
    #[wasm_bindgen(js_name = readPgn)]
    pub fn read_pgn(&self, pgn: &str) -> Result<Board, JsValue> {
        caravan::Board::from_pgn(pgn, Some(&self.0)).map(Board).map_err(throw)
    }
}

#[wasm_bindgen]
impl Board {
    /// The start position, or any other.
    #[wasm_bindgen(constructor)]
    pub fn new(variant: &Variant, fen: Option<String>) -> Result<Board, JsValue> {
        let Some(fen) = fen else { return Ok(Board(caravan::Board::new(&variant.0))) };
        caravan::Board::from_fen(&variant.0, &fen).map(Board).map_err(throw)
    }

    /// The end of a PGN's first game, in the built-in game that its `Variant` tag names.
    #[wasm_bindgen(js_name = fromPgn)]
    pub fn from_pgn(pgn: &str) -> Result<Board, JsValue> {
        caravan::Board::from_pgn(pgn, None).map(Board).map_err(throw)
    }

    pub fn copy(&self) -> Board {
        Board(self.0.clone())
    }

    #[wasm_bindgen(getter)]
    pub fn variant(&self) -> Variant {
        Variant(self.0.variant())
    }

    /// What the reader of its FEN or PGN dropped or assumed.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "'white' | 'black'")]
    pub fn turn(&self) -> String {
        if self.0.turn() == Side::White { "white" } else { "black" }.into()
    }

    /// The die's face for the next move. Without one, the moves of every face are legal.
    #[wasm_bindgen(getter)]
    pub fn roll(&self) -> Option<u8> {
        self.0.roll()
    }

    #[wasm_bindgen(setter)]
    pub fn set_roll(&mut self, face: Option<f64>) -> Result<(), JsValue> {
        // A plain conversion would take 257 or 1.5 for 1.
        let whole = |face: f64| if face.fract() == 0.0 { face as u8 } else { 0 };
        self.0.set_roll(face.map(whole)).map_err(throw)
    }

    /// In coordinates. Moves can remain after a draw: `outcome` says whether the game is over.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(ToString::to_string).collect()
    }

    /// Makes a move, and gives it in coordinates.
    pub fn push(&mut self, text: &str) -> Result<String, JsValue> {
        let mv = self.0.parse_move(text).map_err(throw)?;
        self.0.play(&mv).map(|()| mv.to_string()).map_err(throw)
    }

    /// Takes the last move back, if there is one.
    pub fn pop(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    pub fn history(&self) -> Vec<String> {
        self.0.history().iter().map(ToString::to_string).collect()
    }

    pub fn san(&self, text: &str) -> Result<String, JsValue> {
        self.0.parse_move(text).and_then(|mv| self.0.san(&mv)).map_err(throw)
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn pgn(&self) -> String {
        self.0.pgn()
    }

    /// The piece on a square such as `e4`, as FEN writes it.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(&self, square: &str) -> Result<Option<String>, JsValue> {
        self.0.piece_at(square).map_err(throw)
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// Draws need no claim.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|end| Outcome { result: end.result().into(), reason: end.to_string() })
    }

    /// A whole SVG file, with White at the bottom unless it is flipped.
    pub fn svg(&self, flipped: Option<bool>) -> String {
        self.0.svg(if flipped == Some(true) { Side::Black } else { Side::White })
    }

    #[wasm_bindgen(js_name = toString)]
    pub fn diagram(&self) -> String {
        self.0.to_string()
    }
}
