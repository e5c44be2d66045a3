//! The file that a Diagram's `parent=` names.

use std::path::Path;

use super::diagram::ParentGame;
use super::load::DefinitionFile;
use super::paths::split_source;

/// `name` is taken from the folder of `child`, and may end in an ini file's `:SECTION`.
pub fn open(name: &str, child: &str) -> Option<Result<ParentGame, String>> {
    let folder = Path::new(child).parent().unwrap_or(Path::new(""));
    let source = folder.join(name).display().to_string();
    let (path, section) = split_source(&source);
    let is_meant_as_file = path.is_file() || name.contains(['.', '/', '\\']);
    is_meant_as_file.then(|| {
        // A pipe or a terminal would keep the reader waiting.
        if path.exists() && !path.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.into()).display().to_string();
        let parent = DefinitionFile::read(path).and_then(|file| file.as_parent(section, real));
        parent.map_err(|why| why.to_string())
    })
}
