//! What XBoard needs in a PGN file to replay a game that it does not know.

use super::setup::Setup;
use crate::engine::Game;
use crate::game::Move;
use crate::variant::Variant;

/// XBoard forgets an engine's `piece` lines when it loads a game, and reads this tag instead.
pub fn men_tag(setup: &Setup, variant: &Variant) -> Option<(&'static str, String)> {
    let men =
        setup.described_pieces(variant, false).map(|(letter, moves)| format!("{letter}:{moves}"));
    variant.xboard_name.is_none().then(|| ("VariantMen", men.collect::<Vec<_>>().join(";")))
}

/// Long algebraic notation, which leaves nothing to XBoard's idea of the rules, with the ranks
/// numbered as they are under `caravan gui`.
pub fn spell(setup: &Setup, game: &Game, chosen: Move) -> String {
    let (variant, geometry) = (game.variant(), &game.variant().geometry);
    let Some(piece) = game.placement()[chosen.from()].filter(|_| !chosen.is_pass()) else {
        return "--".into();
    };
    let first_rank = i32::from(geometry.ranks != 10 && !setup.needs_rank_offset);
    let name =
        |square| format!("{}{}", geometry.file_letter(square), geometry.rank(square) + first_rank);
    let way = match setup.detour(game, chosen) {
        Some(square) => format!("x{}-", name(square)),
        None => if game.victim(chosen).is_some() { "x" } else { "-" }.into(),
    };
    let letter = |kind| variant.piece(kind).letter;
    let promotion = chosen.promotion().map(|kind| format!("={}", letter(kind))).unwrap_or_default();
    format!("{}{}{way}{}{promotion}", letter(piece.kind()), name(chosen.from()), name(chosen.to()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_spelt_as_xboard_reads_them() {
        let kamil = "10/10/5k4/1P8/10/10/10/10/5K2R1/10 w K - 0 1";
        let camelopard = "6k5/12/12/12/12/12/12/12/12/12/12/6K4H w K - 0 1";
        let oblong = "r2k/4/4/4/4/4/4/4/4/4/4/4/4/4/4/R2K b - - 0 1";
        for (name, fen, text, expected) in [
            ("modern-kamil", kamil, "b8=C", "Pb6-b7=C"),
            ("modern-kamil", kamil, "O-O", "Kf1-h1"),
            ("camelopard", camelopard, "O-O", "Kg1xl1-k1"),
            ("oblong-dice", oblong, "Rxa1", "Ra15xa0"),
            ("oblong-dice", oblong, "--", "--"),
        ] {
            let game = Game::load(name).unwrap().with_fen(fen).unwrap().0;
            let chosen = game.parse_move(text, None).unwrap();
            assert_eq!(spell(&Setup::new(game.variant()), &game, chosen), expected);
        }
    }
}
