//! How an engine is told which game it plays and where that starts, in either protocol.

use std::path;

use super::error::PlayerError;
use super::options::DeclaredOptions;
use super::process::Process;
use crate::game::{Game, Move};
use crate::notation::xboard::native;
use crate::rules::Rules;
use crate::tournament::plan::EngineSpec;
use crate::variant::{builtin, split_source};

/// The option through which an engine loads games.
pub const VARIANT_PATH: &str = "VariantPath";

/// What one engine must be told.
pub struct GameSetup {
    /// The user's, after the definition file if the engine is given that.
    pub options: Vec<(String, String)>,
    /// The names under which the engine may know the game, the likeliest first.
    pub names: Vec<String>,
    /// Whether this is the game that an engine plays unless it is told another.
    pub is_default_game: bool,
    /// Whether the engine is sure to start from our array. Programs differ even over old games.
    pub shares_start: bool,
}

impl GameSetup {
    pub fn new(process: &Process, declared: &DeclaredOptions) -> GameSetup {
        let (context, spec) = (process.context, process.spec);
        let (source, rules) = (&context.plan.variant, context.game.rules());
        let is_built_in = builtin::find(source).is_some();
        let is_told = spec.variant.is_some()
            || spec.options.iter().any(|option| option.0.eq_ignore_ascii_case(VARIANT_PATH));
        let needs_file = !is_built_in && !is_told && declared.find(VARIANT_PATH).is_some();
        let file = path::absolute(split_source(source).0).ok().filter(|_| needs_file);
        let file = file.map(|file| (VARIANT_PATH.into(), file.display().to_string()));

        // A file may have a built-in game's name and other rules.
        let namesake = builtin::find(&rules.name).filter(|_| !is_built_in);
        let differs = namesake.and_then(|game| Rules::load(game.name).ok());
        let differs = differs.is_some_and(|other| other.fingerprint() != rules.fingerprint());
        let names = match &spec.variant {
            Some(name) => vec![name.clone()],
            None if needs_file || differs => vec![rules.name.clone()],
            None => usual_names(rules),
        };
        if differs && !needs_file && !is_told {
            process.warn(&format!("cannot load {source}, and its own '{}' may differ", rules.name));
        }
        let is_default =
            |name: &String| builtin::find(name).is_some_and(|game| game.name == builtin::DEFAULT);
        let goes_by_name = spec.variant.is_some() || !(needs_file || differs);
        let is_default_game = goes_by_name && names.iter().any(is_default);
        // With a name that is not one of ours, the user vouches for the engine's own definition.
        let is_vouched_for =
            spec.variant.as_ref().is_some_and(|name| builtin::find(name).is_none());
        // XBoard's own games have one array everywhere, though not always the same letters.
        let is_standard = rules.xboard_name.is_some() && usual_names(rules).contains(&names[0]);
        GameSetup {
            options: file.into_iter().chain(spec.options.iter().cloned()).collect(),
            names,
            is_default_game,
            shares_start: needs_file || is_built_in && (is_standard || is_vouched_for),
        }
    }

    /// The first of our names for the game that the engine lists, as the engine spells it.
    pub fn listed_name(&self, listed: &[String]) -> Option<String> {
        let find = |name: &String| listed.iter().find(|own| own.eq_ignore_ascii_case(name));
        self.names.iter().find_map(find).cloned()
    }
}

fn usual_names(rules: &Rules) -> Vec<String> {
    let aliases = builtin::ALIASES.iter().filter(|alias| alias.1 == rules.name);
    let others = rules.xboard_name.as_deref().into_iter().chain(aliases.map(|alias| alias.0));
    [rules.name.as_str()].into_iter().chain(others).map(Into::into).collect()
}

pub fn unknown_game(spec: &EngineSpec, name: &str) -> PlayerError {
    PlayerError::Unusable(format!(
        "{spec} does not offer the game '{name}'; if it has another name for it, add variant=NAME"
    ))
}

/// The position before the opening's moves, unless the engine starts from it anyway.
pub fn set_up_position(opening: &Game, shares_start: bool) -> Option<Game> {
    let start = opening.rewound();
    let is_array = !native::has_any_array(start.rules()) && start.fen() == start.restarted().fen();
    (!(shares_start && is_array)).then_some(start)
}

/// In a game whose castling is sent as `O-O`, a position of kings, partners and pawns, and a castling.
pub fn ready_to_castle(game: &Game) -> Option<(Game, Move)> {
    let rules = Some(game.rules()).filter(|r| r.is_chess960() && r.xboard_name.is_some())?;
    let mut board = rules.start.board.clone();
    for (square, piece) in rules.start.board.pieces() {
        let castles =
            rules.castlings.iter().any(|c| [c.king_from, c.partner_from].contains(&square));
        board[square] = Some(piece).filter(|_| castles || rules.is_pawn(piece.kind()));
    }
    let game = game.starting_from(board).ok()?;
    let castling = game.legal_moves(None).into_iter().find(|mv| mv.is_castling())?;
    Some((game, castling))
}
