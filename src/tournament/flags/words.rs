//! Cuts a command line into flags, and reads their values.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::text::excerpt;

/// The limit of a count that has no other.
pub const MOST: u64 = 1_000_000_000;

/// A flag, without its dash, and the words up to the next one.
pub struct MatchFlag<'a> {
    pub name: &'a str,
    pub words: Vec<&'a str>,
}

/// The value of a flag or of a key.
pub struct Value<'a> {
    /// What it is the value of, for messages.
    label: String,
    pub text: &'a str,
}

/// A flag's `key=value` words. The last of a repeated key counts.
pub struct KeyValues<'a> {
    flag: &'a str,
    pub all: Vec<(&'a str, &'a str)>,
}

pub fn split(words: &[String]) -> Result<Vec<MatchFlag<'_>>, String> {
    let mut flags: Vec<MatchFlag> = Vec::new();
    for word in words {
        let name = word.trim_start_matches('-');
        if name.len() < word.len() && name.starts_with(char::is_alphabetic) {
            flags.push(MatchFlag { name, words: Vec::new() });
        } else {
            let stray = || format!("'{}' does not follow a flag such as -engine", excerpt(word));
            flags.last_mut().ok_or_else(stray)?.words.push(word);
        }
    }
    Ok(flags)
}

impl<'a> MatchFlag<'a> {
    pub fn value(&self) -> Result<Value<'a>, String> {
        match self.words[..] {
            [text] => Ok(Value { label: format!("-{}", self.name), text }),
            [] => Err(format!("-{} needs a value", self.name)),
            [_, extra, ..] => Err(self.unexpected(extra)),
        }
    }

    /// Text that may have been left unquoted.
    pub fn phrase(&self) -> Result<String, String> {
        match self.words.len() {
            0 | 1 => Ok(self.value()?.text.into()),
            _ => Ok(self.words.join(" ")),
        }
    }

    /// True, for a flag that takes no value.
    pub fn switch(&self) -> Result<bool, String> {
        self.allow_only(&[]).map(|()| true)
    }

    pub fn allow_only(&self, allowed: &[&str]) -> Result<(), String> {
        let extra = self.words.iter().find(|word| !allowed.contains(word));
        extra.map_or(Ok(()), |extra| Err(self.unexpected(extra)))
    }

    fn unexpected(&self, word: &str) -> String {
        format!("unexpected '{}' after -{}", excerpt(word), self.name)
    }

    /// A known key that ends in a dot stands for all that start with it.
    pub fn keys(&self, known: &[&str]) -> Result<KeyValues<'a>, String> {
        self.keys_and_switches(known, &[])
    }

    /// A switch is a bare word, and is kept as a key with the value `true`.
    pub fn keys_and_switches(
        &self,
        known: &[&str],
        switches: &[&str],
    ) -> Result<KeyValues<'a>, String> {
        let read = |word: &&'a str| {
            let key = word.split('=').next().unwrap_or_default();
            if switches.contains(word) {
                return Ok((key, "true"));
            }
            if switches.contains(&key) && !known.contains(&key) {
                return Err(format!("-{} {key} takes no value", self.name));
            }
            let fits = |known: &&str| match known.ends_with('.') {
                true => key.len() > known.len() && key.starts_with(known),
                false => key == *known,
            };
            if !known.iter().any(fits) {
                let known = [known, switches].concat().join(", ").replace('.', ".NAME");
                let key = excerpt(key);
                return Err(format!("-{} has no key '{key}': it takes {known}", self.name));
            }
            match word.split_once('=') {
                Some(pair) => Ok(pair),
                // An engine's button has no value.
                None if key.contains('.') => Ok((key, "")),
                None => Err(format!("-{} {key} needs a value: write {key}=VALUE", self.name)),
            }
        };
        Ok(KeyValues {
            flag: self.name,
            all: self.words.iter().map(read).collect::<Result<_, _>>()?,
        })
    }
}

impl<'a> KeyValues<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let &(_, text) = self.all.iter().rfind(|pair| pair.0 == key)?;
        Some(Value { label: format!("-{} {key}", self.flag), text })
    }

    pub fn need(&self, key: &str) -> Result<Value<'a>, String> {
        self.get(key).ok_or_else(|| format!("-{} needs {key}=", self.flag))
    }

    /// The values of a key that may be repeated.
    pub fn every(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.all.iter().filter(move |pair| pair.0 == key).map(|pair| pair.1)
    }

    pub fn boolean(&self, key: &str) -> Result<Option<bool>, String> {
        self.read(key, |value| value.boolean())
    }

    /// Reads a key's value if it is there.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl Fn(Value<'a>) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.get(key).map(read).transpose()
    }
}

impl Value<'_> {
    pub fn refusal(&self, expected: impl Display) -> String {
        format!("{} must be {expected}, not '{}'", self.label, excerpt(self.text))
    }

    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.text.trim().parse().ok().filter(|number| range.contains(number));
        let (low, high) = (range.start(), range.end());
        number.ok_or_else(|| self.refusal(format!("a number from {low} to {high}")))
    }

    pub fn milliseconds(&self, least: u32) -> Result<Duration, String> {
        Ok(Duration::from_millis(self.number(least..=u32::MAX)?.into()))
    }

    pub fn boolean(&self) -> Result<bool, String> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        let found =
            choices.iter().find(|choice| choice.0 == self.text.trim()).map(|choice| choice.1);
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        found.ok_or_else(|| self.refusal(names.join(" or ")))
    }
}
