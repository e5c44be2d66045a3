//! `conf=`: an engine from Cute Chess's `engines.json`.

use std::env;
use std::path::PathBuf;

use serde_json::Value;

use crate::files;
use crate::text::excerpt;

const FILE: &str = "engines.json";
const MOST_BYTES: u64 = 16 << 20;
/// The file's fields, and the keys of `-engine` that say the same.
const FIELDS: [(&str, &str); 7] = [
    ("name", "name"),
    ("command", "cmd"),
    ("workingDirectory", "dir"),
    ("stderrFile", "stderr"),
    ("protocol", "proto"),
    ("restart", "restart"),
    ("timeoutScaleFactor", "tscale"),
];
/// A field, the value that turns a switch on, and the switch.
const SWITCHES: [(&str, bool, &str); 4] = [
    ("whitepov", true, "whitepov"),
    ("ponder", true, "ponder"),
    ("debug", true, "debug"),
    ("validateClaims", false, "trust"),
];

/// The named engine's settings, as keys of `-engine` with their values.
pub fn keys(name: &str) -> Result<Vec<(String, String)>, String> {
    let path = place();
    let refusal = |why: String| format!("conf={}: {}: {why}", excerpt(name), path.display());
    let text = files::read_text(&path, MOST_BYTES).map_err(|error| refusal(error.to_string()))?;
    let engines: Vec<Value> =
        serde_json::from_str(&text).map_err(|error| refusal(error.to_string()))?;
    let engine = engines.iter().find(|engine| engine["name"] == name);
    translate(engine.ok_or_else(|| refusal("no engine has that name".into()))?).map_err(refusal)
}

/// The current folder's file, or else the one among Cute Chess's settings.
fn place() -> PathBuf {
    let variable = if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" };
    let settings = env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let settings = settings.or_else(|| Some(env::home_dir()?.join(".config")));
    let places = [Some(FILE.into()), settings.map(|folder| folder.join("cutechess").join(FILE))];
    places.into_iter().flatten().find(|path: &PathBuf| path.exists()).unwrap_or(FILE.into())
}

fn translate(engine: &Value) -> Result<Vec<(String, String)>, String> {
    let list = |field: &str| match &engine[field] {
        Value::Null => &[][..],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    };
    let mut keys = Vec::new();
    for (field, key) in FIELDS.into_iter().filter(|pair| !engine[pair.0].is_null()) {
        keys.push((key.into(), scalar(&engine[field], field)?));
    }
    let switches = SWITCHES.into_iter().filter(|&(field, on, _)| engine[field] == on);
    keys.extend(switches.map(|(.., key)| (key.into(), "true".into())));
    for line in list("initStrings") {
        keys.push(("initstr".into(), scalar(line, "an item of initStrings")?));
    }
    for option in list("options").iter().filter(|option| option["type"] != "button") {
        let name = scalar(&option["name"], "an option's name")?;
        let value = scalar(&option["value"], &format!("the value of '{}'", excerpt(&name)))?;
        keys.push((format!("option.{name}"), value));
    }
    Ok(keys)
}

fn scalar(value: &Value, what: &str) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(format!("{what} must be text, a number, true or false")),
    }
}
