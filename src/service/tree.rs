//! A game with its variations, between the page's list of nodes and PGN.

use std::num::NonZeroUsize;

use serde_json::{Value, json};

use super::games::{MOST_MOVES, read_roll};
use super::request::{TreeNode, TreeRecord};
use super::{ServiceAnswer, ServiceRefusal};
use crate::board::Color;
use crate::game::{Game, Roll};
use crate::notation::pgn::{self, MOST_NESTED, MoveForm, MoveTree, TreeMove, variant};
use crate::notation::{GameRecord, GameResult, RecordedMove};
use crate::text::decode;
use crate::variant::{GameChoice, GameFile};

/// The nodes with their SAN, if every move is legal.
pub fn check(start: &Game, record: &TreeRecord) -> ServiceAnswer {
    nodes(start, &grow(start, &record.nodes)?)
}

pub fn write(start: &Game, given: &TreeRecord) -> ServiceAnswer {
    let (moves, notes) = grow(start, &given.nodes)?.main_line();
    let mut record = GameRecord { moves, ..GameRecord::of(start) };
    record.set_tag("Date", "????.??.??");
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    given
        .tags
        .iter()
        .filter(|tag| is_name(&tag.0))
        .for_each(|(name, value)| record.set_tag(name, value));
    if let Some(outcome) = record.game().outcome() {
        (record.result, record.closing_comment) =
            (GameResult::won_by(outcome.winner), outcome.to_string());
    } else if let Some((written, reason)) = &given.ending {
        let results = [Some(Color::White), Some(Color::Black), None].map(GameResult::won_by);
        let result = results.into_iter().find(|result| result.to_string() == *written);
        (record.result, record.closing_comment) = (result.unwrap_or(record.result), reason.clone());
    }
    Ok(record.to_annotated_pgn(MoveForm::San, jiff::civil::Date::ZERO, &notes).into())
}

/// The first game. It is one of `current` unless its `Variant` tag names another.
pub fn read(current: &Game, text: &str) -> ServiceAnswer {
    let file = GameFile::pasted(text)?;
    let text = decode(&file.bytes);
    let mut games = pgn::games(&text);
    let written = games.next().ok_or("the PGN holds no game")?;
    let is_current = written.tag("Variant").is_none_or(|tag| variant::fits(tag, current.rules()));
    let (number, variant) = (Some(NonZeroUsize::MIN), is_current.then_some(current));
    let mut loaded = file.load(GameChoice { number, plies: None, variant })?;
    let record = &loaded.record;
    let (tree, warnings) = MoveTree::read(&text, &written, record);
    loaded.warnings.extend(warnings);
    loaded.warnings.extend(games.next().map(|_| "only the PGN's first game is read".into()));
    let is_over = record.result != GameResult::Unfinished;
    Ok(json!({
        "name": (!is_current).then(|| &record.start.rules().name),
        "fen": record.start.fen(),
        "nodes": nodes(&record.start, &tree)?,
        "tags": record.tags,
        "ending": is_over.then(|| (record.result.to_string(), &record.closing_comment)),
        "warnings": loaded.warnings,
    }))
}

fn grow(start: &Game, nodes: &[TreeNode]) -> Result<MoveTree, ServiceRefusal> {
    let parents = nodes.iter().map(|node| node.parent).collect();
    let moves = walk(start, parents, |game, at| {
        let TreeNode { parent, ref written, roll, ref comment } = nodes[at];
        let roll = read_roll(roll, game)?;
        let mv = game.parse_move(written, roll)?;
        game.play(mv);
        Ok(TreeMove { parent, recorded: RecordedMove { mv, roll, comment: comment.clone() } })
    });
    moves.map(MoveTree)
}

fn nodes(start: &Game, tree: &MoveTree) -> ServiceAnswer {
    let parents = tree.0.iter().map(|node| node.parent).collect();
    let nodes = walk(start, parents, |game, at| {
        let TreeMove { parent, recorded: RecordedMove { mv, roll, comment } } = &tree.0[at];
        let node = json!({
            "parent": parent,
            "move": game.coordinates(*mv),
            "san": game.san(*mv),
            "roll": roll.map(Roll::face),
            "comment": comment,
        });
        game.play(*mv);
        Ok(node)
    });
    nodes.map(Value::from)
}

/// Calls `play` for each node with the position before it, in which it must make the node's move.
fn walk<T>(
    start: &Game,
    parents: Vec<Option<usize>>,
    mut play: impl FnMut(&mut Game, usize) -> Result<T, ServiceRefusal>,
) -> Result<Vec<T>, ServiceRefusal> {
    if parents.len() > MOST_MOVES {
        return Err(format!("a game may have {MOST_MOVES} moves").into());
    } else if parents
        .iter()
        .enumerate()
        .any(|(at, parent)| parent.is_some_and(|parent| parent >= at))
    {
        return Err("a move comes before the one that it follows".into());
    }
    let children = MoveTree::children(parents.iter().copied());
    let (mut game, mut results) = (start.clone(), parents.iter().map(|_| None).collect::<Vec<_>>());
    // For each position on the way: its moves that are left, and how many variations it is within.
    let mut way = vec![(children[parents.len()].iter().enumerate(), 0)];
    while let Some((choices, nested)) = way.last_mut() {
        let Some((rank, &at)) = choices.next() else {
            way.pop();
            game.undo();
            continue;
        };
        let nested = *nested + rank.min(1);
        if nested > MOST_NESTED {
            return Err(format!("variations may be nested {MOST_NESTED} deep").into());
        }
        results[at] = Some(play(&mut game, at)?);
        way.push((children[at].iter().enumerate(), nested));
    }
    Ok(results.into_iter().flatten().collect())
}
