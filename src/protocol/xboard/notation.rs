//! Moves, squares and positions as the host of this session spells them.

use super::host::Host;
use crate::board::{Geometry, Piece, Square};
use crate::game::{Game, Move, Roll, SetupWarning};
use crate::notation::FenError;
use crate::notation::xboard::setup::XBoardSetup;
use crate::notation::xboard::{XBoardSpelling, legs, read_fen, turns};
use crate::rules::Rules;

pub struct HostNotation<'a> {
    host: &'a Host,
    setup: &'a XBoardSetup,
    geometry: &'a Geometry,
    pub spelling: XBoardSpelling,
}

impl<'a> HostNotation<'a> {
    pub fn new(host: &'a Host, setup: &'a XBoardSetup, rules: &'a Rules) -> Self {
        let spelling = XBoardSpelling::of(rules).lowered(host.rank_offset);
        HostNotation { host, setup, geometry: &rules.geometry, spelling }
    }

    pub fn read_square(&self, text: &str) -> Option<Square> {
        self.spelling.read_square(self.geometry, text)
    }

    /// The piece in hand that XBoard shows on a square beside the board.
    pub fn read_held(&self, rules: &Rules, text: &str) -> Option<Piece> {
        let file = i32::from(*text.as_bytes().first()?) - i32::from(b'a');
        let rank: u8 = text.get(1..)?.parse().ok()?;
        self.setup.held_at(rules, file, i32::from(rank) - self.spelling.first_rank)
    }

    /// The squares that the move must name on its way. A match runner knows the rules, and needs
    /// none but a lion's victims.
    pub fn stops(&self, game: &Game, mv: Move) -> Vec<Square> {
        let is_for_xboard_only =
            mv.from() == mv.to() && !mv.is_castling() && !self.host.is_xboard();
        if self.host.is_runner() || is_for_xboard_only {
            return legs::captures_on_the_way(game, mv);
        }
        self.setup.stops(game, mv)
    }

    /// One leg, or several with commas between them.
    pub fn write(&self, game: &Game, mv: Move) -> String {
        let mut text = match &self.stops(game, mv)[..] {
            stops @ [_, ..] if !legs::unloads(game, mv) && !game.rules().has_duck => {
                self.spelling.write_legs(game, mv, stops)
            }
            _ => self.spelling.write_move(game, mv),
        };
        if self.host.is_xboard() && turns(game, mv) {
            text.pop();
            text += self.setup.turning_suffix();
        }
        text
    }

    pub fn can_write(&self, game: &Game, mv: Move) -> bool {
        !self.host.is_xboard() || self.setup.can_show(game, mv)
    }

    pub fn write_line(&self, game: &Game, line: &[Move]) -> String {
        game.spell_line(line, |game, mv| self.write(game, mv)).join(" ")
    }

    /// The error says why the move is not legal.
    pub fn read(&self, game: &Game, text: &str, roll: Option<Roll>) -> Result<Move, String> {
        let read = self.spelling.read_move(game, text, roll);
        // XBoard has one sign for turning over and turning back.
        let turned_back = text.strip_suffix('+').filter(|_| game.rules().has_demotion());
        let turned_back =
            turned_back.map(|text| self.spelling.read_move(game, &format!("{text}-"), roll));
        let read = turned_back.filter(Result::is_ok).unwrap_or(read);
        let mv = read.map_err(|error| self.spelling.in_their_ranks(&error.reason.to_string()))?;
        let stops = self.stops(game, mv);
        if !self.host.is_xboard() || text.contains(',') || stops.is_empty() {
            return Ok(mv);
        }
        // XBoard has moved only one piece.
        let clicks: Vec<_> =
            stops.into_iter().chain([mv.to()]).map(|s| self.geometry.name(s)).collect();
        Err(self
            .spelling
            .in_their_ranks(&format!("click the piece, then {}", clicks.join(", then "))))
    }

    pub fn read_fen(&self, game: &Game, fen: &str) -> Result<(Game, Vec<SetupWarning>), FenError> {
        let is_start = game.restarted().fen().split(' ').next() == fen.split(' ').next();
        let may_be_xboard = self.host.is_xboard() || is_start && !self.host.is_runner();
        read_fen(game, fen, self.setup.loses_rights && may_be_xboard)
    }
}
