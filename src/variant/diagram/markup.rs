//! Turns a web page, or a piece of one, into the text that it shows.

use std::ops::Range;

use html5gum::{Token, Tokenizer};

use super::tags::{self, HtmlTag};
use crate::rules::work;
use crate::text::plain_character;

/// Tags that do not end a line.
const INLINE_TAGS: [&str; 13] =
    ["a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "small", "big", "wbr"];

/// A character with its place in the file, counted from 1.
#[derive(Clone, Copy)]
pub struct Located {
    pub character: char,
    pub line: u32,
    pub column: u32,
}

#[derive(Default)]
pub struct RenderedPage {
    /// The text as a browser would show it, with its line ends kept.
    pub text: Vec<Located>,
    /// The parts of `text` that are inside a diagram's own element.
    pub diagrams: Vec<Range<usize>>,
}

/// A diagram's element that has not been closed yet.
struct OpenDiagram<'a> {
    name: &'a str,
    start: usize,
    /// How many elements of that name are open, itself included.
    depth: usize,
}

pub fn render(source: &str) -> RenderedPage {
    let tags = tags::find(source);
    let mut tags = tags.iter().peekable();
    let (mut page, mut open) = (RenderedPage::default(), None);
    let (mut line, mut column, mut hidden_until) = (1, 0, 0);
    for (at, character) in source.char_indices() {
        column += 1;
        if at >= hidden_until {
            let located =
                |c| plain_character(c).map(|character| Located { character, line, column });
            if let Some(tag) = tags.next_if(|tag| tag.span.start <= at) {
                page.follow_diagram(tag, &mut open);
                hidden_until = tag.span.end;
                if !tag.name.is_empty() && !INLINE_TAGS.contains(&tag.name.as_str()) {
                    page.text.extend(located('\n'));
                }
            } else if let Some((length, shown)) = entity(&source[at..]) {
                hidden_until = at + length;
                page.text.extend(shown.chars().filter_map(located));
            } else {
                page.text.extend(located(character));
            }
        }
        if character == '\n' {
            (line, column) = (line + 1, 0);
        }
    }
    page.diagrams.extend(open.map(|diagram| diagram.start..page.text.len()));
    page
}

impl RenderedPage {
    fn follow_diagram<'a>(&mut self, tag: &'a HtmlTag, open: &mut Option<OpenDiagram<'a>>) {
        match open {
            None if tag.holds_diagram => {
                *open = Some(OpenDiagram { name: &tag.name, start: self.text.len(), depth: 1 });
            }
            Some(diagram) if diagram.name == tag.name => {
                diagram.depth = if tag.closes { diagram.depth - 1 } else { diagram.depth + 1 };
                if diagram.depth == 0 {
                    self.diagrams.push(diagram.start..self.text.len());
                    *open = None;
                }
            }
            _ => {}
        }
    }
}

/// The length of the character reference that `text` begins with, and what it stands for.
/// Its semicolon is required, since `&copy=1` in a picture's address is no reference.
fn entity(text: &str) -> Option<(usize, String)> {
    const LONGEST_NAME: usize = 32;
    const ACCENTS: [&str; 7] = ["acute", "grave", "circ", "uml", "tilde", "cedil", "ring"];
    let inside = text.strip_prefix('&')?;
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
    let name = &inside[..inside.bytes().take(LONGEST_NAME).take_while(in_name).count()];
    work::count(name.len());
    let reference = text.get(..name.len() + "&;".len()).filter(|whole| whole.ends_with(';'))?;
    // A name's first letter is its id, so a piece keeps the letter that it has in ASCII.
    if name.get(1..).is_some_and(|accent| ACCENTS.contains(&accent)) {
        return Some((reference.len(), name[..1].into()));
    }
    let shown = Tokenizer::new(reference).find_map(|token| match token {
        Ok(Token::String(shown)) => Some(String::from_utf8_lossy(&shown).into()),
        _ => None,
    })?;
    Some((reference.len(), shown))
}
