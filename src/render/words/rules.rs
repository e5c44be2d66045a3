//! The rules other than the pieces' moves, in words.

use super::squares::by_side;
use super::{
    captures, castling, changes, checks, drops, goals, promotion, regional, regions, results,
};
use super::{king_name, names};
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::game::{Game, Roll};
use crate::rules::xbetza::{Ends, Route};
use crate::rules::{PieceType, Rules};

pub struct Rule {
    pub topic: &'static str,
    pub text: String,
}

/// A rule of orthodox chess is listed even if the game lacks it, so that its absence shows.
pub fn rules(game: &Game) -> Vec<Rule> {
    let rules = game.rules();
    let rules = [
        ("Board", Some(board(rules))),
        ("Shuffle", shuffle(rules)),
        ("Dice", dice(rules)),
        ("Passing", results::passing(rules)),
        ("Winning", Some(goals::winning(rules))),
        ("Check", checks::check(rules)),
        ("Stalemate", results::stalemate(rules)),
        ("Baring", baring(rules)),
        ("Captures", captures::captures(rules)),
        ("Effects", changes::matrix(rules)),
        ("Morphs", changes::morphs(rules)),
        ("Duck", regional::duck(rules)),
        ("Stones", regional::petrifying(rules)),
        ("Regions", regions::regions(rules)),
        ("Drops", drops::drops(rules)),
        ("Promotion", Some(promotion::promotion(rules))),
        ("Castling", Some(castling::castling(rules))),
        ("First moves", first_moves(rules)),
        ("En passant", Some(en_passant(rules))),
        ("Repetition", results::repetition(rules)),
        ("Draws", Some(results::draws(game))),
        ("Counting", regional::counting(rules)),
        ("Tie-break", results::tie_break(rules)),
    ];
    rules.into_iter().filter_map(|(topic, text)| Some(Rule { topic, text: text? })).collect()
}

fn board(rules: &Rules) -> String {
    let geometry = &rules.geometry;
    let size = format!("{} files by {} ranks", geometry.files, geometry.ranks);
    match geometry.holes.count() {
        0 => format!("{size}."),
        holes => format!(
            "{size}, with {holes} of the squares missing. Slides stop at a missing square; \
             leaps pass over it."
        ),
    }
}

fn shuffle(rules: &Rules) -> Option<String> {
    let groups = rules.shuffle.as_ref()?.groups.iter().filter(|group| !group.kinds.is_empty());
    let groups = groups.map(|group| {
        let is_alone =
            |&kind: &_| rules.start.board.squares_of(Piece::new(Color::White, kind)).count() == 1;
        let (alone, others) = (
            group.on_both_colours.filter(is_alone),
            group.on_both_colours.filter(|kind| !is_alone(kind)),
        );
        let conditions = [
            (others.collect(), "split evenly between light and dark squares"),
            (alone.collect(), "kept on the shade where it stands"),
            (group.symmetric, "placed symmetrically"),
        ];
        let conditions = conditions.into_iter().filter(|(kinds, _)| !kinds.is_empty());
        let conditions: String = conditions
            .map(|(kinds, how)| format!(", with the {} {how}", names(rules, kinds, "and")))
            .collect();
        names(rules, group.kinds, "and") + &conditions
    });
    let groups = groups.collect::<Vec<_>>().join("; then ");
    (!groups.is_empty())
        .then(|| format!("Before a game these are shuffled over their start squares: {groups}."))
}

fn dice(rules: &Rules) -> Option<String> {
    rules.dice?;
    let faces = Roll::all().map(|roll| match roll.kinds(rules) {
        KindSet::EMPTY => format!("{roll} nothing"),
        kinds => format!("{roll} {}", names(rules, kinds, "or")),
    });
    Some(format!(
        "Each turn begins with a roll that says what may move: {}. With no such move, the turn is lost.",
        faces.collect::<Vec<_>>().join("; ")
    ))
}

fn baring(rules: &Rules) -> Option<String> {
    let kinds = rules.baring;
    let state = if kinds.count() + rules.royal_kinds().count() == rules.pieces.len() {
        format!("only the {}", king_name(rules))
    } else {
        format!("no {}", names(rules, kinds, "or"))
    };
    (!kinds.is_empty()).then(|| {
        format!(
            "A player left with {state} loses, unless the very next move does the same to the \
             opponent, which draws."
        )
    })
}

fn kinds_with(rules: &Rules, test: impl Fn(&Route) -> bool) -> KindSet {
    let has_one =
        |piece: &PieceType| piece.all_routes().chain(&piece.movement.side_routes).any(&test);
    rules.kinds().filter(|&kind| has_one(rules.piece(kind))).collect()
}

fn first_moves(rules: &Rules) -> Option<String> {
    let kinds = kinds_with(rules, |route| route.initial);
    let mut text = format!("An unmoved {} has extra moves.", names(rules, kinds, "or"));
    if !rules.royal_kinds().common(kinds).is_empty() && !rules.king_capture {
        let may = if rules.leap_in_check { "may also" } else { "may not" };
        text += &format!(" The {} {may} use them while in check.", king_name(rules));
        if rules.leap_needs_safe_way {
            text +=
                " Its leap needs a shortest way to the target over squares that are not attacked.";
        }
        if !rules.leap_cancellers.is_empty() {
            let enemies = names(rules, rules.leap_cancellers, "or");
            text += &format!(" It loses them when an enemy {enemies} moves onto its rank or file.");
        }
    }
    (!kinds.is_empty()).then_some(text)
}

fn en_passant(rules: &Rules) -> String {
    let takers = kinds_with(rules, |route| route.ends.has(Ends::EN_PASSANT));
    let region = |kind| rules.piece(kind).regions.en_passant;
    let may_take =
        |&kind: &_| rules.geometry.squares().any(|s| region(kind).iter().any(|r| r.has(s)));
    let takers: KindSet = takers.filter(may_take).collect();
    let runners = kinds_with(rules, |route| route.legs.iter().any(|leg| leg.sets_ep));
    let victims = rules.royal.map_or(runners, |king| runners.without(king));
    let mut sentences = Vec::new();
    if !takers.is_empty() && !victims.is_empty() {
        sentences.push(format!(
            "The {} may capture an enemy {} that has just run past a square, as if it had stopped there.",
            names(rules, takers, "or"),
            names(rules, victims, "or")
        ));
        sentences.extend(regions::limited(rules, takers, region).into_iter().map(
            |(kinds, region)| {
                format!(
                    "The {} does so only on {}.",
                    names(rules, kinds, "or"),
                    by_side(rules, region)
                )
            },
        ));
    }
    if rules.royal.is_some_and(|king| runners.has(king)) && !rules.king_capture {
        let royal = king_name(rules);
        sentences.push(format!("The {royal} may not run past an attacked square."));
    }
    if sentences.is_empty() { "None.".into() } else { sentences.join(" ") }
}
