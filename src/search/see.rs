//! Static exchange evaluation (SEE). Each capture is tested along its own path with
//! the board as it then stands, so bent riders and hoppers come out right.

use crate::board::{Bitboard, Square, cpu};
use crate::eval::Model;
use crate::game::{Move, Position};
use crate::rules::xbetza::Ends;

/// Whether the captures on a move's square leave its maker at least `threshold` up.
#[inline(always)]
pub fn see_ge<B: Bitboard>(
    position: &Position<B>,
    model: &Model<B>,
    first: Move,
    threshold: i32,
) -> bool {
    let standing = match position.piece_at(first.from()).filter(|_| first.is_one_piece_move()) {
        Some(piece) => Some(first.promotion().unwrap_or(piece.kind())),
        None => first.dropped(),
    };
    let Some(standing) = standing else { return threshold <= 0 };
    let surplus = gain(position, model, first) - threshold;
    if surplus < 0 || surplus >= model.value(standing) {
        return surplus >= 0;
    }
    cpu::fastest(
        #[inline(always)]
        || {
            let value_on = |square| value_on(position, model, square);
            swap_off(position, value_on, first, model.value(standing) - surplus)
        },
    )
}

/// What a move wins if there is no answer.
#[inline(always)]
pub fn gain<B: Bitboard>(position: &Position<B>, model: &Model<B>, mv: Move) -> i32 {
    let promoted = mv.promotion().zip(position.piece_at(mv.from()));
    position.victim(mv).map_or(0, |victim| model.value(victim.kind()))
        + promoted.map_or(0, |(kind, piece)| model.value(kind) - model.value(piece.kind()))
}

#[inline(always)]
pub fn value_on<B: Bitboard>(position: &Position<B>, model: &Model<B>, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| model.value(piece.kind()))
}

/// `margin` is how far past its goal the side to capture gets by doing so.
#[inline(always)]
pub fn swap_off<B: Bitboard>(
    position: &Position<B>,
    value_on: impl Fn(Square) -> i32,
    first: Move,
    mut margin: i32,
) -> bool {
    let (us, to) = (position.side_to_move(), first.to());
    let gone = B::single(first.from()) | B::single(position.capture_square(first));
    let (mut occupied, mut side) = (position.occupied() & !gone | B::single(to), !us);
    loop {
        let mut cheapest: Option<(i32, Square)> = None;
        for from in (position.pseudo_attackers(to, side) & occupied).squares() {
            let value = value_on(from);
            if cheapest.is_none_or(|(least, _)| value < least)
                && position.path_is_open(from, to, occupied, Ends::CAPTURE)
            {
                cheapest = Some((value, from));
            }
        }
        let Some((value, from)) = cheapest else { return side != us };
        // Meeting the threshold exactly is enough for us, and not for them.
        margin = value - margin;
        if margin < i32::from(side == us) {
            return side == us;
        }
        occupied ^= B::single(from);
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::U256;
    use crate::game::tests::position;

    /// `balance` lists the pieces won in capitals, and those lost in lower case.
    fn check(game: &str, fen: &str, text: &str, balance: &str) {
        let position = position::<U256>(game, Some(fen));
        let model = Model::new(position.tables().clone());
        let worth = |c: char| {
            model.value(position.rules().kind_of(c).unwrap())
                * if c.is_uppercase() { 1 } else { -1 }
        };
        let (first, expected) =
            (position.parse_move(text, None).unwrap(), balance.chars().map(worth).sum());
        assert!(see_ge(&position, &model, first, expected), "{fen} {text}");
        assert!(!see_ge(&position, &model, first, expected + 1), "{fen} {text}");
    }

    #[test]
    fn pieces_behind_others_join_in() {
        check("chess", "3rk3/8/8/3p4/8/8/3R4/4K3 w", "Rxd5", "Pr");
        check("chess", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", "P");
        check("chess", "8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", "P");
    }

    #[test]
    fn a_bent_path_is_not_the_same_backwards() {
        // The snake on f6 gets to h7 by g7; the way back would be by g6.
        let fen = |sixth: &str, seventh: &str| {
            format!("k11/12/12/12/7H4/{seventh}/{sixth}/12/12/12/12/K11 w")
        };
        check("camelopard", &fen("5sp5", "7t4"), "Hxh7", "Th");
        check("camelopard", &fen("5s6", "6Pt4"), "Hxh7", "T");
    }

    #[test]
    fn a_cannon_loses_its_screen() {
        let game = "parent=chess\ncannon:C:mRcpR::\n";
        check(game, "k7/8/8/3p4/8/3R4/8/K2c4 w", "Rxd5", "P");
        check(game, "k7/8/8/3p4/3R4/3P4/8/K2c4 w", "Rxd5", "Pr");
    }
}
