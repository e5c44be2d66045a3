//! Reads users' text files, whatever editor or system saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a whole text file of at most `limit` bytes, through [`decode`].
pub fn read_file(path: &Path, limit: u64) -> io::Result<String> {
    Ok(decode(&read_bytes(path, limit)?))
}

pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Latin-1. Lines then end in `\n`, and the only blank is a space.
pub fn decode(bytes: &[u8]) -> String {
    decode_verbatim(bytes).replace("\r\n", "\n").chars().filter_map(plain_character).collect()
}

/// Decodes as [`decode`] does, and replaces no character.
pub fn decode_verbatim(bytes: &[u8]) -> String {
    decode_utf16(bytes).unwrap_or_else(|| decode_utf8_or_latin1(bytes))
}

/// What a character that word processors and web pages like stands for, if anything.
pub fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{1a}' => None,
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2014}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        _ if character.is_whitespace() || character.is_control() => Some(' '),
        _ => Some(character),
    }
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn decode_utf16(bytes: &[u8]) -> Option<String> {
    // Without a byte order mark, mostly ASCII text shows by its zero bytes.
    let mostly_zero = |first: usize| {
        bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() * 4 > bytes.len()
    };
    let unit = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ if mostly_zero(1) => u16::from_le_bytes,
        _ if mostly_zero(0) => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    Some(String::from_utf16_lossy(&units))
}

fn decode_utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            // Windows puts its quotes and dashes where Latin-1 has control codes.
            0x91 | 0x92 => '\'',
            0x93 | 0x94 => '"',
            0x96 | 0x97 => '-',
            _ => char::from(byte),
        }));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let written = "rené\u{a0}a2\u{2013}h2\r\nx\ry";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{written}");
        for bytes in [
            written.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            b"ren\xe9\xa0a2\x96h2\r\nx\ry".to_vec(),
            utf16(written, u16::to_le_bytes),
            utf16(written, u16::to_be_bytes),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "rené a2-h2\nx\ny");
        }
    }
}
