//! What a player may type.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::players::{Seat, parse_level};
use crate::notation::pgn::MoveForm;
use crate::rules::{Passing, Rules};
use crate::text::excerpt;

pub enum PlayCommand<'a> {
    /// Any text that is no command.
    Move(&'a str),
    /// Of a square or a kind of piece, or all of them if the text is empty.
    Moves(&'a str),
    Piece(&'a str),
    Hint,
    Undo,
    Go,
    Side(Seat),
    Level(u32),
    Time(Duration),
    Board,
    Flip,
    Rules,
    Fen,
    Pgn(Option<MoveForm>),
    Save(Option<PathBuf>, Option<MoveForm>),
    /// The game of this number, or else the last.
    Load(PathBuf, Option<NonZeroUsize>),
    Resign,
    New,
    Help,
    Quit,
}

/// Each command's usage, which begins with its name, and what it does.
const COMMANDS: [(&str, &str); 19] = [
    ("moves [SQUARE|PIECE]", "all legal moves, or those of a square or a piece"),
    ("piece [LETTER|NAME]", "how a piece moves, or a list of the pieces"),
    ("hint", "the move that the engine would play"),
    ("undo", "take back your last move"),
    ("go", "change sides: the engine makes this move"),
    ("side white|black|both", "choose who you play"),
    ("level 0-20", "the engine's strength"),
    ("time SECONDS", "the engine's time for a move"),
    ("board", "draw the board again"),
    ("flip", "turn the board round"),
    ("rules", "the rules of this game"),
    ("fen", "the position as FEN"),
    ("pgn [xboard]", "the game so far as PGN, in XBoard's form if asked"),
    ("save [FILE] [xboard]", "add the game to a PGN file and keep it up to date"),
    ("load FILE [N]", "go on with a PGN file's last game, or its game N"),
    ("resign", "give up the game"),
    ("new", "start another game"),
    ("help", "this list"),
    ("quit", "leave"),
];

impl<'a> PlayCommand<'a> {
    pub fn parse(line: &'a str) -> Result<PlayCommand<'a>, String> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim());
        let bare = match word.as_str() {
            "moves" => return Ok(PlayCommand::Moves(rest)),
            "piece" | "pieces" => return Ok(PlayCommand::Piece(rest)),
            "side" => return Seat::parse(rest).map(PlayCommand::Side),
            "level" => return parse_level(rest).map(PlayCommand::Level),
            "time" => return parse_time(rest).map(PlayCommand::Time),
            "pgn" if rest.is_empty() => PlayCommand::Pgn(None),
            "pgn" => {
                let why = || format!("pgn takes xboard or san, not '{}'", excerpt(rest));
                return Ok(PlayCommand::Pgn(Some(parse_form(rest).ok_or_else(why)?)));
            }
            "save" => return Ok(parse_save(rest)),
            "load" => return parse_load(rest),
            "hint" => PlayCommand::Hint,
            "undo" => PlayCommand::Undo,
            "go" => PlayCommand::Go,
            "board" => PlayCommand::Board,
            "flip" => PlayCommand::Flip,
            "rules" => PlayCommand::Rules,
            "fen" => PlayCommand::Fen,
            "resign" => PlayCommand::Resign,
            "new" => PlayCommand::New,
            "help" | "?" => PlayCommand::Help,
            "quit" | "exit" => PlayCommand::Quit,
            _ if may_be_move(line) => return Ok(PlayCommand::Move(line)),
            _ => return Err(unknown(&word)),
        };
        if rest.is_empty() { Ok(bare) } else { Err(format!("{word} takes nothing after it")) }
    }
}

/// Only passing and castling are written without a rank.
fn may_be_move(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    word.contains(|c: char| c.is_ascii_digit())
        || word.len() == 1
        || word.eq_ignore_ascii_case("pass")
        || word.chars().take_while(|c| !"/,".contains(*c)).all(|c| "oO-+#!?".contains(c))
}

fn unknown(word: &str) -> String {
    let word = excerpt(word);
    let mut names = COMMANDS.iter().filter_map(|(usage, _)| usage.split(' ').next());
    let is_near = |name: &&str| name.starts_with(&word) || strsim::osa_distance(name, &word) == 1;
    let advice = match names.find(is_near) {
        Some(name) => format!("did you mean {name}?"),
        None => "help lists the commands".into(),
    };
    format!("'{word}' is neither a move nor a command; {advice}")
}

pub fn help(rules: &Rules) -> String {
    let lines = COMMANDS.iter().map(|(usage, job)| format!("\n  {usage:23}{job}"));
    let turns_over = rules.pieces.iter().any(|piece| piece.turned_from.is_some());
    let either_face = rules.drops.as_ref().is_some_and(|drops| drops.either_face);
    let has_side_moves = rules.kinds().any(|kind| rules.has_side_moves(kind));
    let forms = [
        (rules.has_duck, "e4,e5", "move, then put the duck on e5"),
        (rules.gating, "Nc3/H", "move, and bring a piece in behind"),
        (rules.gating, "O-O/Hh1", "castle, and bring a piece in on h1"),
        (rules.promotion.is_own_turn, "d5=F, d5c6=F", "promote in place, or with a step"),
        (has_side_moves, "Lxd5-e6", "capture on d5 on the way to e6"),
        (
            rules.drops.is_some() && (!rules.gating || rules.captures_to_hand()),
            "P@e4",
            "drop a piece from your hand",
        ),
        (either_face, "+P@e4", "drop it with its other face up"),
        (turns_over, "c6c7+", "move and promote; without the + the piece stays as it is"),
        (rules.has_demotion(), "c6c7-", "move and turn a promoted piece back"),
        (rules.passing != [Passing::Never; 2], "pass", "give up your turn, where the rules allow"),
    ];
    let forms =
        forms.iter().filter(|form| form.0).map(|(_, form, job)| format!("\n  {form:23}{job}"));
    format!(
        "Type a move in SAN (Nf3, O-O, e8=Q) or coordinates (g1f3), or:{}",
        String::from_iter(forms.chain(lines))
    )
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("the time must be from 0.001 to 86400 seconds, not '{}'", excerpt(text))
    })
}

fn parse_form(text: &str) -> Option<MoveForm> {
    match text.to_ascii_lowercase().as_str() {
        "san" => Some(MoveForm::San),
        "xboard" => Some(MoveForm::XBoard),
        _ => None,
    }
}

fn parse_save(text: &str) -> PlayCommand<'_> {
    let (path, last) = text.rsplit_once(' ').unwrap_or(("", text));
    match parse_form(last) {
        None => PlayCommand::Save(parse_path(text), None),
        form => PlayCommand::Save(parse_path(path.trim_end()), form),
    }
}

fn parse_load(text: &str) -> Result<PlayCommand<'_>, String> {
    let is_number = |(_, last): &(&str, &str)| last.bytes().all(|byte| byte.is_ascii_digit());
    let (path, number) = match text.rsplit_once(' ').filter(is_number) {
        Some((path, last)) => {
            let why = |_| format!("there is no game {}: they count from 1", excerpt(last));
            (path.trim_end(), Some(last.parse().map_err(why)?))
        }
        None => (text, None),
    };
    let path = parse_path(path).ok_or("load needs a file, as in: load game.pgn")?;
    Ok(PlayCommand::Load(path, number))
}

/// No shell has seen the text, so its quotes and its `~` are dealt with here.
fn parse_path(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    let at_home = || Some(std::env::home_dir()?.join(text.strip_prefix("~/")?));
    (!text.is_empty()).then(|| at_home().unwrap_or_else(|| text.into()))
}
