//! Who plays which side, and how a saved game says so.

use crate::board::Color;
use crate::notation::GameRecord;
use crate::search::Settings;
use crate::text::excerpt;

const HUMAN: &str = "Human";
const ENGINE: &str = "Caravan";
const LEVEL: &str = ", level ";

/// The sides that the person plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    One(Color),
    Both,
}

#[derive(Clone, Copy)]
pub struct Players {
    pub seat: Seat,
    /// The engine's.
    pub level: u32,
}

impl Seat {
    pub fn parse(text: &str) -> Result<Seat, String> {
        match text.to_ascii_lowercase().as_str() {
            "white" | "w" => Ok(Seat::One(Color::White)),
            "black" | "b" => Ok(Seat::One(Color::Black)),
            "both" => Ok(Seat::Both),
            _ => Err(format!("the side must be white, black or both, not '{}'", excerpt(text))),
        }
    }

    pub fn plays(self, color: Color) -> bool {
        self != Seat::One(!color)
    }
}

pub fn parse_level(text: &str) -> Result<u32, String> {
    let (best, level) = (Settings::FULL_SKILL, text.parse().ok());
    level.filter(|&level| level <= best).ok_or_else(|| {
        format!("the level must be a number from 0 to {best}, not '{}'", excerpt(text))
    })
}

impl Players {
    /// White's and Black's.
    pub fn names(self) -> [String; 2] {
        let engine = || format!("{ENGINE}{LEVEL}{}", self.level);
        Color::BOTH.map(|color| if self.seat.plays(color) { HUMAN.into() } else { engine() })
    }

    /// Those who go on with a saved game. Unless its names tell, one person takes the side to move.
    pub fn resuming(self, game: &GameRecord) -> Players {
        let tag = |name| game.tags.iter().find(|tag| tag.0 == name).map_or("", |tag| &tag.1);
        let names = [tag("White"), tag("Black")];
        let (seat, engine) = match names.map(|name| name.starts_with(ENGINE)) {
            [false, true] => (Seat::One(Color::White), names[1]),
            [true, false] => (Seat::One(Color::Black), names[0]),
            _ if names == [HUMAN; 2] || self.seat == Seat::Both => (Seat::Both, ""),
            _ => (Seat::One(game.game().side_to_move()), ""),
        };
        let level = engine.split_once(LEVEL).and_then(|(_, level)| parse_level(level).ok());
        Players { seat, level: level.unwrap_or(self.level) }
    }
}
