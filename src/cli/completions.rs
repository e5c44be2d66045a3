//! `caravan completions`: a script for a shell's tab key.

use std::io::{Write, stdout};

use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, Finished};
use crate::variant::builtin;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn run(CompletionsArgs { shell }: CompletionsArgs) -> Finished {
    // Only the script is told of the names, since the flag takes any path too.
    let with_games = |flag: Arg| match flag.get_long() {
        Some("variant") => {
            flag.value_parser(builtin::GAMES.iter().map(|game| game.name).collect::<Vec<_>>())
        }
        _ => flag,
    };
    let command = CommandLine::command().mut_args(with_games);
    let mut command = command.mut_subcommands(|command| command.mut_args(with_games));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "caravan", &mut script);
    Ok(stdout().write_all(&script)?)
}
