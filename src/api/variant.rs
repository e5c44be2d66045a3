//! A game's rules.

use std::fmt;

use super::{Error, ErrorKind};
use crate::eval::EvalFile;
use crate::game::Game;
use crate::rules::Rules;
use crate::variant::{DefinitionFile, LoadError, builtin};

/// A game's rules, compiled. That takes some milliseconds, so keep it: clones share the work.
///
/// ```
/// let jamal = caravan::Variant::named("jamal")?;
/// assert_eq!(caravan::Board::new(&jamal).legal_moves().len(), 22);
/// # Ok::<(), caravan::Error>(())
/// ```
#[derive(Clone)]
pub struct Variant(pub(crate) Game);

impl Variant {
    /// A built-in game, by its name or by another program's name for it.
    ///
    /// ```
    /// assert_eq!(caravan::Variant::named("Chess960")?.name(), "fischerandom");
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn named(name: &str) -> Result<Variant, Error> {
        Variant::compile(Rules::built_in(name))
    }

    /// The game of an Interactive Diagram, of a web page with one, or of a `variants.ini` with one
    /// section. Its parent must be built in: no file is opened.
    ///
    /// ```
    /// let game = caravan::Variant::from_text("parent=chess\nknight:N:NN::b1,g1")?;
    /// assert!(caravan::Board::new(&game).parse_move("Nd5").is_ok());
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn from_text(definition: &str) -> Result<Variant, Error> {
        Variant::compile(DefinitionFile::pasted(definition).and_then(|text| text.rules(None)))
    }

    /// One section of a `variants.ini`.
    ///
    /// ```
    /// let ini = "[quick:3check]\n[calm:chess]\ncastling = false";
    /// assert_eq!(caravan::Variant::from_ini(ini, "calm")?.name(), "calm");
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn from_ini(ini: &str, section: &str) -> Result<Variant, Error> {
        Variant::compile(DefinitionFile::pasted(ini).and_then(|text| text.rules(Some(section))))
    }

    /// What `--variant` takes: a name, a definition's path, or `FILE.ini:NAME`. It needs the
    /// default feature `cli`.
    ///
    /// ```
    /// assert_eq!(caravan::Variant::load("examples/cannons.txt")?.name(), "cannons");
    /// # Ok::<(), caravan::Error>(())
    /// ```
    #[cfg(feature = "cli")]
    pub fn load(name_or_path: &str) -> Result<Variant, Error> {
        Variant::compile(Rules::load(name_or_path))
    }

    fn compile(rules: Result<Rules, LoadError>) -> Result<Variant, Error> {
        let game = rules.and_then(|rules| Ok(Game::new(rules)?));
        game.map(Variant).map_err(|why| ErrorKind::Variant.because(why))
    }

    /// The built-in games' names, the headline ones first.
    ///
    /// ```
    /// assert!(caravan::Variant::names().any(|name| name == "xiangqi"));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        builtin::GAMES.iter().map(|game| game.name)
    }

    /// One word, as the protocols and PGN give it.
    ///
    /// ```
    /// assert_eq!(caravan::Variant::named("standard")?.name(), "chess");
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.0.rules().name
    }

    /// What the definition's reader passed over or assumed, for its author to see.
    ///
    /// ```
    /// let game = caravan::Variant::from_text("[mine:chess]\ncasteling = false")?;
    /// assert!(game.warnings()[0].contains("casteling"));
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// Whether a roll decides what may move.
    ///
    /// ```
    /// assert!(caravan::Variant::named("oblong-dice")?.has_dice());
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn has_dice(&self) -> bool {
        self.0.rules().dice.is_some()
    }

    /// The name of the network that ships for these rules. A build without the default feature
    /// `networks` can fetch `NAME.net` for [`Analyser::set_network`](crate::Analyser::set_network).
    ///
    /// ```
    /// assert_eq!(caravan::Variant::named("oblong-3")?.network_name(), Some("oblong"));
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn network_name(&self) -> Option<&'static str> {
        EvalFile::trained_name(self.0.rules())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name()).finish()
    }
}
