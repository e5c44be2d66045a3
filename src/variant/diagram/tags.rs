//! Finds the markup in a text that may be a web page, prose or a mixture.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};

use super::keys;
use crate::rules::work;

/// A tag, comment or declaration.
pub struct HtmlTag {
    /// In bytes, with any content that is not shown.
    pub span: Range<usize>,
    /// In lower case; empty for a comment.
    pub name: String,
    pub closes: bool,
    pub holds_diagram: bool,
}

pub fn find(source: &str) -> Vec<HtmlTag> {
    work::count(source.len());
    let markup = without_stray_marks(source);
    let mut tokens = Tokenizer::new_with_emitter(&markup, DefaultEmitter::<usize>::new_with_span());
    let mut tags = Vec::new();
    while let Some(Ok(token)) = tokens.next() {
        let (span, name) = match &token {
            Token::StartTag(tag) => (tag.span, &tag.name[..]),
            Token::EndTag(tag) => (tag.span, &tag.name[..]),
            Token::Doctype(doctype) => (doctype.span, &b"!doctype"[..]),
            Token::Comment(comment) => (comment.span, &b""[..]),
            Token::ProcessingInstruction(instruction) => (instruction.span, &b"?"[..]),
            Token::String(_) | Token::Error(_) => continue,
        };
        let mut tag = HtmlTag {
            span: span.start..span.end,
            name: String::from_utf8_lossy(name).into(),
            closes: matches!(token, Token::EndTag(_)),
            holds_diagram: matches!(&token, Token::StartTag(tag) if holds_diagram(tag)),
        };
        if !tag.closes && ["script", "style"].contains(&tag.name.as_str()) {
            tokens.set_state(State::RawText);
            let end = tokens.find_map(|token| match token {
                Ok(Token::EndTag(tag)) => Some(tag.span.end),
                _ => None,
            });
            tag.span.end = end.unwrap_or(source.len());
        }
        tags.push(tag);
    }
    tags
}

fn holds_diagram(tag: &StartTag<usize>) -> bool {
    tag.attributes.iter().any(|(name, value)| {
        let mut words = value.split(u8::is_ascii_whitespace);
        // Older pages have one diagram, marked by its id.
        words.any(|word| word.eq_ignore_ascii_case(b"idiagram"))
            || (name[..] == *b"id" && value.eq_ignore_ascii_case(b"diagram"))
    })
}

/// The source with a blank for each `<` of prose and for the quotes of a tag that leaves one open.
/// A browser would hide the definition behind them.
fn without_stray_marks(source: &str) -> String {
    let mut parts = source.split('<');
    let mut markup = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        work::count(rest.len());
        let inside = rest.rsplit_once('>').map_or("", |(inside, _)| inside);
        let open =
            ['"', '\''].map(|quote| (inside.matches(quote).count() % 2 == 1).then_some(quote));
        markup.push(if opens_markup(rest) { '<' } else { ' ' });
        markup.extend(rest.chars().map(|c| if open.contains(&Some(c)) { ' ' } else { c }));
    }
    markup
}

/// `rest` is what stands between a `<` and the next.
fn opens_markup(rest: &str) -> bool {
    let name = rest.strip_prefix(['/', '!', '?']).unwrap_or(rest);
    rest.starts_with("!--")
        || (name.starts_with(|c: char| c.is_ascii_alphabetic())
            && rest.split_once('>').is_some_and(|(inside, _)| !has_definition(inside)))
}

/// Whether what looks like a tag is prose with a `<` before a definition and a `>` after.
fn has_definition(tag: &str) -> bool {
    let mut unquoted = tag.split('"').step_by(2).flat_map(str::split_whitespace);
    unquoted.any(|word| match word.split_once('=') {
        Some((key, _)) => keys::is_rule(key) && key != "name" && key != "title",
        None => word.matches(':').count() >= 4,
    })
}
