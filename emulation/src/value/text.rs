//! How a text type counts, cuts and stores its characters.

use std::borrow::Cow;
use std::ops::Range;

use ecow::EcoString;

use super::{TextType, code_page};
use crate::error::{Error, ErrorKind, Result};

/// The longest text or binary value that a script may build, in bytes.
pub const LONGEST_VALUE: usize = 16 << 20;

/// Call it before building a value whose size a script controls.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > LONGEST_VALUE { Err(ErrorKind::OutOfFuel.into()) } else { Ok(()) }
}

/// Call it before a search, which may compare every byte of the one text with every byte of the other.
pub fn check_search(text: &str, sought: &str) -> Result<()> {
    let pairs = text.len().saturating_mul(sought.len());
    check_size(pairs / 16).inspect(|()| super::report_effort(pairs / 64))
}

/// How text is stored. Each encoding has its own unit of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    CodePage1252,
    Utf8,
    Utf16,
}

impl TextType {
    pub fn encoding(self) -> Encoding {
        match (self.unicode, self.collation.utf8) {
            (true, _) => Encoding::Utf16,
            (false, true) => Encoding::Utf8,
            (false, false) => Encoding::CodePage1252,
        }
    }

    /// The text's length, in the units of the type's own length.
    pub fn units(self, text: &str) -> usize {
        self.encoding().units(text)
    }

    /// The text's length as string functions count it: a surrogate pair is two, unless the collation knows better.
    pub fn characters(self, text: &str) -> usize {
        if self.collation.supplementary { text.chars().count() } else { Encoding::Utf16.units(text) }
    }

    /// The byte at which the text's first `count` [characters](TextType::characters) end.
    pub fn offset(self, text: &str, count: usize) -> Result<usize> {
        if self.collation.supplementary {
            return Ok(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at));
        }
        let (start, units) = Encoding::Utf16.prefix(text, count);
        if units < count && start.len() < text.len() { Err(half_a_pair()) } else { Ok(start.len()) }
    }

    /// Those of the [characters](TextType::characters), counted from 0, that the text has.
    pub fn slice(self, text: &str, range: Range<usize>) -> Result<&str> {
        if range.is_empty() {
            Ok("")
        } else {
            Ok(&text[self.offset(text, range.start)?..self.offset(text, range.end)?])
        }
    }

    /// Whether the text is within the type's length.
    pub fn holds(self, text: &str) -> bool {
        self.length.limit().is_none_or(|limit| text.len() <= limit || self.units(text) <= limit)
    }

    /// As much of the text as the type holds. A character that does not fit whole is dropped, except where the
    /// engine would keep half of it.
    pub fn cut(self, text: &str) -> Result<&str> {
        let Some(limit) = self.length.limit() else { return Ok(text) };
        let (kept, units) = self.encoding().prefix(text, limit);
        let splits_pair = self.unicode && units < limit && kept.len() < text.len();
        if splits_pair && !self.collation.supplementary { Err(half_a_pair()) } else { Ok(kept) }
    }

    /// Fills a fixed type's length with spaces.
    pub fn pad(self, mut text: EcoString) -> EcoString {
        if let Some(limit) = self.length.limit().filter(|_| self.fixed) {
            text.extend(std::iter::repeat_n(' ', limit.saturating_sub(self.units(&text))));
        }
        text
    }

    /// Replaces each character that the type cannot hold by its best fit, or else by `?`.
    pub fn narrow(self, text: &str) -> Cow<'_, str> {
        if self.encoding() == Encoding::CodePage1252 { code_page::narrow(text) } else { Cow::Borrowed(text) }
    }

    /// The text as a value of this type: narrowed, cut and padded.
    pub fn fit(self, text: &EcoString) -> Result<EcoString> {
        let narrowed = self.narrow(text);
        let kept = self.cut(&narrowed)?;
        Ok(self.pad(if kept == text.as_str() { text.clone() } else { kept.into() }))
    }

    /// The bytes that store the text. UTF-16 is little-endian.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.encoding() {
            Encoding::CodePage1252 => self.narrow(text).chars().filter_map(code_page::byte_of).collect(),
            Encoding::Utf8 => text.into(),
            Encoding::Utf16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }

    /// The text that the bytes store. An odd byte at the end of UTF-16 is completed with a zero.
    pub fn decode(self, bytes: &[u8]) -> Result<EcoString> {
        match self.encoding() {
            Encoding::CodePage1252 => Ok(bytes.iter().copied().map(code_page::char_of).collect()),
            Encoding::Utf8 => {
                str::from_utf8(bytes).map(Into::into).map_err(|_| Error::unsupported("text that is not valid UTF-8"))
            }
            Encoding::Utf16 => {
                let units = bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], *pair.get(1).unwrap_or(&0)]));
                char::decode_utf16(units).map(|letter| letter.map_err(|_| half_a_pair())).collect()
            }
        }
    }
}

impl Encoding {
    pub fn bytes_per_unit(self) -> usize {
        if self == Self::Utf16 { 2 } else { 1 }
    }

    pub fn units(self, text: &str) -> usize {
        if self == Self::Utf8 || text.is_ascii() {
            return text.len();
        }
        text.chars().map(|letter| self.width(letter)).sum()
    }

    /// The longest start of the text that has at most `limit` units, and how many it has.
    pub fn prefix(self, text: &str, limit: usize) -> (&str, usize) {
        if let Some(start) = text.get(..limit.min(text.len())).filter(|start| start.is_ascii()) {
            return (start, start.len());
        }
        let mut units = 0;
        for (at, letter) in text.char_indices() {
            if units + self.width(letter) > limit {
                return (&text[..at], units);
            }
            units += self.width(letter);
        }
        (text, units)
    }

    fn width(self, letter: char) -> usize {
        match self {
            Self::CodePage1252 => 1,
            Self::Utf8 => letter.len_utf8(),
            Self::Utf16 => letter.len_utf16(),
        }
    }
}

/// A Rust string cannot hold what the engine would give.
pub fn half_a_pair() -> Error {
    Error::unsupported("text that holds half of a surrogate pair")
}

/// Unicode's mapping, where it gives one character of the basic plane. Otherwise the character stays as it is.
pub fn lower_case(letter: char) -> char {
    if letter == 'İ' { 'i' } else { one_to_one(letter, letter.to_lowercase()) }
}

/// As [`lower_case`]: `ß` stays, and so do `µ` and `ſ`, whose capitals belong to other letters.
pub fn upper_case(letter: char) -> char {
    if matches!(letter, 'µ' | 'ſ') { letter } else { one_to_one(letter, letter.to_uppercase()) }
}

fn one_to_one(letter: char, mut mapped: impl ExactSizeIterator<Item = char>) -> char {
    if mapped.len() == 1 && letter.len_utf16() == 1 { mapped.next().unwrap_or(letter) } else { letter }
}
