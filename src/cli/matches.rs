//! `caravan match`: engine tournaments.

use std::io::{Write, stdout};

use super::failure::warn;
use super::{Failure, Finished, VariantArg};
use crate::tournament::{self, MatchError, TableFormat, USAGE};

#[derive(clap::Args)]
#[command(override_help = USAGE)]
pub struct MatchArgs {
    // cutechess-cli's flags have one dash and any number of values, which clap cannot express.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

pub fn run(args: MatchArgs) -> Finished {
    if args.words.iter().any(|word| ["-help", "--help", "-h"].contains(&word.as_str())) {
        return Ok(write!(stdout(), "{USAGE}")?);
    }
    if args.words.windows(2).any(|words| words == ["-resultformat", "help"]) {
        return Ok(writeln!(stdout(), "{}", TableFormat::help())?);
    }
    let plan = tournament::parse(&args.words).map_err(Failure::BadInput)?;
    plan.warnings.iter().for_each(warn);
    let game = VariantArg { variant: plan.variant.clone() }.load()?;
    let stop = crate::input::interrupt_flag().map_err(Failure::Failed)?;
    tournament::run(&plan, &game, stop, &|text| warn(text)).map_err(|error| match error {
        MatchError::BadInput(why) => Failure::BadInput(why),
        MatchError::Failed(why) => Failure::Failed(why),
        MatchError::Output(error) => Failure::Output(error),
    })
}
