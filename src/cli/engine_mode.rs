//! `caravan` with no command: speaks XBoard or UCI.

use super::Finished;
use super::game_args::EvaluationArgs;
use crate::protocol::{self, Startup, xboard};
use crate::search::Settings;
use crate::variant::{Catalog, builtin, split_source};

#[derive(clap::Args)]
pub struct EngineModeArgs {
    /// The game to begin with, or a definition file or folder to offer to the host
    #[arg(long, value_name = "NAME|PATH")]
    variant: Option<String>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    tables: super::game_args::TablesArg,
    #[command(flatten)]
    xboard: xboard::Flags,
}

pub fn run(args: EngineModeArgs) -> Finished {
    let mut catalog = Catalog::default();
    let mut name = args.variant.clone().unwrap_or_else(|| builtin::DEFAULT.into());
    let path = std::path::PathBuf::from(&name);
    if builtin::find(&name).is_none() && split_source(&name).0.exists() {
        let (names, errors): (Vec<_>, Vec<_>) =
            catalog.add(&path).into_iter().partition(Result::is_ok);
        let mut added = names.into_iter().chain(errors);
        name = added.next().unwrap_or(Ok(name))?;
        added.filter_map(Result::err).for_each(super::failure::warn);
    }
    let game = catalog.open(&name)?;
    // Unless one game is named, the host may yet choose the one that the file is for.
    if args.variant.is_some() && !path.is_dir() && args.evaluation.eval_file.is_some() {
        args.evaluation.load(&game)?;
    }
    let settings = Settings { network: args.evaluation.with_network(), ..Settings::default() };
    Ok(protocol::serve(
        Startup {
            catalog,
            game,
            settings,
            eval_file: args.evaluation.read()?,
            tables: args.tables.folder()?,
        },
        args.xboard,
        &crate::input::read_in_background(),
    )?)
}
