//! What a new user does first: the README's commands, and the files that go with an installation.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{CARAVAN, output, refusal};

#[test]
fn the_readmes_commands_work_in_an_empty_folder() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    fs::copy(root.join("examples/cannons.txt"), folder.path().join("my-game.txt")).unwrap();
    fs::write(folder.path().join("games.pgn"), "1. e4 e5 *\n").unwrap();
    fs::write(folder.path().join("variants.ini"), "[mine:crazyhouse]\ncastling = false\n").unwrap();
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let blocks = readme.split("```sh").skip(1).map(|rest| rest.split("```").next().unwrap());
    let lines = blocks.flat_map(str::lines).map(|line| line.split('#').next().unwrap().trim());
    // A server does not end, and has tests of its own.
    let commands: Vec<&str> =
        lines.filter(|line| !["", "cargo test", "caravan serve"].contains(line)).collect();
    assert!(commands.len() >= 4);
    for line in commands {
        let rest = line.strip_prefix("cargo run --release -- ").or(line.strip_prefix("caravan "));
        // The host tests start XBoard itself, and nobody waits for a real training run.
        let rest = rest
            .expect(line)
            .replace("gui", "gui --print")
            .replace("study", "study --minutes 0.01")
            .replace("--minutes 30", "--minutes 0.01");
        let mut command = Command::new(CARAVAN);
        let ran = command
            .args(rest.split(' '))
            .current_dir(&folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert!(
            ran.status.success() && !ran.stdout.is_empty() && ran.stderr.is_empty(),
            "{line}: {ran:?}"
        );
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let is_meant = |line: &str| {
                let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                line.starts_with('#')
                    && words.replace(|c: char| !c.is_alphanumeric() && c != '-', "") == anchor
            };
            assert!(
                anchor.is_empty() || fs::read_to_string(target).unwrap().lines().any(is_meant),
                "{link}"
            );
        }
    }
}

#[test]
fn each_shell_gets_a_script_that_knows_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = output(&["completions", shell]);
        assert!(script.contains("self-play") && script.contains("eval-file"), "{shell}");
    }
    assert!(refusal(&["completions", "dos"]).contains("bash"));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_the_name_of_a_game() {
    let typing = "source <(\"$0\" completions bash); COMP_WORDS=(caravan perft --variant came); \
                  COMP_CWORD=3; _caravan caravan came --variant; echo \"${COMPREPLY[@]}\"";
    let completed = Command::new("bash").args(["-c", typing, CARAVAN]).output().unwrap();
    assert_eq!(String::from_utf8(completed.stdout).unwrap(), "camelopard\n");
}

#[test]
fn the_manual_page_has_every_command() {
    let (page, help) = (output(&["man"]), output(&["--help"]));
    let listed = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|&command| command != "help") {
        assert!(page.contains(&format!("CARAVAN {}", command.to_uppercase())), "{command}");
    }
    assert!(page.contains(r"\-\-multipv") && page.contains(r"\-sprt"));
}

#[test]
fn the_plugin_file_names_this_program() {
    let plugin = output(&["gui", "--plugin"]);
    let [version, command, games] = plugin.lines().collect::<Vec<_>>()[..] else {
        panic!("{plugin}")
    };
    assert_eq!(version, "plugin spec 0.0");
    assert_eq!(
        fs::canonicalize(command.trim_matches('"')).unwrap(),
        fs::canonicalize(CARAVAN).unwrap()
    );
    assert!(games.split(',').any(|family| family == "chess"));
}
