use std::fs;
use std::io::{Cursor, Write};

use sqlparity_estate::inventory::read_tree;
use zip::write::SimpleFileOptions;

const FILES: [(&str, &[u8]); 6] = [
    ("mes vues/cafe\u{301}.SQL", b"SELECT 1"),
    ("latin.sql", b"SELECT 'caf\xE9'"),
    ("__MACOSX/x.sql", b"junk"),
    (".git/y.sql", b"junk"),
    ("notes.txt", b"junk"),
    ("build.sh", b"#!/bin/sh\nmake"),
];

#[test]
fn a_zip_reads_as_its_folder_does_and_nothing_leads_out_of_it() {
    let root = tempfile::tempdir().unwrap();
    let (folder, path) = (root.path().join("sql"), root.path().join("sql.zip"));
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, bytes) in FILES {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.start_file("../out.sql", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();

    let read = |path| {
        Vec::from_iter(read_tree(path).unwrap().into_iter().map(|it| format!("{} {}", it.path, it.text.is_ok())))
    };
    assert_eq!(read(&folder), ["latin.sql true", "mes vues/café.SQL true"]);
    assert_eq!(read(&path), ["../out.sql false", "latin.sql true", "mes vues/café.SQL true"]);
}

/// A zip whose entries are empty, and declare that they expand to `size`.
fn declaring(entries: usize, size: u32) -> tempfile::NamedTempFile {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    (0..entries).for_each(|at| zip.start_file(format!("{at}.sql"), SimpleFileOptions::default()).unwrap());
    let mut bytes = zip.finish().unwrap().into_inner();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"PK\x01\x02") {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn a_zip_is_judged_by_its_sizes_before_it_is_expanded_and_is_held_to_them() {
    assert!(read_tree(declaring(5, 60 << 20).path()).unwrap_err().cause.contains("more than 256 MB"));
    for (size, cause) in [(3 << 30, "limit of 64 MB"), (100, "its size is wrong")] {
        let error = read_tree(declaring(1, size).path()).unwrap().remove(0).text.unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn an_empty_folder_and_a_damaged_zip_are_errors() {
    let root = tempfile::tempdir().unwrap();
    assert!(read_tree(root.path()).unwrap_err().cause.contains("no SQL file"));
    fs::write(root.path().join("a.zip"), "PK").unwrap();
    assert!(read_tree(&root.path().join("a.zip")).unwrap_err().cause.starts_with("cannot read it"));
}
