//! The games that a host is offered, by the names that it can use.

use crate::notation::xboard::names::{ORTHODOX, unmistakable};
use crate::variant::{Catalog, builtin};

/// XBoard cuts a line at 8,192 bytes.
const LONGEST_LIST: usize = 8000;

/// Every name for the `variants` feature. The user's games come early, because XBoard's
/// dialog has room for only the first of those that it does not know.
pub fn offered(catalog: &Catalog) -> Vec<String> {
    let mut names = vec![ORTHODOX.to_owned()];
    let mut add = |name: &str, is_native: bool| {
        // A match runner that knows the game asks for it by its plain name.
        for name in [name.to_owned(), if is_native { name.into() } else { unmistakable(name) }] {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    };
    catalog.loaded().iter().for_each(|rules| add(&rules.name, false));
    for game in builtin::GAMES {
        let native = game.xboard_name();
        add(native.unwrap_or(game.name), native.is_some());
    }
    let mut length = 0;
    names.retain(|name| {
        length += name.len() + 1;
        length <= LONGEST_LIST
    });
    names
}

/// The catalog's name for what the host calls `asked`.
pub fn resolve<'a>(catalog: &'a Catalog, asked: &'a str) -> &'a str {
    catalog.names().into_iter().find(|name| unmistakable(name) == asked).unwrap_or(asked)
}
