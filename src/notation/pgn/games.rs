//! Splits PGN into games, without the rules.

use std::borrow::Cow;
use std::iter::Peekable;
use std::ops::Range;

use super::error::{MOST_PLIES, MOST_TAGS, PgnError, PgnFault, PgnNotice, PgnWarning};
use super::tokens::{self, Lexeme, Lexer, PgnToken};
use crate::notation::record::GameResult;

/// One game as it is written: its tags and its main line.
#[derive(Default)]
pub struct PgnGame<'a> {
    /// Its bytes in the text that was split, from its first tag or move to the end of its result.
    pub range: Range<usize>,
    pub line: usize,
    pub tags: Vec<PgnTag<'a>>,
    /// Those before the first move.
    pub opening_comments: Vec<&'a str>,
    pub moves: Vec<PgnMove<'a>>,
    /// The last comment, if it is on the game rather than on the last move.
    pub closing_comment: Option<&'a str>,
    /// The result after the moves. A game that is cut short has none.
    pub termination: Option<GameResult>,
    /// Something that is not closed, or is over a limit.
    pub error: Option<PgnError>,
    pub(super) warnings: Vec<PgnWarning>,
}

pub struct PgnTag<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    pub line: usize,
}

pub struct PgnMove<'a> {
    /// Without its number and marks.
    pub text: Cow<'a, str>,
    /// Its first mark is `+`: a check, or in shogi a promotion.
    pub has_plus: bool,
    pub line: usize,
    pub number: Option<u64>,
    pub comments: Vec<&'a str>,
    /// The lines that could be played in its place: their bytes in the text, and their first line.
    pub variations: Vec<(Range<usize>, usize)>,
}

/// A game ends with its result, or where tags or move 1 begin again.
pub fn games(text: &str) -> impl Iterator<Item = PgnGame<'_>> {
    games_from_line(text, 1)
}

/// The same for a part of a file that starts on this line.
pub fn games_from_line(text: &str, line: usize) -> impl Iterator<Item = PgnGame<'_>> {
    let mut lexemes = Lexer::new(text, line).peekable();
    std::iter::from_fn(move || GameSplitter::default().read(&mut lexemes))
}

impl PgnGame<'_> {
    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.find_tag(name).map(|tag| &*tag.value)
    }

    pub(super) fn find_tag(&self, name: &str) -> Option<&PgnTag<'_>> {
        self.tags.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The one after the moves, or if that says nothing the `Result` tag's.
    pub fn result(&self) -> GameResult {
        let tagged = || Some(tokens::result(self.tag("Result")?.trim())?.1);
        let decided = self.termination.filter(|&result| result != GameResult::Unfinished);
        decided.or_else(tagged).unwrap_or(GameResult::Unfinished)
    }
}

#[derive(Default)]
struct GameSplitter<'a> {
    game: PgnGame<'a>,
    has_begun: bool,
    has_movetext: bool,
    /// That of the move to come.
    number: Option<u64>,
    /// How many variations are open, and where the outermost begins.
    depth: usize,
    variation_line: usize,
    variation_start: usize,
}

