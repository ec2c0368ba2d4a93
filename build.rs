//! Lists the catalogue and the examples, so that they travel inside the binary.

use std::path::PathBuf;
use std::{env, fs, io};

use walkdir::{DirEntry, WalkDir};

const FOLDERS: [&str; 2] = ["cases", "examples"];

/// What running the examples may leave in a checkout, and the one example that needs the checkout.
const LEFT_OUT: [&str; 4] = ["sqlparity-out", "differences", "__pycache__", "converter"];

fn main() -> io::Result<()> {
    let mut list = String::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry?;
            if fs::read_to_string(entry.path()).is_ok() {
                let name = Vec::from_iter(entry.path().iter().map(|part| part.to_string_lossy())).join("/");
                list += &format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n");
            }
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("examples.rs"), format!("&[\n{list}]\n"))
}

fn is_wanted(entry: &DirEntry) -> bool {
    entry.file_name().to_str().is_some_and(|name| !name.starts_with('.') && !LEFT_OUT.contains(&name))
}
