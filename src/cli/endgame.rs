//! `caravan endgame`: solves an ending, or looks a position up.

use std::io::{Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use super::failure::warn;
use super::game_args::TablesArg;
use super::{Failure, Finished, PositionArgs};
use crate::board::Color;
use crate::endgame::{
    EndgameError, EndingShares, Material, Metric, TableFolder, TableHost, TableName, TableValue,
    TableVerdict, Tablebase,
};
use crate::game::Game;
use crate::render::words;
use crate::rules::Wdl;

#[derive(clap::Args)]
pub struct EndgameArgs {
    /// White's pieces, v, and Black's, as in KRvKN
    #[arg(required_unless_present = "fen", conflicts_with = "fen")]
    ending: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    tables: TablesArg,
    /// [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Keeps tables in a folder, shows progress, and stops at Ctrl-C.
pub struct SolvingHost {
    folder: Option<TableFolder>,
    progress: ProgressBar,
    interrupted: &'static AtomicBool,
}

impl SolvingHost {
    pub fn new(folder: Option<TableFolder>, interrupted: &'static AtomicBool) -> SolvingHost {
        SolvingHost {
            folder,
            progress: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear),
            interrupted,
        }
    }
}

impl TableHost for SolvingHost {
    fn load(&mut self, name: &TableName) -> Option<Vec<u8>> {
        self.folder.as_ref()?.read(name)
    }

    fn is_damaged(&mut self, name: &TableName) {
        self.progress.suspend(|| {
            warn(format!("the saved table of {} is damaged, and is solved again", name.ending))
        });
    }

    fn save(&mut self, name: &TableName, bytes: &dyn Fn() -> Vec<u8>) {
        if let Some(folder) = &self.folder
            && let Err(error) = folder.write(name, &bytes())
        {
            self.progress
                .suspend(|| warn(format!("cannot save {}: {error}", folder.path(name).display())));
        }
    }

    fn goes_on(&mut self, name: &TableName, plies: u16) -> bool {
        let what = if name.metric == Metric::ToWin { "" } else { " under the move-count rule" };
        self.progress.set_message(format!("Solving {}{what}: ply {plies}", name.ending));
        !self.interrupted.load(Ordering::Relaxed)
    }

    fn uses_all_cores(&self) -> bool {
        true
    }

    fn free_memory(&self) -> u64 {
        crate::search::available_memory().unwrap_or(u64::MAX)
    }
}

impl From<EndgameError> for Failure {
    fn from(error: EndgameError) -> Failure {
        match error {
            EndgameError::Interrupted(_) => {
                Failure::Failed(format!("{error}; the finished tables are kept"))
            }
            _ => Failure::BadInput(error.to_string()),
        }
    }
}

pub fn run(args: EndgameArgs) -> Finished {
    let game = args.position.load()?;
    let mut tablebase = Tablebase::new(&game)?;
    super::use_threads(args.threads.map_or(0, usize::from))?;
    let interrupted = crate::input::interrupt_flag().map_err(Failure::Failed)?;
    let mut host = SolvingHost::new(args.tables.folder()?, interrupted);
    let (json, text) = match &args.ending {
        Some(ending) => describe_ending(&game, ending, &mut tablebase, &mut host)?,
        None => describe_position(&game, &mut tablebase, &mut host)?,
    };
    drop(host);
    Ok(writeln!(stdout(), "{}", if args.json { json.to_string() } else { text })?)
}

fn describe_ending(
    game: &Game,
    ending: &str,
    tablebase: &mut Tablebase,
    host: &mut SolvingHost,
) -> Result<(Value, String), Failure> {
    let material = Material::parse(ending, game.rules())?;
    tablebase.solve(&material, Metric::ToWin, host)?;
    let outlasts_clock = tablebase.outlasts_clock(&material);
    if outlasts_clock {
        tablebase.solve(&material, Metric::ToZeroing, host)?;
    }
    let name = material.name(game.rules());
    let mut lines = vec![
        format!("{name} in {}, in percent of the legal placements", game.rules().title),
        String::new(),
    ];
    lines.push(format!("{:13} {:>7} {:>7} {:>7}  Longest win", "", "Won", "Drawn", "Lost"));
    let white = tablebase.solve_shares(&material, Color::White, host)?;
    let black = tablebase.solve_shares(&material, Color::Black, host)?;
    let [white, _] = [(Color::White, white), (Color::Black, black)].map(|(side, shares)| {
        let EndingShares { percentages: [won, drawn, lost], longest } = shares;
        let shown = longest
            .as_ref()
            .map_or("none".into(), |(moves, fen)| format!("{}: {fen}", words::moves_count(*moves)));
        lines.push(format!("{side} to move {won:7.2} {drawn:7.2} {lost:7.2}  {shown}"));
        let longest = longest.map(|(moves, fen)| json!({"moves": moves, "fen": fen}));
        json!({"material": name, "won": won, "drawn": drawn, "lost": lost, "longest": longest})
    });
    let rules = game.rules();
    if outlasts_clock || rules.counting.is_some() {
        lines.push("\nThe move-count rule is ignored here, and may draw the longest wins; --fen says whether it does.".into());
    }
    if rules.results.perpetual_check_loses || rules.chasing.is_some() {
        lines.push("\nA defence by perpetual check or chase counts as a draw here, though the game bans it.".into());
    }
    Ok((white, lines.join("\n")))
}

fn describe_position(
    game: &Game,
    tablebase: &mut Tablebase,
    host: &mut SolvingHost,
) -> Result<(Value, String), Failure> {
    let ((verdict, moves), material) =
        (tablebase.solve_position(game, host)?, Material::on_board(game));
    let mut game = game.clone();
    let mut lines = vec![format!("{} to move: {}", game.side_to_move(), words::verdict(verdict))];
    let mut listed = Vec::new();
    for (mv, verdict) in moves {
        let san = game.san(mv);
        lines.push(format!("  {san:8} {}", words::verdict(verdict)));
        listed.push(with_verdict(json!({"move": game.coordinates(mv), "san": san}), verdict));
    }
    let mut json = with_verdict(json!({"material": material.name(game.rules())}), verdict);
    json["moves"] = listed.into();
    Ok((json, lines.join("\n")))
}

fn with_verdict(mut object: Value, verdict: TableVerdict) -> Value {
    let result = |value: TableValue| match value.result() {
        Wdl::Win => "win",
        Wdl::Draw => "draw",
        Wdl::Loss => "loss",
    };
    object["result"] = result(verdict.value).into();
    object["mate"] = verdict.value.moves().into();
    object["within_move_rule"] = verdict.within_move_rule.into();
    object
}