impl<'a> GameSplitter<'a> {
    fn read(mut self, lexemes: &mut Peekable<Lexer<'a>>) -> Option<PgnGame<'a>> {
        while let Some(lexeme) = lexemes.next_if(|next| !self.starts_next_game(next)) {
            if !self.has_begun {
                // A comment between games belongs to neither.
                if matches!(lexeme.token, PgnToken::Comment(_)) {
                    continue;
                }
                (self.game.range.start, self.game.line) = (lexeme.range.start, lexeme.line);
                self.has_begun = true;
            }
            self.game.range.end = lexeme.range.end;
            self.take(lexeme);
            if self.game.termination.is_some() {
                break;
            }
        }
        if self.depth > 0 {
            self.fail(PgnFault::UnclosedVariation, self.variation_line);
        }
        self.game.closing_comment = self.take_closing_comment();
        self.has_begun.then_some(self.game)
    }

    fn starts_next_game(&self, next: &Lexeme) -> bool {
        let PgnGame { tags, moves, .. } = &self.game;
        match next.token {
            PgnToken::Tag { .. } | PgnToken::Fault(PgnFault::UnclosedTag) if self.has_movetext => {
                true
            }
            // A game may be tags alone. Other tags than the first are sometimes given twice.
            PgnToken::Tag { name, .. } => {
                let follows_gap = tags.last().is_some_and(|last| next.line > last.line + 1);
                let compared = if follows_gap { tags.len() } else { 1 };
                tags.iter().take(compared).any(|tag| tag.name == name)
            }
            PgnToken::Number { value: 1, is_blacks } => {
                self.depth == 0 && moves.len() > usize::from(is_blacks)
            }
            _ => false,
        }
    }

    fn take(&mut self, Lexeme { token, line, precedes_plus, range }: Lexeme<'a>) {
        self.has_movetext |= !matches!(
            token,
            PgnToken::Tag { .. } | PgnToken::Comment(_) | PgnToken::Fault(PgnFault::UnclosedTag)
        );
        let game = &mut self.game;
        match token {
            PgnToken::Fault(fault) => self.fail(fault, line),
            PgnToken::Open => {
                if self.depth == 0 {
                    (self.variation_line, self.variation_start) = (line, range.end);
                }
                self.depth += 1;
            }
            PgnToken::Close if self.depth == 0 => self.warn(PgnNotice::StrayParenthesis, line),
            PgnToken::Close => {
                self.depth -= 1;
                if let Some(last) = game.moves.last_mut().filter(|_| self.depth == 0) {
                    last.variations.push((self.variation_start..range.start, self.variation_line));
                }
            }
            _ if self.depth > 0 => {}
            PgnToken::Tag { .. } if game.tags.len() == MOST_TAGS => {
                self.fail(PgnFault::TooManyTags, line);
            }
            PgnToken::Tag { name, value } => {
                game.tags.push(PgnTag { name, value: unescaped(value), line });
            }
            PgnToken::Comment(text) => self.take_comment(text, line),
            PgnToken::Number { value, .. } => self.number = Some(value),
            PgnToken::Move(_) if game.moves.len() == MOST_PLIES => {
                self.fail(PgnFault::TooManyPlies, line);
            }
            PgnToken::Move(text) => {
                let (text, number) = (text.into(), self.number.take());
                game.moves.push(PgnMove {
                    text,
                    has_plus: precedes_plus,
                    line,
                    number,
                    comments: Vec::new(),
                    variations: Vec::new(),
                });
            }
            PgnToken::EnPassant => {
                let capture = game.moves.last_mut().filter(|last| !last.text.ends_with("ep"));
                capture.into_iter().for_each(|capture| capture.text.to_mut().push_str("ep"));
            }
            PgnToken::Result(result) => game.termination = Some(result),
        }
    }

    fn take_comment(&mut self, text: &'a str, line: usize) {
        if text.contains('{') {
            self.warn(PgnNotice::BraceInComment, line);
        }
        let PgnGame { moves, opening_comments, .. } = &mut self.game;
        let comments = moves.last_mut().map_or(opening_comments, |last| &mut last.comments);
        comments.extend(Some(text).filter(|text| !text.is_empty()));
    }

    /// The last move's only comment is its own if it is a roll, or the move before has one too.
    fn take_closing_comment(&mut self) -> Option<&'a str> {
        let Some((last, earlier)) = self.game.moves.split_last_mut() else {
            return self.game.opening_comments.pop_if(|text| !text.starts_with("--"));
        };
        let is_moves_own = last.comments.len() == 1
            && earlier.last().is_some_and(|before| !before.comments.is_empty());
        last.comments.pop_if(|text| !is_moves_own && !text.starts_with("roll "))
    }

    fn fail(&mut self, fault: PgnFault, line: usize) {
        self.game.error.get_or_insert(fault.at(line));
    }

    fn warn(&mut self, notice: PgnNotice, line: usize) {
        if self.game.warnings.iter().all(|earlier| earlier.notice != notice) {
            self.game.warnings.push(notice.at(line));
        }
    }
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\").into()
}
