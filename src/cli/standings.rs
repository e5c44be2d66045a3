//! `caravan standings`: the statistics of PGN files.

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use super::failure::warn;
use super::{Failure, Finished};
use crate::tournament::{self, StandingsRequest};

#[derive(clap::Args)]
pub struct StandingsArgs {
    /// PGN files, of one match or many
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Test the first of two players, as `match -sprt` does: elo0=0,elo1=5,alpha=0.05,beta=0.05
    /// and if need be model=normalized or model=bayesian
    #[arg(long, value_name = "KEYS", num_args = 1.., value_delimiter = ',')]
    sprt: Vec<String>,
    /// The player from whose side a match is seen [default: the match's first engine]
    #[arg(long, value_name = "NAME")]
    first: Option<String>,
    /// Take Elo and the SPRT from single games, even where there are pairs
    #[arg(long)]
    no_pairs: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: StandingsArgs) -> Finished {
    let keys: Vec<&str> = args.sprt.iter().flat_map(|keys| keys.split_whitespace()).collect();
    let sprt = (!keys.is_empty()).then(|| tournament::parse_sprt(&keys)).transpose();
    let request = StandingsRequest {
        files: args.files,
        sprt: sprt.map_err(Failure::BadInput)?,
        first: args.first,
        allows_pairs: !args.no_pairs,
    };
    let read = tournament::read_standings(&request).map_err(Failure::BadInput)?;
    read.warnings.iter().for_each(warn);
    let mut out = BufWriter::new(stdout().lock());
    if args.json {
        writeln!(out, "{}", tournament::to_json(&read))?;
    } else {
        tournament::write_summary(&read.standings, &mut out)?;
    }
    Ok(out.flush()?)
}
