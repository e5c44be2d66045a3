//! Holds the source to the table of layers in docs/architecture.md.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|&kind| kind == "rs").map(|_| path.into()).into_iter().collect()
        }
    }
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_lowercase() && c != '_').next().unwrap()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = manual.lines().filter(|line| line.starts_with("| `src/")).enumerate();
    let layer_of: HashMap<&str, usize> = rows
        .flat_map(|(layer, row)| {
            row.split("`src/").skip(1).map(move |rest| (leading_name(rest), layer))
        })
        .collect();
    for file in sources(&root.join("src")) {
        let own = leading_name(file.strip_prefix(root.join("src")).unwrap().to_str().unwrap());
        let text = fs::read_to_string(&file).unwrap();
        for used in text.split("crate::").skip(1).map(leading_name).filter(|&used| used != own) {
            let is_above =
                layer_of.get(used).zip(layer_of.get(own)).is_some_and(|(used, own)| used < own);
            assert!(is_above, "{} uses '{used}'", file.display());
        }
    }
}
