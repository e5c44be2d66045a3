//! Ends games early by the engines' scores or by length.

use crate::board::Color;
use crate::game::Game;
use crate::search::Score;

#[derive(Clone, Copy, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub max_moves: Option<u64>,
}

/// Both sides' scores stay within `score` centipawns of 0 for `moves` moves each. A capture or a
/// pawn move starts the count again.
#[derive(Clone, Copy)]
pub struct DrawRule {
    pub after_move: u64,
    pub moves: u64,
    pub score: i32,
    pub min_halfmove_clock: u64,
}

/// A side's score stays `score` centipawns or more below 0 for `moves` of its moves.
#[derive(Clone, Copy)]
pub struct ResignRule {
    pub moves: u64,
    pub score: i32,
    pub agreement: Agreement,
}

/// Whether the winner's scores must say the same as the loser's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    OneSided,
    /// Tested after the loser's moves, as in cutechess-cli.
    TwoSided,
    /// Tested after the winner's moves too, which can save a ply.
    TwoSidedEveryPly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjudicated {
    Win(Color),
    Draw,
    /// A draw by `max_moves`.
    TooLong,
}

/// Follows the scores of one game.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    level_plies: u64,
    losing: [u64; 2],
    winning: [u64; 2],
}

impl Adjudicated {
    pub fn winner(self) -> Option<Color> {
        match self {
            Adjudicated::Win(winner) => Some(winner),
            Adjudicated::Draw | Adjudicated::TooLong => None,
        }
    }
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, ..Adjudicator::default() }
    }

    /// Takes the mover's score for the move just made, which was ply number `plies`.
    pub fn after_move(
        &mut self,
        game: &Game,
        plies: u64,
        score: Option<Score>,
    ) -> Option<Adjudicated> {
        let score = score.map(centipawns);
        if self.is_drawn(game, plies, score) {
            return Some(Adjudicated::Draw);
        }
        let is_too_long = self.rules.max_moves.is_some_and(|moves| plies / 2 >= moves);
        let loser = self.loser(!game.side_to_move(), score);
        loser.map(|loser| Adjudicated::Win(!loser)).or(is_too_long.then_some(Adjudicated::TooLong))
    }

    fn is_drawn(&mut self, game: &Game, plies: u64, score: Option<i64>) -> bool {
        let Some(rule) = self.rules.draw else { return false };
        let halfmove_clock = u64::from(game.halfmove_clock());
        if halfmove_clock == 0 {
            self.level_plies = 0;
        }
        extend(&mut self.level_plies, score.is_some_and(|score| score.abs() <= rule.score.into()));
        self.level_plies / 2 >= rule.moves
            && plies / 2 >= rule.after_move
            && halfmove_clock >= rule.min_halfmove_clock
    }

    fn loser(&mut self, mover: Color, score: Option<i64>) -> Option<Color> {
        let rule = self.rules.resign?;
        let threshold = i64::from(rule.score);
        extend(&mut self.winning[mover.index()], score.is_some_and(|score| score >= threshold));
        extend(&mut self.losing[mover.index()], score.is_some_and(|score| score <= -threshold));
        [mover, !mover].into_iter().find(|&side| {
            let is_agreed = self.winning[(!side).index()] >= rule.moves;
            self.losing[side.index()] >= rule.moves
                && match rule.agreement {
                    Agreement::OneSided => side == mover,
                    Agreement::TwoSided => side == mover && is_agreed,
                    Agreement::TwoSidedEveryPly => is_agreed,
                }
        })
    }
}

fn extend(streak: &mut u64, holds: bool) {
    *streak = if holds { *streak + 1 } else { 0 };
}

/// A mate counts for more than any threshold.
fn centipawns(score: Score) -> i64 {
    match score {
        Score::Centipawns(score) => score.into(),
        Score::Mate(1..) => i64::MAX,
        Score::Mate(_) => -i64::MAX,
    }
}

#[cfg(test)]
mod tests {
    use super::Adjudicated::{Draw, TooLong, Win};
    use super::*;

    /// The ply at which a game with these scores is ended, and how. Only ply 5 moves a pawn.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(u64, Adjudicated)> {
        let (mut game, mut adjudicator) = (Game::load("chess").unwrap(), Adjudicator::new(rules));
        let moves = "Nf3 Nf6 Nc3 Nc6 a3 Nb8 Nb1 Ng8 Ng1 Nh6".split(' ');
        moves.zip(scores).zip(1..).find_map(|((text, &score), ply)| {
            game.play(game.parse_move(text, None).unwrap());
            Some((ply, adjudicator.after_move(&game, ply, Some(Score::Centipawns(score)))?))
        })
    }

    #[test]
    fn a_draw_needs_a_run_of_level_scores_without_a_pawn_move() {
        let rules = |after_move, min_halfmove_clock| Adjudication {
            draw: Some(DrawRule { after_move, moves: 2, score: 10, min_halfmove_clock }),
            ..Adjudication::default()
        };
        assert_eq!(ending(rules(0, 0), &[10, -10, 0, 0]), Some((4, Draw)));
        assert_eq!(ending(rules(0, 0), &[0, -11, 0, 0, 0, 0, 0, 0]), Some((8, Draw)));
        assert_eq!(ending(rules(0, 4), &[0, -11, 0, 0, 0, 0, 0, 0, 0]), Some((9, Draw)));
        assert_eq!(ending(rules(5, 0), &[0; 10]), Some((10, Draw)));
        let short = Adjudication { max_moves: Some(3), ..rules(5, 0) };
        assert_eq!(ending(short, &[0; 10]), Some((6, TooLong)));
    }

    #[test]
    fn a_loss_needs_a_run_of_bad_scores_and_perhaps_the_winners_agreement() {
        let rules = |agreement| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, agreement }),
            ..Adjudication::default()
        };
        let scores = [0, -500, 0, -499, 0, -500, 500, -600, 500, -600];
        for (agreement, ply) in
            [(Agreement::OneSided, 8), (Agreement::TwoSidedEveryPly, 9), (Agreement::TwoSided, 10)]
        {
            assert_eq!(ending(rules(agreement), &scores), Some((ply, Win(Color::White))));
        }
        assert_eq!(
            ending(rules(Agreement::OneSided), &[-500, 0, -500]),
            Some((3, Win(Color::Black)))
        );
    }
}
