//! `caravan` with no command: speaks XBoard or UCI.

use super::Finished;
use crate::engine::Catalog;
use crate::protocol::{self, Startup, xboard};
use crate::variant::builtin;

#[derive(clap::Args)]
pub struct Args {
    /// The game to begin with, or a definition file or folder to offer to the host
    #[arg(long, value_name = "NAME|PATH")]
    variant: Option<String>,
    #[command(flatten)]
    xboard: xboard::Flags,
}

pub fn run(args: Args) -> Finished {
    let mut catalog = Catalog::default();
    let mut name = args.variant.unwrap_or_else(|| builtin::DEFAULT.into());
    let path = std::path::PathBuf::from(&name);
    if builtin::find(&name).is_none() && path.exists() {
        let (names, errors): (Vec<_>, Vec<_>) =
            catalog.add(&path).into_iter().partition(Result::is_ok);
        let mut added = names.into_iter().chain(errors);
        name = added.next().unwrap_or(Ok(name))?;
        added.filter_map(Result::err).for_each(super::failure::warn);
    }
    let game = catalog.open(&name)?;
    Ok(protocol::serve(
        Startup { catalog, game },
        args.xboard,
        &crate::input::read_in_background(),
    )?)
}
