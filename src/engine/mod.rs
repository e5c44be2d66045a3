//! An evaluator and a search behind a plain API, for any game.

#[cfg(feature = "cli")]
mod background;
mod options;
mod state;
mod tables;

#[cfg(feature = "cli")]
pub use background::{Search, SearchEvent};
#[cfg(feature = "cli")]
pub use options::{OptionError, read_eval_file, read_table_path};
pub use options::{SPIN_OPTIONS, SpinOption};
pub use state::{Engine, EngineWarning};
