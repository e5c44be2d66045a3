//! A game with its variations.

use super::dialect::PgnDialect;
use super::games::{PgnGame, games_from_line};
use super::replay::Replay;
use super::write::MoveNote;
use crate::game::Game;
use crate::notation::record::{GameRecord, RecordedMove};

/// How deep variations are read within each other.
pub const MOST_NESTED: usize = 100;

/// Each move comes after its parent. Of the moves with one parent, the first is the main line.
#[derive(Default)]
pub struct MoveTree(pub Vec<TreeMove>);

pub struct TreeMove {
    /// `None` at the start position.
    pub parent: Option<usize>,
    pub recorded: RecordedMove,
}

struct TreeReader {
    tree: MoveTree,
    dialect: PgnDialect,
    warnings: Vec<String>,
}

impl MoveTree {
    /// `record` is the main line of `written`, which was split from `text`. A variation is kept as far
    /// as it is legal, with a warning for the rest.
    pub fn read(text: &str, written: &PgnGame, record: &GameRecord) -> (MoveTree, Vec<String>) {
        let start = written.start(&record.start.restarted(), &mut Vec::new());
        let candidates = PgnDialect::candidates(written, record.start.rules());
        let dialect =
            written.choose(&candidates, start.as_ref().unwrap_or(&record.start), &mut Vec::new());
        let mut reader = TreeReader { tree: MoveTree::default(), dialect, warnings: Vec::new() };
        // After a null move the record starts afresh.
        let skipped = written.moves.len() - record.moves.len();
        reader.add(text, written, skipped, &record.moves, (record.start.clone(), None), 0);
        (reader.tree, reader.warnings)
    }

    /// For each move, and last for the start, the moves that follow it.
    pub fn children(parents: impl ExactSizeIterator<Item = Option<usize>>) -> Vec<Vec<usize>> {
        let (start, mut children) = (parents.len(), vec![Vec::new(); parents.len() + 1]);
        parents.enumerate().for_each(|(at, parent)| children[parent.unwrap_or(start)].push(at));
        children
    }

    /// The main line, with the others in its notes.
    pub fn main_line(&self) -> (Vec<RecordedMove>, Vec<MoveNote>) {
        let children = MoveTree::children(self.0.iter().map(|node| node.parent));
        self.line(&children[self.0.len()], &children)
    }

    fn line<'a>(
        &self,
        mut choices: &'a [usize],
        children: &'a [Vec<usize>],
    ) -> (Vec<RecordedMove>, Vec<MoveNote>) {
        let (mut moves, mut notes) = (Vec::new(), Vec::new());
        while let [first, others @ ..] = choices {
            let variations = others.chunks(1).map(|other| self.line(other, children)).collect();
            moves.push(self.0[*first].recorded.clone());
            notes.push(MoveNote { nag: None, variations });
            choices = &children[*first];
        }
        (moves, notes)
    }
}

impl TreeReader {
    fn add(
        &mut self,
        text: &str,
        written: &PgnGame,
        skipped: usize,
        moves: &[RecordedMove],
        (mut game, mut parent): (Game, Option<usize>),
        depth: usize,
    ) {
        for (recorded, written) in moves.iter().zip(&written.moves[skipped..]) {
            let own = self.tree.0.len();
            self.tree.0.push(TreeMove { parent, recorded: recorded.clone() });
            for (range, line) in &written.variations {
                let text = &text[range.clone()];
                let Some(mut variation) = games_from_line(text, *line).next() else { continue };
                if let Some(last) = variation.moves.last_mut() {
                    last.comments.extend(variation.closing_comment);
                }
                let Replay { moves, plies, error, .. } =
                    Replay::new(&game, &variation.moves, self.dialect);
                if depth == MOST_NESTED || moves.len() < plies {
                    let why =
                        if depth == MOST_NESTED { "is nested too deep" } else { "has a null move" };
                    self.warnings.push(format!("line {line}: a variation {why}, and is left out"));
                    continue;
                }
                self.warnings
                    .extend(error.map(|error| format!("{error}; the variation ends there")));
                self.add(text, &variation, 0, &moves, (game.clone(), parent), depth + 1);
            }
            game.play(recorded.mv);
            parent = Some(own);
        }
    }
}
