//! What the page may ask. Nothing here is ever taken for a path.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ServiceRequest {
    Catalog,
    Thumbnail { game: RequestedGame },
    Game { game: RequestedGame },
    Rules { game: RequestedGame },
    Start { game: RequestedGame, seed: u32 },
    Edit { game: RequestedGame, setup: EditedSetup },
    Position { at: GameLine },
    Search { at: GameLine, limits: RequestedLimits },
    Review { at: GameLine, played: String },
    Practice { game: RequestedGame, ending: String, seed: Option<u32> },
    Solve { at: GameLine },
    CheckTree { record: TreeRecord },
    WritePgn { record: TreeRecord },
    ReadPgn { game: RequestedGame, text: String },
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum RequestedGame {
    Pasted { text: String, section: Option<String> },
    Named { name: String },
}

/// A position, by the way to it.
#[derive(Deserialize)]
pub struct GameLine {
    pub game: RequestedGame,
    pub fen: Option<String>,
    /// In coordinates or SAN.
    pub moves: Vec<String>,
    /// For the next move.
    pub roll: Option<u8>,
}

/// Times are in milliseconds.
#[derive(Deserialize)]
pub struct RequestedLimits {
    pub level: Option<u32>,
    pub lines: Option<u32>,
    pub depth: Option<u32>,
    pub time: Option<u32>,
    /// What remains, and the increment.
    pub clock: Option<[u32; 2]>,
}

#[derive(Deserialize)]
pub struct EditedSetup {
    /// FEN's symbols, by square.
    pub pieces: BTreeMap<String, String>,
    pub hands: Vec<String>,
    pub turn: String,
    /// Pieces on their start squares have not moved.
    pub unmoved: bool,
}

#[derive(Deserialize)]
pub struct TreeRecord {
    pub game: RequestedGame,
    pub fen: Option<String>,
    pub nodes: Vec<TreeNode>,
    #[serde(default)]
    pub tags: Vec<(String, String)>,
    /// How the main line has ended, if not by the rules: the result, and the reason.
    pub ending: Option<(String, String)>,
}

#[derive(Deserialize)]
pub struct TreeNode {
    /// An earlier node, or none at the start.
    pub parent: Option<usize>,
    #[serde(rename = "move")]
    pub written: String,
    pub roll: Option<u8>,
    #[serde(default)]
    pub comment: String,
}
