//! One game: its moves, its rolls and how it ended.

use rand::Rng;

use crate::board::Color;
use crate::game::{Game, Move, Roll};
use crate::notation::{GameRecord, GameResult};

pub struct PlayedGame {
    game: Game,
    /// By ply, where known. They outlast a take-back, which so cannot reroll.
    rolls: Vec<Option<Roll>>,
    /// An ending that the rules did not make, such as a resignation, and the reason for it.
    declared: Option<(GameResult, String)>,
    /// The game as it was loaded, for its tags and comments.
    loaded: Option<GameRecord>,
}

impl PlayedGame {
    pub fn new(game: Game) -> PlayedGame {
        PlayedGame { game, rolls: Vec::new(), declared: None, loaded: None }
    }

    pub fn resumed(mut loaded: GameRecord) -> PlayedGame {
        let game = loaded.game();
        let by_rules = game.outcome().map(|end| GameResult::won_by(end.winner));
        let is_open = loaded.result == GameResult::Unfinished;
        let declared = (!is_open && by_rules != Some(loaded.result))
            .then(|| (loaded.result, loaded.closing_comment.clone()));
        // Once the game goes on, its closing comment is one on that move.
        if let Some(last) = loaded.moves.last_mut().filter(|_| is_open) {
            last.comment += &format!(" {}", std::mem::take(&mut loaded.closing_comment));
        }
        let rolls = loaded.moves.iter().map(|recorded| recorded.roll).collect();
        PlayedGame { game, rolls, declared, loaded: Some(loaded) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn plies(&self) -> usize {
        self.game.moves_made().len()
    }

    /// Rolls the die for this turn, if there is a die and it has not been rolled yet.
    pub fn begin_turn(&mut self, rng: &mut impl Rng) {
        if self.game.rules().dice.is_some() && self.roll().is_none() {
            let ply = self.plies();
            self.rolls.resize(self.rolls.len().max(ply + 1), None);
            self.rolls[ply] = Some(Roll::random(rng));
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        self.rolls.get(self.plies()).copied().flatten()
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() { Vec::new() } else { self.game.legal_moves(self.roll()) }
    }

    /// Whether the roll leaves nothing but a pass, where another roll would not have.
    pub fn turn_is_lost(&self) -> bool {
        let only_passes = |moves: Vec<Move>| moves.iter().all(|mv| mv.is_pass());
        only_passes(self.game.legal_moves(self.roll())) && !only_passes(self.game.legal_moves(None))
    }

    pub fn play(&mut self, mv: Move) {
        self.game.play(mv);
    }

    pub fn resign(&mut self, color: Color) {
        self.declared = Some((GameResult::Win(!color), format!("{color} resigns")));
    }

    /// Goes back to before the last choice made by a side that passes `test`, if there was one.
    pub fn undo(&mut self, test: impl Fn(Color) -> bool) -> bool {
        if self.declared.take().is_some() {
            return true;
        }
        let present = self.game.clone();
        while self.game.undo().is_some() {
            if test(self.game.side_to_move()) && !self.turn_is_lost() {
                return true;
            }
        }
        self.game = present;
        false
    }

    /// The result and the reason for it, once the game is over.
    pub fn ending(&self) -> Option<(GameResult, String)> {
        match self.declared.clone() {
            Some((result, why)) if why.is_empty() => Some((result, "The game has ended".into())),
            None => {
                self.game.outcome().map(|end| (GameResult::won_by(end.winner), end.to_string()))
            }
            declared => declared,
        }
    }

    /// A loaded game keeps its players' names until it is changed.
    pub fn to_record(&self, [white, black]: [String; 2]) -> GameRecord {
        let mut record = GameRecord::of(&self.game);
        record.moves.iter_mut().zip(&self.rolls).for_each(|(mv, &roll)| mv.roll = roll);
        if let Some(ending) = self.ending() {
            (record.result, record.closing_comment) = ending;
        }
        record.set_tag("Event", "Casual game");
        if let Some(loaded) = &self.loaded {
            let pairs = record.moves.iter_mut().zip(&loaded.moves);
            let shared = pairs.take_while(|(now, then)| now.mv == then.mv);
            let shared = shared.map(|(now, then)| now.comment.clone_from(&then.comment)).count();
            let lengths = [record.moves.len(), loaded.moves.len()];
            if lengths == [shared; 2] && record.result == loaded.result {
                return loaded.clone();
            }
            record.tags.clone_from(&loaded.tags);
            record.tags.retain(|tag| tag.0 != "Termination");
        }
        record.set_tag("White", white);
        record.set_tag("Black", black);
        record
    }
}
