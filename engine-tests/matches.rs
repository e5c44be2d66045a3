//! `caravan match`.

#[cfg(unix)]
mod claims;
mod command_lines;
#[cfg(unix)]
mod engine_keys;
#[cfg(unix)]
mod engine_options;
mod flags;
#[cfg(unix)]
mod game_setup;
#[cfg(unix)]
mod mocks;
mod openings;
mod output_files;
#[cfg(unix)]
mod pondering;
mod reports;
mod resuming;
mod self_play;
mod standings;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{CARAVAN, Run};

/// Two copies of this engine, called `one` and `two`.
const TWINS: &str = "-engine cmd=CARAVAN name=one -engine cmd=CARAVAN name=two";

/// Two engines of unlike strength, in short games that are mostly decided.
const UNEQUAL: &str = "-engine cmd=CARAVAN name=one depth=2 -engine cmd=CARAVAN name=two depth=1 \
                       -each proto=uci -resign movecount=1 score=200 -maxmoves 40";

/// A folder to run matches in.
struct Venue(TempDir);

/// One game of a PGN file.
#[derive(Debug)]
struct Record {
    tags: Vec<String>,
    /// Without numbers, comments or the result.
    moves: Vec<String>,
    comments: Vec<String>,
}

impl Venue {
    fn new() -> Venue {
        Venue(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The flags are cut at spaces, and `CARAVAN` stands for the binary.
    fn command(&self, flags: &str) -> Command {
        let words = flags.split(' ').map(|word| word.replace("CARAVAN", CARAVAN));
        let mut command = crate::support::interruptible();
        command.current_dir(&self.0).arg("match").args(words);
        command
    }

    fn run(&self, flags: &str) -> Run {
        Venue::finish(&mut self.command(flags))
    }

    fn standings(&self, words: &str) -> Run {
        Venue::finish(
            Command::new(CARAVAN).current_dir(&self.0).arg("standings").args(words.split(' ')),
        )
    }

    fn finish(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// What a match that must succeed shows, and the games that it saves.
    fn play(&self, flags: &str) -> (String, Vec<Record>) {
        self.write("games.pgn", "");
        let run = self.run(&format!("{flags} -pgnout games.pgn"));
        assert_eq!(run.code, Some(0), "{flags}: {}{}", run.stdout, run.stderr);
        (run.stdout, self.games())
    }

    fn games(&self) -> Vec<Record> {
        let text = self.read("games.pgn");
        let sections: Vec<&str> = text.split_terminator("\n\n").collect();
        sections.chunks(2).map(|game| Record::read(game[0], game[1])).collect()
    }

    #[track_caller]
    fn assert_refused(&self, flags: &str, expected: &str) {
        let run = self.run(flags);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{flags}: {}", run.stderr);
        assert_shows(&run.stderr, expected);
    }
}

impl Record {
    fn read(tags: &str, text: &str) -> Record {
        let parts = || text.split(['{', '}']);
        let words = parts().step_by(2).flat_map(str::split_whitespace);
        let mut moves: Vec<_> = words.filter(|word| !word.ends_with('.')).map(Into::into).collect();
        moves.pop();
        let comments = parts().skip(1).step_by(2).map(Into::into).collect();
        Record { tags: tags.lines().map(Into::into).collect(), moves, comments }
    }

    /// Empty if the game has no such tag.
    fn tag(&self, name: &str) -> &str {
        let start = format!("[{name} \"");
        let value =
            self.tags.iter().find_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]"));
        value.unwrap_or_default()
    }

    fn opening(&self) -> String {
        let plies = self.comments.iter().filter(|comment| *comment == "book").count();
        self.moves[..plies].join(" ")
    }
}

/// A match's output from its last blank line on, without the closing line.
fn summary(shown: &str) -> &str {
    shown.rsplit_once("\n\n").unwrap().1.trim_end_matches("Finished match\n")
}

#[track_caller]
fn assert_shows(output: &str, expected: &str) {
    assert!(output.contains(expected), "no '{expected}' in:\n{output}");
}
