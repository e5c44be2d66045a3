//! The en passant field: one or more squares, then the victim's if it is in doubt.

use crate::board::{Bitboard, Piece, Square};
use crate::game::Position;
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    pub(super) fn read_en_passant(
        &mut self,
        field: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let (mut squares, mut rest) = (B::EMPTY, if field == "-" { "" } else { field });
        while !rest.is_empty() {
            let Some((square, after)) = self.variant().geometry.split_square(rest, 1) else {
                return Err(format!(
                    "the en passant field '{}' is not a square of this board",
                    excerpt(field)
                ));
            };
            (squares, rest) = (squares | B::single(square), after);
        }
        if squares.none() {
            return Ok(());
        }
        let (trail, named) = (squares & !self.occupied(), squares & self.occupied());
        let mut makers = self.trail_makers(trail).into_iter();
        match makers.find(|&maker| trail.any() && (named & !B::single(maker)).none()) {
            Some(maker) => self.open_trail(trail, maker),
            None => warnings.push(format!(
                "dropped the en passant square '{}', which no move can have just passed",
                excerpt(field)
            )),
        }
        Ok(())
    }

    pub(super) fn write_en_passant(&self) -> String {
        let (trail, maker) = (self.state.trail, self.state.trail_maker);
        if trail.none() {
            return "-".into();
        }
        let in_doubt = (self.trail_makers(trail) != [maker]).then_some(maker);
        trail.squares().chain(in_doubt).map(|square| self.variant().geometry.name(square)).collect()
    }

    /// The pieces that can have just moved and left all these en passant squares.
    fn trail_makers(&self, trail: B) -> Vec<Square> {
        let (variant, mover_color) = (self.variant(), !self.side);
        let mut makers = Vec::new();
        for kind in variant.kinds().filter(|&kind| kind != variant.royal) {
            let mover = self.tables.mover(Piece::new(mover_color, kind));
            let arrived =
                self.of_kinds(variant.promotes_to(kind).with(kind)) & self.of_color(mover_color);
            let vacated = self.tables.board & !self.occupied();
            for from in vacated.squares().filter(|&from| (trail & !mover.trails[from]).none()) {
                for to in (arrived & mover.all_targets(from)).squares() {
                    let before = self.occupied() ^ B::from_squares([from, to]);
                    let mut left = B::EMPTY;
                    mover.for_each_open_path(from, before, true, |path| {
                        left |= if path.to == to { path.trail.resized() } else { B::EMPTY };
                    });
                    let was_promoted = !self.of_kind(kind).has(to);
                    let can_have_promoted =
                        self.tables.piece(Piece::new(mover_color, kind)).promotes_from.has(from);
                    if (trail & !left).none()
                        && (!was_promoted || can_have_promoted)
                        && !makers.contains(&to)
                    {
                        makers.push(to);
                    }
                }
            }
        }
        makers
    }
}
