//! Cuts text into words, keeping together the parts of a value that blanks have split.

use super::keys;
use super::markup::Located;
use crate::rules::work;

/// What a sentence or a quotation may put after the end of a definition.
pub const CLOSING_MARKS: [char; 5] = ['.', ';', '"', '\'', '`'];
/// The lower-case words that can be the value of a rule.
const VALUE_WORDS: [&str; 7] = ["mirror", "rotate", "none", "win", "draw", "loss", "off"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordRole {
    /// `key=value`, with the key if it is a known one.
    Parameter(Option<&'static str>),
    /// A piece line, perhaps without the first words of its name.
    Piece,
    Plain,
}

pub struct DiagramWord {
    /// Where it lies in the text.
    pub start: usize,
    pub end: usize,
    pub text: String,
    pub role: WordRole,
    pub begins_line: bool,
}

impl DiagramWord {
    fn new(run: &[Located], start: usize) -> DiagramWord {
        let text = spelled(run);
        let mut word = DiagramWord {
            start,
            end: start + run.len(),
            text,
            role: WordRole::Plain,
            begins_line: false,
        };
        if let Some((before, key)) = split_key(&word.text) {
            word.role = WordRole::Parameter(keys::find(key));
            word.start += before.chars().count();
        } else if word.colons() >= 4 {
            word.role = WordRole::Piece;
        }
        word
    }

    pub fn colons(&self) -> usize {
        work::count(self.text.len());
        self.text.matches(':').count()
    }

    /// Whether `next`, which `after` follows, is the rest of this word.
    fn goes_on_with(&self, next: &DiagramWord, after: Option<&DiagramWord>) -> bool {
        let (text, rest) = (&self.text, &next.text);
        work::count(rest.len());
        match self.role {
            _ if next.role != WordRole::Plain => false,
            WordRole::Piece if next.begins_line => {
                is_square_list(rest) && (text.ends_with([',', '-']) || rest.starts_with(','))
            }
            _ if next.begins_line => false,
            WordRole::Piece => {
                let is_count = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
                let is_link = rest.chars().all(|c| ",-:".contains(c))
                    && after.is_some_and(|w| is_square_list(&w.text) || is_count(&w.text));
                is_square_list(rest) || is_link || (text.ends_with(':') && is_count(rest))
            }
            WordRole::Parameter(Some(key)) => {
                let like_ids = !rest.contains(char::is_lowercase);
                let awaits_value = text.ends_with('=') && keys::is_rule(key);
                let is_in_list = text.ends_with([',', ':', '=']) || rest.starts_with([',', ':']);
                text.ends_with(" =")
                    || (key == "parent" && text.len() < 1000 && text.matches('"').count() == 1)
                    || (is_in_list && keys::is_of_family(key))
                    || (awaits_value && (like_ids || VALUE_WORDS.contains(&rest.as_str())))
                    || (like_ids
                        && (keys::ID_RUNS.contains(&key) || keys::REPEATABLE.contains(&key)))
            }
            WordRole::Parameter(None) => false,
            WordRole::Plain => rest.starts_with('=') && keys::find(text).is_some(),
        }
    }
}

pub fn spelled(text: &[Located]) -> String {
    work::count(text.len());
    text.iter().map(|located| located.character).collect()
}

/// The words of every line that is not a comment.
pub fn split(text: &[Located]) -> Vec<DiagramWord> {
    let mut runs = runs(text).into_iter().peekable();
    let mut words: Vec<DiagramWord> = Vec::new();
    while let Some(run) = runs.next() {
        match words.last_mut().filter(|last| last.goes_on_with(&run, runs.peek())) {
            Some(last) => {
                if last.role == WordRole::Plain {
                    last.role = WordRole::Parameter(keys::find(&last.text));
                }
                last.text.push(' ');
                last.text.push_str(&run.text);
                last.end = run.end;
            }
            None => words.push(run),
        }
    }
    words
}

/// The runs of characters without blanks.
fn runs(text: &[Located]) -> Vec<DiagramWord> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for line in text.split(|located| located.character == '\n') {
        let first = runs.len();
        for run in line.split(|located| located.character == ' ') {
            if !run.is_empty() {
                runs.push(DiagramWord::new(run, start));
            }
            start += run.len() + 1;
        }
        let margin = runs[first..].iter().take_while(|word| is_margin(&word.text)).count();
        runs.drain(first..first + margin);
        match runs.get_mut(first) {
            Some(word) if word.text == "#" || word.text == "//" => runs.truncate(first),
            Some(word) => word.begins_line = true,
            None => {}
        }
    }
    runs
}

/// What a quotation, a list or an editor puts before each line.
fn is_margin(word: &str) -> bool {
    let number = word.trim_end_matches(['.', ')', ':']);
    word.chars().all(|c| ">|*-+\u{2022}\u{b7}".contains(c))
        || (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The key of a parameter, and any quote or end of a sentence that is stuck to its front.
fn split_key(word: &str) -> Option<(&str, &str)> {
    let (front, _) = word.split_once('=')?;
    let before = front.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let key = &front[before.len()..];
    let is_key = if before.is_empty() {
        key.starts_with(|c: char| c.is_ascii_alphabetic())
    } else {
        // Not in a web address, a comment or a piece's picture.
        keys::is_rule(key)
            && !before.contains(['/', '?', '&', '#'])
            && before.matches(':').count() < 2
    };
    is_key.then_some((before, key))
}

/// Whether the text is squares, and perhaps counts, with only `,`, `-` and `:` between them.
pub fn is_square_list(text: &str) -> bool {
    work::count(text.len());
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_square = |part: &str| {
        let rank = part.strip_prefix(|c: char| c.is_ascii_lowercase());
        rank.is_some_and(|rank| !rank.is_empty() && is_number(rank))
    };
    let mut parts = text.trim_end_matches(CLOSING_MARKS).split([',', '-', ':']);
    parts.clone().any(is_square) && parts.all(|part| is_square(part) || is_number(part))
}
