//! What a user asks of the tables: an ending's statistics, or one position's result.

use super::{EndgameError, Material, Metric, TableHost, TableVerdict, Tablebase};
use crate::board::Color;
use crate::game::{Game, Move, each_width};
use crate::rules::{Placement, Setup};

/// How an ending's legal placements end for the side to move.
#[derive(Clone, Debug)]
pub struct EndingShares {
    /// Won, drawn and lost.
    pub percentages: [f64; 3],
    /// The longest win's moves and FEN.
    pub longest: Option<(i32, String)>,
}

/// A position's verdict, and its moves' with the best first.
pub type PositionVerdicts = (TableVerdict, Vec<(Move, TableVerdict)>);

impl Material {
    pub fn on_board(game: &Game) -> Material {
        Material::new(game.rules(), game.piece_list().into_iter().map(|(piece, _)| piece))
    }
}

impl Tablebase {
    pub fn solve_shares(
        &mut self,
        material: &Material,
        side: Color,
        host: &mut dyn TableHost,
    ) -> Result<EndingShares, EndgameError> {
        self.solve(material, Metric::ToWin, host)?;
        let summary = self.set().summary(material, side).expect("it has just been solved");
        let total = summary.counts.iter().sum::<u64>().max(1) as f64;
        let longest = summary.longest.and_then(|(pieces, value)| {
            let mut board = Placement::EMPTY;
            pieces.into_iter().for_each(|(piece, square)| board[square] = Some(piece));
            let setup = Setup { side, rights: Some(Vec::new()), ..Setup::new(board) };
            Some((value.moves()?, self.game.with_setup(&setup).ok()?.0.fen()))
        });
        let percentages = summary.counts.map(|count| 100.0 * count as f64 / total);
        Ok(EndingShares { percentages, longest })
    }

    /// A game that is over has no moves.
    pub fn solve_position(
        &mut self,
        game: &Game,
        host: &mut dyn TableHost,
    ) -> Result<PositionVerdicts, EndgameError> {
        let material = Material::on_board(game);
        if material.count() <= super::material::MAX_PIECES
            && each_width!(game.position(), position => position.has_rights())
        {
            return Err(EndgameError::Rights);
        }
        self.solve(&material, Metric::ToWin, host)?;
        let (mut verdict, mut moves) = self.look_up(game).ok_or(EndgameError::Unreachable)?;
        let mut all = moves.iter().map(|entry| entry.1).chain([verdict]);
        if all.any(|verdict| verdict.within_move_rule.is_none()) {
            self.solve(&material, Metric::ToZeroing, host)?;
            (verdict, moves) = self.look_up(game).ok_or(EndgameError::Unreachable)?;
        }
        match game.outcome() {
            // A count starts only with the first move.
            None => {
                verdict.within_move_rule =
                    moves.first().map(|best| best.1.within_move_rule == Some(true))
            }
            Some(_) => moves.clear(),
        }
        Ok((verdict, moves))
    }

    fn look_up(&self, game: &Game) -> Option<PositionVerdicts> {
        each_width!(game.position(), at => Some((self.set().verdict(at)?, self.set().moves(at)?)))
    }
}
