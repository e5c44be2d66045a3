//! `caravan serve`: the web board on this machine, with the native engine.

mod http;

use std::io::{IsTerminal, Write, stdout};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::failure::warn;
use super::game_args::{OptionalVariantArg, TablesArg};
use super::{Failure, Finished};
use crate::eval::{EvalFile, Evaluator};
use crate::game::Game;
use crate::service::Service;
use crate::variant::{DefinitionFile, builtin, split_source};

/// The browser keeps the user's games by address, so the port is the same each time.
const PORT: u16 = 7447;

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The port on this machine, or 0 for any that is free
    #[arg(long, default_value_t = PORT)]
    port: u16,
    #[command(flatten)]
    variant: OptionalVariantArg,
    /// A network or weights, for whichever game it was made for; may be repeated
    #[arg(long, value_name = "FILE")]
    eval_file: Vec<PathBuf>,
    #[command(flatten)]
    tables: TablesArg,
    /// [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Print the address as one JSON object, and open no browser
    #[arg(long)]
    json: bool,
}

pub fn run(args: ServeArgs) -> Finished {
    let mut service = Service::default();
    super::use_threads(args.threads.map_or(0, usize::from))?;
    service.threads = rayon::current_num_threads().min(256) as u32;
    service.tables = args.tables.folder()?;
    let mut opening = Value::Null;
    if let Some((given, game)) = args.variant.given().zip(args.variant.load_if_given()?) {
        Evaluator::own(&game, true)?;
        if let Some(path) = &game.rules().eval_file {
            service.add_eval_file(EvalFile::read(path)?);
        }
        opening = source(given, game, &mut service)?;
    }
    for path in &args.eval_file {
        service.add_eval_file(EvalFile::read(path)?);
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(|why| {
        Failure::BadInput(format!(
            "cannot listen on port {}: {why}; choose another with --port",
            args.port
        ))
    })?;
    let port = listener.local_addr()?.port();
    let url = format!("http://{}:{port}/", Ipv4Addr::LOCALHOST);
    if args.json {
        writeln!(stdout(), "{}", json!({ "url": url, "port": port }))?;
    } else {
        writeln!(stdout(), "The board is at {url}\nCtrl-C ends it.")?;
    }
    if !args.json && !args.no_open && stdout().is_terminal() {
        open::that_detached(&url)
            .unwrap_or_else(|why| warn(format!("cannot open a browser: {why}")));
    }
    http::serve(listener, service, json!({ "game": opening }).to_string())
}

/// What the page calls the game. That is its text wherever this holds all the rules, so that a link
/// works on other machines too.
fn source(given: &str, game: Game, service: &mut Service) -> Result<Value, Failure> {
    let by_name = json!({ "name": game.rules().name });
    if builtin::find(given).is_some() {
        return Ok(by_name);
    }
    let (path, section) = split_source(given);
    let file = DefinitionFile::read(path)?;
    let alone = DefinitionFile::pasted(file.text()).and_then(|text| text.rules(section));
    let is_whole = alone.is_ok_and(|rules| {
        rules.fingerprint() == game.rules().fingerprint() && rules.start == game.rules().start
    });
    if is_whole {
        return Ok(json!({ "text": file.text(), "section": section, "title": game.rules().title }));
    }
    warn("the game's parent is a file, so its links work only with this same command");
    service.add_game(game);
    Ok(by_name)
}
