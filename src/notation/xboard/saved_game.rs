//! What XBoard needs in a PGN file to replay a game that it does not know.

use super::legs::{is_idle, unloads};
use super::moves::{XBoardSpelling, own_letter, turns};
use super::setup::{XBoardSetup, needs_rank_offset};
use crate::board::{Color, Piece};
use crate::game::{Extra, Game, Move};
use crate::rules::{RareState, Rules, Setup};

/// The value of the `VariantMen` tag. XBoard forgets an engine's `piece` lines when it loads a
/// game, and reads this instead.
pub fn variant_men(setup: &XBoardSetup, rules: &Rules) -> Option<String> {
    let pieces =
        setup.described_pieces(rules, false).map(|(letter, moves)| format!("{letter}:{moves}"));
    rules.xboard_name.is_none().then(|| pieces.collect::<Vec<_>>().join(";"))
}

/// With the ranks numbered as they are under `caravan gui`.
pub fn spelling(rules: &Rules) -> XBoardSpelling {
    XBoardSpelling::of(rules).lowered(needs_rank_offset(rules).into())
}

/// Long algebraic notation, which leaves nothing to XBoard's idea of the rules.
pub fn spell(setup: &XBoardSetup, game: &Game, mv: Move) -> String {
    let (rules, geometry) = (game.rules(), &game.rules().geometry);
    if mv.dropped().is_some()
        || rules.has_duck
        || unloads(game, mv)
        || mv.is_castling() && rules.is_chess960() && rules.xboard_name.is_some()
    {
        return spelling(rules).write_move(game, mv);
    }
    let (from, to) = (setup.origin(game, mv), setup.target(game, mv));
    let Some(piece) = game.placement()[from].filter(|_| !is_idle(game, mv)) else {
        return "--".into();
    };
    let name = |square| spelling(rules).in_their_ranks(&geometry.name(square));
    let stops: Vec<_> =
        setup.stops(game, mv).into_iter().map(|s| format!("x{}", name(s))).collect();
    let way =
        stops.concat() + if stops.is_empty() && game.victim(mv).is_some() { "x" } else { "-" };
    let letter = match rules.piece(piece.kind()).turned_from {
        Some(origin) => format!("+{}", own_letter(rules, origin)),
        None => own_letter(rules, piece.kind()).into(),
    };
    let promotion = match mv.promotion() {
        Some(_) if turns(game, mv) => setup.turning_suffix().into(),
        Some(kind) => format!("={}", own_letter(rules, kind)),
        None => match game.extra(mv) {
            Some(Extra::Gate { kind, .. }) => {
                format!("/{}", rules.letter(Piece::new(Color::White, kind)))
            }
            _ => String::new(),
        },
    };
    format!("{letter}{}{way}{}{promotion}", name(from), name(to))
}

/// XBoard counts checks from the first position on, and reads no counters or counts.
pub fn fen(start: &Game) -> String {
    let plain = start.with_setup(&Setup { rare: RareState::default(), ..start.setup() });
    let fen = super::write_fen(plain.as_ref().map_or(start, |(game, _)| game));
    let is_counter = |field: &&str| {
        field.starts_with(|c: char| c.is_ascii_digit())
            && field.contains('+')
            && !field.contains('/')
    };
    fen.split(' ').filter(|field| !is_counter(field)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_spelt_as_xboard_reads_them() {
        let kamil = "10/10/5k4/1P8/10/10/10/10/5K2R1/10 w K - 0 1";
        let camelopard = "6k5/12/12/12/12/12/12/12/12/12/12/6K4H w K - 0 1";
        let seirawan = "4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1";
        let oblong = "r2k/4/4/4/4/4/4/4/4/4/4/4/4/4/4/R2K b - - 0 1";
        for (name, fen, text, expected) in [
            ("modern-kamil", kamil, "b8=C", "Pb6-b7=C"),
            ("modern-kamil", kamil, "O-O", "Kf1-h1"),
            ("camelopard", camelopard, "O-O", "Kg1xl1-k1"),
            ("oblong-dice", oblong, "Rxa1", "Ra15xa0"),
            ("oblong-dice", oblong, "--", "--"),
            ("seirawan", seirawan, "e1e2h", "Ke1-e2/H"),
            ("seirawan", seirawan, "h1e1h", "Rh1-e1/H"),
        ] {
            let game = Game::load(name).unwrap().with_fen(fen).unwrap().0;
            let mv = game.parse_move(text, None).unwrap();
            assert_eq!(spell(&XBoardSetup::new(game.rules()), &game, mv), expected);
            assert_eq!(spelling(game.rules()).read_move(&game, expected, None), Ok(mv));
        }
        let game = Game::load("seirawan").unwrap().with_fen(seirawan).unwrap().0;
        let read = spelling(game.rules()).read_move(&game, "Rxe1/H", None);
        assert_eq!(game.coordinates(read.unwrap()), "h1e1h");
    }
}
