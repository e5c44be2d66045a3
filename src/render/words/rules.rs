//! The rules other than the pieces' moves, in words.

use super::promotion::promotion;
use super::{name, names};
use crate::board::{Bitboard, Color, KindSet, Square};
use crate::engine::Game;
use crate::game::Roll;
use crate::variant::xbetza::{Ends, Route};
use crate::variant::{Castling, Variant};

pub struct Rule {
    pub topic: &'static str,
    pub text: String,
}

/// A rule of orthodox chess is listed even if the game lacks it, so that its absence shows.
pub fn rules(game: &Game) -> Vec<Rule> {
    let variant = game.variant();
    let rules = [
        ("Board", Some(board(variant))),
        ("Shuffle", shuffle(variant)),
        ("Dice", dice(variant)),
        ("Passing", passing(variant)),
        ("Winning", Some(winning(variant))),
        ("Stalemate", stalemate(variant)),
        ("Baring", baring(variant)),
        ("Promotion", Some(promotion(variant))),
        ("Castling", Some(castling(variant))),
        ("First moves", first_moves(variant)),
        ("En passant", Some(en_passant(variant))),
        ("Draws", Some(draws(game))),
    ];
    rules.into_iter().filter_map(|(topic, text)| Some(Rule { topic, text: text? })).collect()
}

fn board(variant: &Variant) -> String {
    let geometry = &variant.geometry;
    let size = format!("{} files by {} ranks", geometry.files, geometry.ranks);
    match geometry.holes.count() {
        0 => format!("{size}."),
        holes => format!(
            "{size}, with {holes} of the squares missing. Slides stop at a missing square; \
             leaps pass over it."
        ),
    }
}

fn shuffle(variant: &Variant) -> Option<String> {
    let groups = variant.shuffle.as_ref()?.groups.iter().filter(|group| !group.kinds.is_empty());
    let groups = groups.map(|group| {
        let conditions = [
            (group.on_both_shades, "split evenly between light and dark squares"),
            (group.symmetric, "placed symmetrically"),
        ];
        let conditions = conditions.into_iter().filter(|(kinds, _)| !kinds.is_empty());
        let conditions: String = conditions
            .map(|(kinds, how)| format!(", with the {} {how}", names(variant, kinds, "and")))
            .collect();
        names(variant, group.kinds, "and") + &conditions
    });
    let groups = groups.collect::<Vec<_>>().join("; then ");
    (!groups.is_empty())
        .then(|| format!("Before a game these are shuffled over their start squares: {groups}."))
}

fn dice(variant: &Variant) -> Option<String> {
    variant.rules.dice?;
    let faces = Roll::all().map(|roll| match roll.kinds(variant) {
        KindSet::EMPTY => format!("{roll} nothing"),
        kinds => format!("{roll} {}", names(variant, kinds, "or")),
    });
    Some(format!(
        "Each turn begins with a roll that says what may move: {}. With no such move, the turn is lost.",
        faces.collect::<Vec<_>>().join("; ")
    ))
}

fn passing(variant: &Variant) -> Option<String> {
    let rules = &variant.rules;
    let text = if rules.king_capture {
        "A player may always pass."
    } else {
        "A player who is not in check may pass."
    };
    rules.passing.then(|| text.into())
}

fn winning(variant: &Variant) -> String {
    let royal = name(variant, variant.royal);
    if variant.rules.king_capture {
        format!("Capture the {royal}. There is no check.")
    } else {
        format!("Checkmate the {royal}.")
    }
}

fn stalemate(variant: &Variant) -> Option<String> {
    let rules = &variant.rules;
    let text = if rules.stalemate_loses { "The stalemated player loses." } else { "A draw." };
    // A player who can pass is never stalemated.
    (!rules.passing && rules.dice.is_none()).then(|| text.into())
}

fn baring(variant: &Variant) -> Option<String> {
    let men = variant.rules.baring;
    let state = if men.count() + 1 == variant.pieces.len() {
        format!("only the {}", name(variant, variant.royal))
    } else {
        format!("no {}", names(variant, men, "or"))
    };
    (!men.is_empty()).then(|| {
        format!(
            "A player left with {state} loses, unless the very next move does the same to the \
             opponent, which draws."
        )
    })
}

