//! Turns a file's bytes into text.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use sqlparity_emulation::Dialect;
use sqlparity_emulation::syntax::lexemes;

use crate::error::InputError;
use crate::files::{Content, line_at};

/// A Western domain makes the detector favour Windows-1252, the code page of every collation that is modelled.
const WESTERN: &[u8] = b"uk";
/// Some tools add one to a file that has one.
const MARK: char = '\u{feff}';
/// What `copy` leaves at the end of a file.
const CTRL_Z: char = '\u{1a}';
/// How many lines the detector is shown, and how much of each.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 4096;

/// By file.
static GUESSES: Mutex<BTreeMap<String, InputError>> = Mutex::new(BTreeMap::new());

/// A warning for each file so far that was read as Windows-1252 where that can change what it means. A few letters do
/// not tell one code page from another, so the user must be shown these.
pub fn take_encoding_warnings() -> Vec<InputError> {
    std::mem::take(&mut *GUESSES.lock().unwrap_or_else(PoisonError::into_inner)).into_values().collect()
}

/// Takes Unicode, Windows-1252, and any code page in a script's comments.
pub(crate) fn decode(path: &Path, bytes: &[u8], content: Content) -> Result<String, InputError> {
    let (text, encoding, is_malformed) = encoding_of(bytes).decode(bytes);
    let text = tidy(&text, content);
    let at = |offset, cause: &str| InputError::in_file(path, cause).on_line(line_at(&text, offset));
    let refuse =
        |offset, what: &str| Err(at(offset, &format!("{what}: save it as UTF-8, or as UTF-16 with a byte-order mark")));
    if let Some(nul) = text.find('\0') {
        return refuse(nul, "this holds NUL, as a binary file does, or UTF-16 that has no byte-order mark");
    }
    if is_malformed {
        return refuse(text.find('\u{fffd}').unwrap_or(0), &format!("this is not valid {}", encoding.name()));
    }
    let is_guessed = encoding.output_encoding() != UTF_8;
    if let Some(letter) = is_guessed.then(|| first_letter_that_matters(&text, content)).flatten() {
        if encoding != WINDOWS_1252 {
            return refuse(letter, &format!("this is not UTF-8, and looks like {}", encoding.name()));
        }
        if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) {
            return refuse(letter, "only a part of this is UTF-8");
        }
        let seen = String::from_iter(text[letter..].chars().take(1));
        let warning = at(letter, &format!("read as Windows-1252: if {seen:?} is wrong here, save the file as UTF-8"));
        GUESSES.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.file.clone(), warning);
    }
    Ok(text)
}

/// Decoding obeys a byte-order mark, whatever this says.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and is only for what is not UTF-8.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let telling = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    telling.take(SAMPLE_LINES).for_each(|line| _ = detector.feed(&line[..line.len().min(SAMPLE_BYTES)], false));
    detector.guess(Some(WESTERN), Utf8Detection::Deny)
}

/// Undoes what editors, checkouts and concatenation do to a file. In data, a line end may be a value or a delimiter.
fn tidy(text: &str, content: Content) -> String {
    let text = text.trim_start_matches(MARK).trim_end_matches(CTRL_Z);
    if content == Content::Data {
        return text.into();
    }
    // An editor or a checkout changes every line end. In a file that has several kinds, one in a string is meant.
    let line_end = match text.matches('\n').count() {
        0 => "\r",
        breaks if breaks == text.matches("\r\n").count() => "\r\n",
        _ => "\n",
    };
    text.replace(line_end, "\n").replace("\n\u{1a}", "\n").replace("\n\u{feff}", "\n")
}

/// The place of the first character beyond ASCII that is not in a script's comment.
fn first_letter_that_matters(text: &str, content: Content) -> Option<usize> {
    let beyond_ascii = |text: &str| text.find(|letter: char| !letter.is_ascii());
    if content != Content::Script {
        return beyond_ascii(text);
    }
    // Teradata's comments do not nest, so it takes the least for a comment.
    lexemes(Dialect::Teradata, text).iter().find_map(|it| Some(it.range.start + beyond_ascii(it.written)?))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    use super::*;

    fn script(bytes: &[u8]) -> Result<String, InputError> {
        decode(Path::new("a.sql"), bytes, Content::Script)
    }

    #[test]
    fn a_mark_selects_the_encoding() {
        for bytes in [&b"\xC3\xA9"[..], b"\xEF\xBB\xBF\xC3\xA9", b"\xFF\xFE\xE9\x00", b"\xFE\xFF\x00\xE9"] {
            assert_eq!(script(bytes).unwrap(), "é");
        }
    }

    #[test]
    fn windows_1252_is_read_from_a_single_letter() {
        for word in ["café", "£", "€ 5", "naïve", "µg", "São Paulo", "Größe", "Côte d’Ivoire", "a\u{a0}b", "¥"]
        {
            let text = format!("SELECT '{word}'");
            assert_eq!(script(&WINDOWS_1252.encode(&text).0).unwrap(), text);
        }
    }

    #[test]
    fn another_code_page_is_taken_only_in_comments() {
        for (encoding, words) in [(WINDOWS_1251, "Выручка по городам за год"), (SHIFT_JIS, "都市ごとの売上を集計する")]
        {
            let read = |text: String| script(&encoding.encode(&text).0);
            assert!(read(format!("-- {words}\nSELECT /* {words} */ 1")).unwrap().ends_with("*/ 1"));
            let error = read(format!("-- {words}\nSELECT '{words}'")).unwrap_err();
            assert_eq!(error.line, Some(2));
            assert!(error.cause.contains(encoding.name()), "{error}");
        }
    }

    #[test]
    fn what_cannot_be_read_for_sure_is_refused_by_name() {
        for (bytes, cause) in [
            (&b"G\0O\0"[..], "NUL"),
            (b"\xFF\xFE\0\0G\0\0\0", "NUL"),
            (b"SELECT 'caf\xC3\xA9', 'caf\xE9'", "only a part"),
            (b"\xEF\xBB\xBFSELECT 'caf\xE9'", "not valid UTF-8"),
            (b"\xFF\xFEG\0O", "not valid UTF-16LE"),
        ] {
            let error = script(bytes).unwrap_err();
            assert!(error.cause.contains(cause) && error.cause.contains("save it as UTF-8"), "{error}");
        }
    }

    #[test]
    fn only_data_and_mixed_files_keep_their_line_ends() {
        let saved = "\u{feff}'a\r\nb'\r\nGO\r\n\u{feff}GO\r\n\u{1a}".as_bytes();
        assert_eq!(script(saved).unwrap(), "'a\nb'\nGO\nGO\n");
        assert_eq!(script(b"SELECT 1\rGO\r").unwrap(), "SELECT 1\nGO\n");
        assert_eq!(script(b"SELECT 'a\rb', 'a\r\nb'\n").unwrap(), "SELECT 'a\rb', 'a\r\nb'\n");
        assert_eq!(decode(Path::new("a.csv"), b"a\rb\r\n\x1a", Content::Data).unwrap(), "a\rb\r\n");
    }
}
