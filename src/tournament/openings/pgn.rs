//! Reads the main lines of the games in a PGN file.

use std::ops::Range;

use crate::engine::Game;

enum Token<'a> {
    Tag { name: &'a str, value: &'a str },
    Move(&'a str),
    Result,
}

/// Yields each token with its place in the text. Comments, variations and numbers are passed over.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Range<usize>, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut variations = 0_usize;
        loop {
            let rest = self.text[self.at..].trim_start();
            let through = |end: char| rest.find(end).map_or(rest.len(), |at| at + 1);
            let first = rest.chars().next()?;
            let length = match first {
                '{' => through('}'),
                ';' | '%' => through('\n'),
                '[' => tag_length(rest),
                '(' | ')' => 1,
                _ => rest.find([' ', '\n', '{', '(', ')', ';', '[']).unwrap_or(rest.len()),
            };
            let start = self.text.len() - rest.len();
            self.at = start + length;
            let token = match first {
                '[' => Some(tag(&rest[1..length])),
                '(' | ')' => {
                    variations =
                        variations.saturating_add_signed(if first == '(' { 1 } else { -1 });
                    None
                }
                '{' | ';' | '%' | '$' => None,
                _ => word(&rest[..length]).filter(|_| variations == 0),
            };
            if let Some(token) = token {
                return Some((start..self.at, token));
            }
        }
    }
}

/// Up to the first `]` outside quotes, or else to the end of the line.
fn tag_length(text: &str) -> usize {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        byte == b'\n' || byte == b']' && !is_quoted
    });
    end.map_or(text.len(), |end| end + 1)
}

fn tag(text: &str) -> Token<'_> {
    let (name, rest) = text.split_once('"').unwrap_or((text, ""));
    Token::Tag { name: name.trim(), value: rest.rsplit_once('"').map_or(rest, |parts| parts.0) }
}

fn word(text: &str) -> Option<Token<'_>> {
    if ["1-0", "0-1", "1/2-1/2", "*"].contains(&text) {
        return Some(Token::Result);
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.starts_with('.') || after_digits.is_empty() && text != "0000";
    let text = if is_numbered { after_digits.trim_start_matches('.') } else { text };
    let is_remark = text == "e.p." || text.trim_matches(['!', '?']).is_empty();
    (!is_remark).then_some(Token::Move(text))
}

/// Where each game is. One ends with its result, or where the next one's tags begin.
pub fn games(text: &str) -> Vec<Range<usize>> {
    let mut games: Vec<Range<usize>> = Vec::new();
    let mut previous = Token::Result;
    for (place, token) in (Tokens { text, at: 0 }) {
        match (&previous, &token, games.last_mut()) {
            (Token::Result, ..) | (Token::Move(_), Token::Tag { .. }, _) | (.., None) => {
                games.push(place);
            }
            (.., Some(game)) => game.end = place.end,
        }
        previous = token;
    }
    games
}

/// Plays at most `plies` of one game's moves, and never one that ends the game.
/// An error comes with its offset in the text.
pub fn read(text: &str, rules: &Game, plies: usize) -> Result<Game, (usize, String)> {
    let (mut game, mut made) = (rules.clone(), 0);
    for (place, token) in (Tokens { text, at: 0 }) {
        match token {
            Token::Tag { name: "FEN", value } => {
                game = rules.with_fen(value).map_err(|why| (place.start, why.to_string()))?.0;
            }
            Token::Move(_) if made == plies => break,
            Token::Move(text) => {
                game.play(
                    game.parse_move(text, None).map_err(|why| (place.start, why.to_string()))?,
                );
                made += 1;
                if game.outcome().is_some() {
                    game.undo();
                    break;
                }
            }
            _ => {}
        }
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_ends_at_its_bracket_or_with_its_line() {
        let text = "[A \"]\\\"]\"] e4 * [B \"open\nd4 *";
        let found: Vec<&str> = games(text).into_iter().map(|place| &text[place]).collect();
        assert_eq!(found, ["[A \"]\\\"]\"] e4 *", "[B \"open\nd4 *"]);
    }

    /// Looking for the line's end at each tag would take minutes.
    #[test]
    fn many_games_may_share_one_line() {
        assert_eq!(games(&"[Event \"?\"] e4 * ".repeat(500_000)).len(), 500_000);
    }
}
