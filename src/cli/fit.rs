//! `caravan fit`: the second step of training, alone.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::game_args::EvaluationArgs;
use super::learning::{self, ClosingMatch, WorkerArgs, bad_input, failed};
use super::{Failure, Finished, VariantArg};
use crate::eval::Evaluator;
use crate::train::{Archive, OutputFile, held_out_error, learn};

#[derive(clap::Args)]
pub struct FitArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// Files from `caravan self-play`, `train` or `tune`
    #[arg(value_name = "GAMES", required = true)]
    data: Vec<PathBuf>,
    /// The network. One that is there is replaced only by a better one, and both are kept
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    origin: EvaluationArgs,
    /// The length of the matches against no network and against an existing --out; 0 for none
    #[arg(long, value_name = "N", default_value_t = 200)]
    match_games: u32,
    #[command(flatten)]
    workers: WorkerArgs,
}

pub fn run(args: FitArgs) -> Finished {
    let (initial, runner) = (args.variant.load()?, args.workers.runner()?);
    let (origin, mut archive) = (args.origin.load(&initial)?, Archive::default());
    for path in &args.data {
        archive.add_file(path, initial.rules()).map_err(bad_input)?;
    }
    let mut output = OutputFile::open(&initial, &args.out).map_err(bad_input)?;
    let (deadline, line) =
        (learning::deadline(Duration::MAX), learning::progress_line(None, "Learning"));
    let learned = learn(&initial, &origin, &mut archive, deadline).map_err(bad_input)?;
    drop(line);
    if deadline.is_interrupted() {
        return Err(Failure::Failed("stopped before the fit was done; nothing was written".into()));
    }
    if learned.games == 0 {
        return Err(Failure::BadInput("the files hold no games".into()));
    }

    // The result is on disk before anything else can go wrong.
    let earlier = output.earlier().filter(|_| !output.holds(&learned.bytes)).cloned();
    let mut set_aside = match earlier {
        Some(_) => output.set_aside(&learned.bytes).map(Some),
        None => output.replace(&learned.bytes).map(|()| None),
    }
    .map_err(failed)?;
    writeln!(stdout(), "From {} games: {}", learned.games, learning::describe_fit(&learned))?;
    let closing = ClosingMatch {
        initial: &initial,
        runner,
        pairs: args.match_games.div_ceil(2).into(),
        deadline,
    };
    if let Some(earlier) = earlier
        && is_better(&learned.evaluator, &earlier, &args.out, &closing, &mut archive)?
    {
        output.replace(&learned.bytes).map_err(failed)?;
        // A copy that cannot be removed does no harm.
        let _ = set_aside.take().map(std::fs::remove_file);
    }
    if closing.pairs > 0 {
        closing.measure(&learned.evaluator)?;
    }
    learning::show_piece_values(&learned.evaluator)?;
    Ok(learning::show_files(&output, set_aside.as_deref())?)
}

/// Whether the new result beats the file at `out`: in a whole match, or with none by held-out error.
fn is_better(
    new: &Evaluator,
    earlier: &Evaluator,
    out: &Path,
    closing: &ClosingMatch<'_>,
    archive: &mut Archive,
) -> Result<bool, Failure> {
    let name = out.display().to_string();
    if closing.pairs > 0 {
        let score = closing.play(new, earlier, &name)?;
        return Ok(score.is_won() && !closing.deadline.is_interrupted());
    }
    let mut error =
        |evaluator| held_out_error(closing.initial, evaluator, new, archive).map_err(bad_input);
    let Some((new, earlier)) = error(new)?.zip(error(earlier)?) else {
        writeln!(stdout(), "\nThere are too few games to compare the fit with {name}.")?;
        return Ok(false);
    };
    writeln!(stdout(), "\nError on unseen games: {new:.5}, against {earlier:.5} for {name}")?;
    Ok(new < earlier)
}
