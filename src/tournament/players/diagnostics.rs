//! Picks errors and warnings out of what an engine prints. UCI has no form for them, so this goes
//! by their words.

const LONGEST_SHOWN: usize = 300;
/// How an error begins, in lower case.
const ERROR_STARTS: [&str; 8] = [
    "error",
    "fatal",
    "critical",
    "illegal",
    "invalid",
    "no such option",
    "unknown option",
    "unknown command",
];
const FAILURE_WORDS: [&str; 14] = [
    "error",
    "fail",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable to",
    "not found",
    "no such",
    "invalid",
    "unknown",
    "unsupported",
    "not supported",
    "panicked",
];
/// The protocols' other lines, in which such words mean nothing.
const ROUTINE: [&str; 8] =
    ["id", "option", "info", "bestmove", "feature", "tellics", "tellothers", "setup"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Warning,
    /// It tells of something that went wrong, which may or may not matter.
    Failure,
    Error,
}

#[derive(Clone)]
pub struct Diagnostic {
    severity: Severity,
    pub text: String,
}

impl Diagnostic {
    pub fn read(line: &str) -> Option<Diagnostic> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (severity, text) = match (first, rest.strip_prefix("string ")) {
            ("tellusererror", _) => (Severity::Error, rest),
            ("telluser", _) => (severity(rest).unwrap_or(Severity::Warning), rest),
            ("info", Some(text)) => (severity(text)?, text),
            _ if ROUTINE.contains(&first) || line.starts_with(char::is_numeric) => return None,
            // Debugging output speaks of searches that fail high or low.
            _ if line.starts_with('#') => {
                severity(line).filter(|&found| found != Severity::Failure)?;
                (Severity::Warning, line)
            }
            _ if line.strip_prefix("Error (unknown command): ").is_some_and(is_notice) => {
                return None;
            }
            _ => (severity(line)?, line),
        };
        Some(Diagnostic { severity, text: text.trim().chars().take(LONGEST_SHOWN).collect() })
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether, in answer to options with these values, it says that one was not taken.
    pub fn refuses<'a>(&self, mut values: impl Iterator<Item = &'a str>) -> bool {
        // A number or a short word may be there by chance.
        let is_quoted = |value: &str| {
            value.len() > 2 && value.parse::<f64>().is_err() && self.text.contains(value)
        };
        self.is_error() || self.severity == Severity::Failure && values.any(is_quoted)
    }
}

/// Whether an XBoard command only informs, so that an engine need not know it.
fn is_notice(command: &str) -> bool {
    ["accepted", "rejected", "result"].iter().any(|notice| command.starts_with(notice))
}

fn severity(text: &str) -> Option<Severity> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let text = text.chars().take(LONGEST_SHOWN).collect::<String>().to_lowercase();
    if text.starts_with("warn") || text.contains("warning:") {
        Some(Severity::Warning)
    } else if ERROR_STARTS.iter().any(|start| text.starts_with(start)) || text.contains("error:") {
        Some(Severity::Error)
    } else {
        FAILURE_WORDS.iter().any(|word| text.contains(word)).then_some(Severity::Failure)
    }
}

#[cfg(test)]
mod tests {
    use super::Severity::{Error, Failure, Warning};
    use super::*;

    #[test]
    fn lines_are_told_apart() {
        for (line, expected) in [
            ("info string ERROR: The network file was not loaded", Some(Error)),
            ("No such option: Hsh", Some(Error)),
            ("Error (bad value): memory 0", Some(Error)),
            ("tellusererror No book", Some(Error)),
            ("info string [Warning] cannot use large pages", Some(Warning)),
            ("telluser The network is for another game", Some(Warning)),
            ("info string Failed to open x.bin", Some(Failure)),
            ("info string NNUE evaluation enabled", None),
            ("option name Error Margin type spin default 1 min 0 max 9", None),
            ("Error (unknown command): result", None),
            ("# fail high at depth 3", None),
            ("5 20 1 100 e4 (fail low)", None),
        ] {
            assert_eq!(Diagnostic::read(line).map(|found| found.severity), expected, "{line}");
        }
    }
}