fn castling(variant: &Variant) -> String {
    let trip = |from: Square, to: Square| {
        let piece = variant.start[from].map(|piece| name(variant, piece.kind()));
        let (from, to) = (variant.geometry.name(from), variant.geometry.name(to));
        format!("{} {from}-{to}", piece.unwrap_or_default())
    };
    let spell = |c: &Castling| {
        format!("{} with {}", trip(c.king_from, c.king_to), trip(c.partner_from, c.partner_to))
    };
    let [white, black] = Color::BOTH.map(|color| {
        let own = variant.castlings.iter().filter(|castling| castling.color == color);
        let own = own.map(spell).collect::<Vec<_>>().join(", or ");
        if own.is_empty() { "none".into() } else { own }
    });
    if variant.castlings.is_empty() {
        let castlers = variant.kinds().filter(|&k| !variant.piece(k).movement.castling.is_empty());
        return match names(variant, castlers, "or").as_str() {
            "" => "None.".into(),
            castlers => format!("None: the start position gives the {castlers} no way to castle."),
        };
    }
    let mut text = format!(
        "White: {white}. Black: {black}. Neither piece may have moved, and the squares between \
         them must be empty."
    );
    if !variant.rules.king_capture {
        let royal = name(variant, variant.royal);
        text += &format!(" The {royal} may not castle out of, through or into check.");
    }
    text
}

fn kinds_with(variant: &Variant, test: impl Fn(&Route) -> bool) -> KindSet {
    variant.kinds().filter(|&kind| variant.piece(kind).movement.routes.iter().any(&test)).collect()
}

fn first_moves(variant: &Variant) -> Option<String> {
    let kinds = kinds_with(variant, |route| route.initial);
    let mut text = format!("An unmoved {} has extra moves.", names(variant, kinds, "or"));
    if kinds.has(variant.royal) && !variant.rules.king_capture {
        let may = if variant.rules.leap_in_check { "may also" } else { "may not" };
        text += &format!(" The {} {may} use them while in check.", name(variant, variant.royal));
    }
    (!kinds.is_empty()).then_some(text)
}

fn en_passant(variant: &Variant) -> String {
    let takers = kinds_with(variant, |route| route.ends.has(Ends::EN_PASSANT));
    let runners = kinds_with(variant, |route| route.legs.iter().any(|leg| leg.leaves_trail));
    let victims = runners.without(variant.royal);
    let mut sentences = Vec::new();
    if !takers.is_empty() && !victims.is_empty() {
        sentences.push(format!(
            "The {} may capture an enemy {} that has just run past a square, as if it had stopped there.",
            names(variant, takers, "or"),
            names(variant, victims, "or")
        ));
    }
    if runners.has(variant.royal) && !variant.rules.king_capture {
        let royal = name(variant, variant.royal);
        sentences.push(format!("The {royal} may not run past an attacked square."));
    }
    if sentences.is_empty() { "None.".into() } else { sentences.join(" ") }
}

fn draws(game: &Game) -> String {
    let variant = game.variant();
    let pawns = names(variant, variant.kinds().filter(|&kind| variant.is_pawn(kind)), "or");
    let progress = if pawns.is_empty() {
        "a capture".into()
    } else {
        format!("a capture or a move by a {pawns}")
    };
    let causes = [
        variant.rules.repetitions.map(|times| format!("The same position {times} times.")),
        variant.rules.draw_moves.map(|moves| format!("{moves} moves each without {progress}.")),
        game.has_dead_positions().then(|| "Too little material to mate.".into()),
    ];
    let causes: Vec<String> = causes.into_iter().flatten().collect();
    if causes.is_empty() { "None by repetition or move count.".into() } else { causes.join(" ") }
}

#[cfg(test)]
mod tests {
    use crate::game::Move;
    use crate::game::tests::position;

    #[test]
    fn passing_is_described_as_it_is_played() {
        for (key, in_check_too) in [("kingCapture=0", false), ("kingCapture=1", true)] {
            let game = format!("parent=chess\npassing=1\n{key}");
            let attacked = position::<u64>(&game, Some("4k3/8/8/8/8/8/8/r3K3 w"));
            assert_eq!(attacked.legal_moves().contains(&Move::PASS), in_check_too);
            assert_eq!(
                super::passing(attacked.variant()).unwrap().contains("always"),
                in_check_too
            );
        }
    }
}
