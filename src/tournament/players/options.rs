//! The options that an engine declares, and the values that they take.

use std::ops::RangeInclusive;

use super::error::PlayerError;
use super::process::Process;
use crate::text::excerpt;
use crate::tournament::plan::Protocol;

/// How many of a combo's choices a message lists.
const CHOICES_SHOWN: usize = 12;
const XBOARD_TYPES: [&str; 10] =
    ["check", "spin", "slider", "combo", "button", "save", "reset", "string", "file", "path"];

pub struct DeclaredOption {
    name: String,
    kind: OptionType,
    /// XBoard's own command for it, if it has one.
    command: Option<&'static str>,
}

enum OptionType {
    Check,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
    Button,
    Text,
}

/// An engine's options. The last declaration of a name counts.
#[derive(Default)]
pub struct DeclaredOptions(Vec<DeclaredOption>);

impl DeclaredOptions {
    /// Takes the words after `option name`.
    pub fn declare_uci(&mut self, words: &[&str]) {
        let (name, rest) =
            words.split_at(words.iter().position(|&w| w == "type").unwrap_or(words.len()));
        let after = |key| rest.iter().skip_while(move |&&word| word != key).nth(1).copied();
        let kind = match after("type").unwrap_or_default() {
            "check" => OptionType::Check,
            "spin" => OptionType::spin(after("min"), after("max")),
            "combo" => {
                let choices = rest.split(|&word| word == "var").skip(1);
                let choices = choices.flat_map(|words| words.split(|&w| w == "default").next());
                OptionType::Combo(choices.map(|words| words.join(" ")).collect())
            }
            "button" => OptionType::Button,
            _ => OptionType::Text,
        };
        self.0.push(DeclaredOption { name: name.join(" "), kind, command: None });
    }

    /// Takes the value of `feature option`, and returns whether it is well formed.
    pub fn declare_xboard(&mut self, text: &str) -> bool {
        let found = text.match_indices(" -").find_map(|(at, _)| {
            let (kind, rest) = text[at + 2..].split_once(' ').unwrap_or((&text[at + 2..], ""));
            XBOARD_TYPES.contains(&kind).then(|| (text[..at].trim(), kind, rest))
        });
        let Some((name, kind, rest)) = found else { return false };
        let number = |place| rest.split_whitespace().nth(place);
        let choice = |text: &str| text.trim().trim_start_matches('*').to_owned();
        let kind = match kind {
            "check" => OptionType::Check,
            "spin" | "slider" => OptionType::spin(number(1), number(2)),
            "combo" => OptionType::Combo(rest.split("///").map(choice).collect()),
            "button" | "save" | "reset" => OptionType::Button,
            _ => OptionType::Text,
        };
        self.0.push(DeclaredOption { name: name.into(), kind, command: None });
        true
    }

    /// XBoard's `memory` or `cores`. With UCI's name too, one -each serves both protocols.
    pub fn declare_resource(&mut self, command: &'static str, uci_name: &str) {
        for name in [command, uci_name] {
            let kind = OptionType::Spin(1..=i32::MAX.into());
            self.0.insert(0, DeclaredOption { name: name.into(), kind, command: Some(command) });
        }
    }

    pub fn find(&self, name: &str) -> Option<&DeclaredOption> {
        self.0.iter().rfind(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn set_all(
        &self,
        process: &mut Process,
        options: &[(String, String)],
    ) -> Result<(), PlayerError> {
        options.iter().try_for_each(|(name, value)| self.set(process, name, value))
    }

    /// Sends a value that the option takes, and refuses any other.
    pub fn set(&self, process: &mut Process, name: &str, value: &str) -> Result<(), PlayerError> {
        let Some(option) = self.find(name) else {
            process.warn(&format!("has no option '{name}'"));
            return Ok(());
        };
        let spec = process.spec;
        let line = option.command(spec.protocol, value).map_err(|expected| {
            let (name, value) = (&option.name, excerpt(value));
            PlayerError::Unusable(format!("{spec}: {name} must be {expected}, not '{value}'"))
        })?;
        line.into_iter().for_each(|line| process.send(line));
        Ok(())
    }
}

impl OptionType {
    /// A bound that is not given is no bound, and one that is not a whole number cannot be checked.
    fn spin(min: Option<&str>, max: Option<&str>) -> OptionType {
        match (min.map_or(Ok(i64::MIN), str::parse), max.map_or(Ok(i64::MAX), str::parse)) {
            (Ok(min), Ok(max)) if min <= max => OptionType::Spin(min..=max),
            _ => OptionType::Text,
        }
    }
}

impl DeclaredOption {
    /// Empty unless it is a combo.
    pub fn choices(&self) -> &[String] {
        if let OptionType::Combo(choices) = &self.kind { choices } else { &[] }
    }

    /// None for a button that is not to be pressed. The error is what the value must be.
    fn command(&self, protocol: Protocol, value: &str) -> Result<Option<String>, String> {
        let name = &self.name;
        let (named, sign) = match (protocol, self.command) {
            (Protocol::Uci, _) => (format!("setoption name {name}"), " value "),
            (Protocol::XBoard, None) => (format!("option {name}"), "="),
            (Protocol::XBoard, Some(command)) => (command.into(), " "),
        };
        let value = match &self.kind {
            OptionType::Button => return Ok((value.is_empty() || switch(value)?).then_some(named)),
            OptionType::Check => match protocol {
                Protocol::Uci => switch(value)?.to_string(),
                Protocol::XBoard => u8::from(switch(value)?).to_string(),
            },
            OptionType::Spin(range) => {
                let number = value.trim().parse().ok().filter(|number| range.contains(number));
                let expected =
                    || format!("a whole number from {} to {}", range.start(), range.end());
                number.ok_or_else(expected)?.to_string()
            }
            OptionType::Combo(choices) if !choices.is_empty() => choose(choices, value)?,
            OptionType::Combo(_) | OptionType::Text => value.into(),
        };
        Ok(Some(format!("{named}{sign}{value}")))
    }
}

fn switch(value: &str) -> Result<bool, String> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("true or false".into()),
    }
}

/// The choice as the engine spells it.
fn choose(choices: &[String], value: &str) -> Result<String, String> {
    let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value.trim()));
    found.cloned().ok_or_else(|| {
        let shown: Vec<_> = choices.iter().take(CHOICES_SHOWN).map(|text| excerpt(text)).collect();
        let more = if choices.len() > CHOICES_SHOWN { ", ..." } else { "" };
        format!("one of {}{more}", shown.join(", "))
    })
}
