//! Holds the source to the shape that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the crate's root, such as `["search", "chance", "node"]`.
type Module = Vec<String>;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The code of every module, without tests and comments.
fn modules() -> BTreeMap<Module, String> {
    fn visit(folder: &Path, parent: &Module, found: &mut BTreeMap<Module, String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = [&parent[..], &[name.to_owned()][..usize::from(name != "mod")]].concat();
            if name == "tests" {
                continue;
            } else if path.is_dir() {
                visit(&path, &module, found);
            } else if path.extension().is_some_and(|kind| kind == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                let code = code.filter(|line| !line.trim_start().starts_with("//"));
                found.insert(module, code.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    let mut found = BTreeMap::new();
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut found);
    found
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let manual = read("docs/architecture.md");
    let rows = manual.lines().filter(|line| line.starts_with("| `src/")).enumerate();
    let layer_of: BTreeMap<&str, usize> = rows
        .flat_map(|(layer, row)| {
            let places = row.split('|').nth(1).unwrap();
            places.split("`src/").skip(1).map(move |rest| (leading_name(rest), layer))
        })
        .collect();
    for (module, code) in modules() {
        let own = module[0].as_str();
        for used in code.split("crate::").skip(1).map(leading_name).filter(|&used| used != own) {
            let is_above =
                layer_of.get(used).zip(layer_of.get(own)).is_some_and(|(used, own)| used < own);
            assert!(is_above, "{} uses '{used}'", module.join("::"));
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let (modules, mut homes) = (modules(), BTreeMap::<&str, Vec<String>>::new());
    for (module, code) in &modules {
        // An indented `type` is a trait's associated type.
        for line in code.lines().filter(|line| !line.starts_with("    type ")) {
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            if let Some("struct" | "enum" | "trait" | "type") = words.next() {
                let name = leading_name(words.next().unwrap());
                homes.entry(name).or_default().push(module.join("::"));
            }
        }
    }
    assert!(homes.contains_key("Zobrist"));
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

/// The modules that one imports from or declares.
fn imports(module: &Module, modules: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut found = BTreeSet::new();
    for statement in modules[module].split(';').filter_map(|text| {
        let start = ["\nuse ", "\npub use ", "\nmod ", "\npub mod "];
        start.iter().find_map(|start| Some(format!("\n{text}").split_once(start)?.1.to_owned()))
    }) {
        let (stem, list) = statement.split_once('{').unwrap_or((&statement, ""));
        for leaf in list.split(',').filter(|leaf| list.is_empty() || leaf.trim() != "}") {
            let mut path = module.clone();
            for part in format!("{stem}{}", leaf.trim()).split("::").map(leading_name) {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    _ => path.push(part.into()),
                }
            }
            found.extend((1..=path.len()).rev().map(|end| &path[..end]).find_map(|start| {
                modules.get_key_value(start).map(|(imported, _)| imported.clone())
            }));
        }
    }
    found.remove(module);
    found
}

#[test]
fn no_import_runs_in_a_circle_in_the_search_or_the_tournament() {
    let modules = modules();
    let mut graph: BTreeMap<Module, BTreeSet<Module>> = (modules.keys())
        .filter(|module| ["search", "tournament"].contains(&module[0].as_str()))
        .map(|module| (module.clone(), imports(module, &modules)))
        .collect();
    let in_search = |name: &str| vec!["search".to_owned(), name.to_owned()];
    assert!(graph[&in_search("picker")].contains(&in_search("worker")));
    // What imports nothing that is left cannot be on a circle.
    while let Some(leaf) =
        graph.keys().find(|&module| !graph[module].iter().any(|used| graph.contains_key(used)))
    {
        graph.remove(&leaf.clone());
    }
    assert!(graph.is_empty(), "a circle runs through some of {:?}", graph.keys());
}

/// Such calls compile for WebAssembly too, and fail only when they are run.
#[test]
fn the_core_leaves_files_processes_and_the_terminal_to_the_feature_cli() {
    const GATE: &str = "#[cfg(feature = \"cli\")]";
    let modules = modules();
    let is_gated = |module: &Module| {
        (1..=module.len()).any(|end| {
            let parent = if end == 1 { vec!["lib".into()] } else { module[..end - 1].to_vec() };
            let declared = |how| format!("{GATE}\n{how} {};", module[end - 1]);
            ["mod", "pub mod"].iter().any(|how| modules[&parent].contains(&declared(how)))
        })
    };
    let is_program = |module: &Module| ["main", "fuzzing"].contains(&module[0].as_str());
    let core: Vec<_> = modules.keys().filter(|m| !is_gated(m) && !is_program(m)).collect();
    assert!(core.iter().any(|module| module[0] == "search"));
    for module in core {
        let calls = ["fs::", "process::", "stdin(", "stdout(", "stderr(", "print!", "println!"];
        for call in calls.into_iter().chain(["SystemTime", "std::time::Instant"]) {
            assert!(!modules[module].contains(call), "{} has {call}", module.join("::"));
        }
    }
}
