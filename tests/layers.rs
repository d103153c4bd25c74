//! The crate's modules import each other in one direction only: down the table in docs/architecture.md.

use std::{fs, path::Path};

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

fn get_layers() -> Vec<&'static str> {
    let section = ARCHITECTURE.split("\n## ").find(|section| section.starts_with("The core's modules")).unwrap();
    section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect()
}

/// Reads a file or a directory of Rust source, without comments and whitespace.
fn read_source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| read_source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            let source = fs::read_to_string(path).unwrap();
            source.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(str::split_whitespace).collect()
        }
        Err(_) => String::new(),
    }
}

/// Expands the use tree at the start of `source`, such as `a::{b,c::d}`, into `paths`. Returns the text after it.
fn expand_use_tree<'a>(prefix: &str, source: &'a str, paths: &mut Vec<String>) -> &'a str {
    let (path, mut rest) = source.split_at(source.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
    let path = format!("{prefix}{path}");
    if !(path.is_empty() || path.ends_with("::")) || !rest.starts_with('{') {
        paths.push(path);
        return rest;
    }
    while !rest.starts_with('}') {
        rest = expand_use_tree(&path, &rest[1..], paths).trim_start_matches(|c| !",}".contains(c));
    }
    &rest[1..]
}

fn find_paths_after(marker: &str, source: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (index, _) in source.match_indices(marker) {
        expand_use_tree("", &source[index + marker.len()..], &mut paths);
    }
    paths.retain(|path| !path.is_empty() && !path.ends_with("::"));
    paths
}

#[test]
fn every_module_imports_only_from_lower_layers() {
    let (layers, source_directory) = (get_layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let exports = find_paths_after("pubuse", &read_source(&source_directory.join("lib.rs")));
    let find_layer = |path: &str| {
        // A type that is named through the crate's root belongs to the module that the root exports it from.
        let root_name = format!("::{}", path.split("::").next().unwrap());
        let path = exports.iter().find(|export| export.ends_with(&root_name)).map_or(path, String::as_str);
        layers.iter().position(|layer| format!("{path}::").starts_with(&format!("{layer}::")))
    };
    let (mut violations, mut import_count) = (Vec::new(), 0);
    for (index, layer) in layers.iter().enumerate() {
        let path = source_directory.join(layer.replace("::", "/"));
        let source = read_source(&if path.is_dir() { path } else { path.with_extension("rs") });
        for import in find_paths_after("crate::", &source) {
            import_count += 1;
            if find_layer(&import).is_some_and(|imported| imported < index) {
                violations.push(format!("{layer} imports {import}"));
            }
        }
    }
    assert!(import_count > layers.len(), "only {import_count} imports were parsed");
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn every_module_is_in_the_table() {
    let layers = get_layers();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let module = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let is_listed = layers.iter().any(|layer| layer.split("::").next() == Some(&module));
        assert!(is_listed || module == "lib", "{module} needs a row in docs/architecture.md");
    }
}
