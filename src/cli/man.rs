//! `caravan man`: one manual page for all commands, made from their help.

use std::io::{self, Write, stdout};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{CommandLine, Finished};

const CLOSING_SECTIONS: [(&str, &str); 3] = [
    ("EXIT STATUS", "0 on success, 1 if a suite, check or run failed, and 2 for bad input."),
    (
        "ENVIRONMENT",
        "RUST_LOG turns on logging to standard error. CARAVAN_PORTABLE keeps the program from using AVX2.",
    ),
    ("SEE ALSO", "xboard(6), and the manual in the folder docs of Caravan's source."),
];

pub fn run() -> Finished {
    let mut program = CommandLine::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()).section("6"), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in program.get_subcommands() {
        describe(command, &mut page)?;
    }
    for (heading, text) in CLOSING_SECTIONS {
        Roff::new().control("SH", [heading]).text([roman(text)]).to_writer(&mut page)?;
    }
    Ok(stdout().write_all(&page)?)
}

fn describe(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (mut roff, mut command) = (Roff::new(), command.clone());
    roff.control("SH", [format!("CARAVAN {}", command.get_name().to_uppercase()).as_str()]);
    // Its flags are not clap's.
    if command.get_name() == "match" {
        return roff
            .control("nf", [])
            .text([roman(crate::tournament::USAGE)])
            .control("fi", [])
            .to_writer(page);
    }
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    roff.text([roman(about + ".")])
        .control("PP", [])
        .text([roman(command.render_usage().to_string())]);
    roff.to_writer(page)?;
    let mut options = Vec::new();
    Man::new(command).render_options_section(&mut options)?;
    let options = String::from_utf8_lossy(&options);
    page.write_all(options.replace(".SH OPTIONS\n", "").as_bytes())
}
