//! Imports point one way.

use std::path::{Path, PathBuf};

/// Each module with the names by which the others can reach it. One may use only earlier rows.
const LAYERS: [&[&[&str]]; 5] = [
    &[&["geometry", "Board", "Offset", "Shade", "Side", "Square"]],
    &[&["piece", "Piece"], &["input"]],
    &[
        &["distance", "Navigator", "knight_distance"],
        &["rules", "Game", "Move", "Position", "Variant"],
    ],
    &[&["notation"], &["plan"]],
    &[&["pgn"], &["draw"]],
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The names that follow `crate::` in the code of a file, without its comments and unit tests.
fn imports(path: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let name =
        |text: &str| text.trim().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let names = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    });
    names.collect()
}

#[test]
fn no_module_uses_one_beside_or_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders =
        source.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.concat().len(), "a module has no layer");
    for (level, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let barred = LAYERS[level..].concat().into_iter().filter(|other| other != module);
            let barred: Vec<&str> = barred.flatten().copied().collect();
            for path in
                sources(&source.join(module[0])).iter().filter(|path| !path.ends_with("tests.rs"))
            {
                let wrong = imports(path).into_iter().find(|name| barred.contains(&name.as_str()));
                assert_eq!(wrong, None, "in {}", path.display());
            }
        }
    }
}
