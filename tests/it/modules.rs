//! Which module may import which. `docs/architecture.md` has the same table.

use std::path::{Path, PathBuf};

/// A module may import only those before it, so there can be no cycle.
const ORDER: [&str; 25] = [
    "nes",
    "game",
    "timeline",
    "vision",
    "stats",
    "eval",
    "tournament",
    "format",
    "records",
    "view",
    "session",
    "fs",
    "jobs",
    "reviewer",
    "config",
    "source",
    "library",
    "render",
    "overlay",
    "sound",
    "engine",
    "output",
    "server",
    "ui",
    "app",
];
const LAST_PURE: &str = "session";
/// What a pure module must not name: windows, the GPU, clocks, threads, sockets and files.
const IMPURE: [&str; 11] = [
    "winit::",
    "wgpu::",
    "egui::",
    "rusqlite::",
    "Instant",
    "Timestamp::now",
    "Zoned::now",
    "thread::",
    "TcpStream",
    "std::fs",
    "File::",
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        std::fs::read_dir(path).unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect()
    } else {
        vec![path.with_extension("rs")]
    }
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each line of a module's code that is no comment, with the file that it is in.
fn lines_of(module: &str) -> Vec<(PathBuf, String)> {
    let mut lines = Vec::new();
    for path in rust_files(&source_folder().join(module)) {
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(code.map(|line| (path.clone(), line.to_owned())));
    }
    lines
}

#[test]
fn every_module_is_in_the_table() {
    for entry in std::fs::read_dir(source_folder()).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(ORDER.contains(&name) || ["bin", "cli", "lib", "main"].contains(&name), "{name}");
    }
}

#[test]
fn a_module_imports_only_those_before_it() {
    for (place, module) in ORDER.iter().enumerate() {
        for (path, line) in lines_of(module) {
            for rest in line.split("crate::").skip(1) {
                let imported = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                let draws_from_library = ["render", "overlay", "sound"].contains(module) && imported == "library";
                assert!(ORDER[..=place].contains(&imported) && !draws_from_library, "{}: {line}", path.display());
            }
        }
    }
}

#[test]
fn a_pure_module_knows_no_window_clock_thread_socket_or_file() {
    let pure = ORDER.split_inclusive(|&module| module == LAST_PURE).next().unwrap();
    for (path, line) in pure.iter().flat_map(|module| lines_of(module)) {
        let names = |name: &&str| line.match_indices(name).any(|(at, _)| !line[..at].ends_with(char::is_alphanumeric));
        assert!(!IMPURE.iter().any(names), "{}: {line}", path.display());
    }
}
