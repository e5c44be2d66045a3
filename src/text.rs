//! Users' text, whatever editor or system saved it.

/// Decodes a file in any ordinary encoding. Lines then end in `\n`, and the only blank is a space.
#[cfg(feature = "cli")]
pub fn decode(bytes: &[u8]) -> String {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the detector.
    plain(&detector.guess(None, Utf8Detection::Allow).decode(bytes).0)
}

/// Without files every text is Unicode already, and a page need not fetch the encodings' tables.
#[cfg(not(feature = "cli"))]
pub fn decode(bytes: &[u8]) -> String {
    plain(&String::from_utf8_lossy(bytes))
}

/// The text with [`plain_character`]s only.
pub fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain_character).collect()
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
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "rené a2-h2\nx\ny");
        }
    }
}
