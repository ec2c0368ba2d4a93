//! The regular expression functions. They mind case unless their options say otherwise.
//!
//! Teradata reads patterns as PCRE does. What the `regex` crate lacks, such as looking ahead, is unsupported.

use regex::{Captures, Regex, RegexBuilder};

use super::Parameter::{self, Count, Text};
use super::{bad_argument, built, ordinal, read_for_library, sized, skip, take};
use crate::bind::rules::{Context, FunctionCall, Typed};
use crate::bind::strings::{count, text};
use crate::error::{Error, Result};
use crate::hazards::teradata::{regexp_every_match, regexp_no_match};
use crate::hazards::text::char_padding;
use crate::plan::Kernel;
use crate::value::{TextType, Type, Value, check_search, check_size, report_effort};

const RESULT_BYTES: usize = 16_000;
const COMPILED_BYTES: usize = 1 << 20;
/// What it costs in fuel to compile a pattern that is not a constant.
const COMPILING_EFFORT: usize = 5_000;

/// `REGEXP_SUBSTR(text, pattern, start, occurrence, options)`.
pub fn regexp_substr(cx: &mut Context, mut call: FunctionCall) -> Result<Typed> {
    let (ty, pattern) = read_search(cx, &mut call, &[Text, Text, Count, Count, Text], false)?;
    let missing = regexp_no_match::result(cx);
    let kernel = Kernel::strict("regexp_substr", move |values| {
        let searched = skip(text(&values[0]), ordinal("regexp_substr", values.get(2))?);
        let occurrence = ordinal("regexp_substr", values.get(3))?;
        match pattern.with(values, |regex| Ok(regex.find_iter(searched).nth(occurrence)))? {
            None => Ok(missing.clone()),
            Some(found) if found.is_empty() => Err(empty_match()),
            Some(found) => built(ty, found.as_str()),
        }
    });
    Ok(Typed::call(kernel, call.arguments, Type::Text(ty)))
}

/// `REGEXP_INSTR(text, pattern, start, occurrence, 1 for the position after the match, options)`.
pub fn regexp_instr(cx: &mut Context, mut call: FunctionCall) -> Result<Typed> {
    let (_, pattern) = read_search(cx, &mut call, &[Text, Text, Count, Count, Count, Text], false)?;
    let kernel = Kernel::strict("regexp_instr", move |values| {
        let (skipped, occurrence) = (ordinal("regexp_instr", values.get(2))?, ordinal("regexp_instr", values.get(3))?);
        let searched = skip(text(&values[0]), skipped);
        let at = match pattern.with(values, |regex| Ok(regex.find_iter(searched).nth(occurrence)))? {
            None => return Ok(Value::Int(0)),
            Some(found) if found.is_empty() => return Err(empty_match()),
            Some(found) if values.get(4).map_or(0, count) == 0 => found.start(),
            Some(found) => found.end(),
        };
        Ok(Value::Int((skipped + searched[..at].chars().count() + 1) as i64))
    });
    Ok(Typed::call(kernel, call.arguments, Type::INT))
}

/// `REGEXP_SIMILAR(text, pattern, options)` is 1 if the whole text matches.
pub fn regexp_similar(cx: &mut Context, mut call: FunctionCall) -> Result<Typed> {
    let (_, pattern) = read_search(cx, &mut call, &[Text; 3], true)?;
    let kernel = Kernel::strict("regexp_similar", move |values| {
        pattern.with(values, |regex| Ok(Value::Int(regex.is_match(text(&values[0])).into())))
    });
    Ok(Typed::call(kernel, call.arguments, Type::INT))
}

/// `REGEXP_REPLACE(text, pattern, replacement, start, occurrence or 0 for all, options)`. A NULL replacement is empty.
pub fn regexp_replace(cx: &mut Context, mut call: FunctionCall) -> Result<Typed> {
    let (ty, pattern) = read_search(cx, &mut call, &[Text, Text, Text, Count, Count, Text], false)?;
    let most = regexp_every_match::most(cx, call.arguments.get(4));
    let kernel = Kernel::lenient("regexp_replace", move |values| {
        if values.iter().enumerate().any(|(at, value)| at != 2 && value.is_null()) {
            return Ok(Value::Null);
        }
        let (subject, replacement) = (text(&values[0]), values.get(2).map_or("", text));
        let mut result = take(subject, ordinal("regexp_replace", values.get(3))?).to_owned();
        let searched = &subject[result.len()..];
        let (passed, replaced) = match values.get(4).filter(|&occurrence| count(occurrence) != 0) {
            None => (0, most),
            occurrence => (ordinal("regexp_replace", occurrence)?, 1),
        };
        let mut from = 0;
        pattern.with(values, |regex| {
            for groups in regex.captures_iter(searched).skip(passed).take(replaced) {
                let found = groups.get_match();
                // Engines differ on where else an empty match is found.
                if found.is_empty() && !replacement.is_empty() && regex.find_iter(searched).nth(1).is_some() {
                    return Err(empty_match());
                }
                result.push_str(&searched[std::mem::replace(&mut from, found.end())..found.start()]);
                expand(replacement, &groups, &mut result)?;
            }
            Ok(())
        })?;
        built(ty, result + &searched[from..])
    });
    Ok(Typed::call(kernel, call.arguments, Type::Text(ty)))
}

/// Appends the replacement, in which `\1` is what the first group matched.
fn expand(replacement: &str, groups: &Captures, result: &mut String) -> Result<()> {
    let mut letters = replacement.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, letters.next_if(|_| letter == '\\')) {
            ('\\', Some('\\')) => result.push('\\'),
            ('\\', Some(digit @ '1'..='9')) => {
                result.push_str(groups.get(usize::from(digit as u8 - b'0')).map_or("", |group| group.as_str()));
            }
            ('\\', _) => return Err(Error::unsupported("this use of a backslash in a replacement")),
            ('$', _) if letters.peek().is_some_and(char::is_ascii_digit) => {
                return Err(Error::unsupported("a dollar sign and a digit in a replacement"));
            }
            _ => result.push(letter),
        }
        check_size(result.len())?;
    }
    Ok(())
}

fn empty_match() -> Error {
    Error::unsupported("a regular expression that matches empty text")
}

/// A call's pattern, which is its second argument, and its options, which are its last parameter.
struct Pattern {
    options_at: usize,
    matches_whole: bool,
    /// If both are constants.
    compiled: Option<Regex>,
}

fn read_search(
    cx: &mut Context,
    call: &mut FunctionCall,
    parameters: &[Parameter],
    matches_whole: bool,
) -> Result<(TextType, Pattern)> {
    char_padding::apply(cx, &mut call.arguments[..1]);
    let ty = read_for_library(cx, call, parameters)?;
    let mut pattern = Pattern { options_at: parameters.len() - 1, matches_whole, compiled: None };
    let constant = |at: usize| call.arguments.get(at).map_or(Some(""), |it| it.expr.constant()?.as_text());
    if let (Some(written), Some(options)) = (constant(1), constant(pattern.options_at)) {
        pattern.compiled = Some(pattern.compile(written, options)?);
    }
    Ok((sized(cx, ty, RESULT_BYTES / ty.encoding().bytes_per_unit()), pattern))
}

impl Pattern {
    fn with<T>(&self, values: &[Value], search: impl FnOnce(&Regex) -> Result<T>) -> Result<T> {
        let (subject, written) = (text(&values[0]), text(&values[1]));
        let options = values.get(self.options_at).map_or("", text);
        // Finding every match may scan the text once for each.
        check_search(subject, subject)?;
        if subject.ends_with('\n') && written.contains('$') && !options.contains('m') {
            return Err(Error::unsupported("$ before a final line feed"));
        }
        match &self.compiled {
            Some(regex) => search(regex),
            None => {
                report_effort(COMPILING_EFFORT);
                search(&self.compile(written, options)?)
            }
        }
    }

    fn compile(&self, written: &str, options: &str) -> Result<Regex> {
        if options.contains(|option| !"icnmlx".contains(option)) {
            return Err(bad_argument("regexp", "an option is not valid"));
        }
        let unsupported = || Error::unsupported(format!("the regular expression {written}"));
        let pattern = respell(written).filter(|pattern| !pattern.is_empty()).ok_or_else(unsupported)?;
        RegexBuilder::new(&if self.matches_whole { format!(r"\A(?:{pattern})\z") } else { pattern })
            .case_insensitive(options.rfind('i') > options.rfind('c'))
            .dot_matches_new_line(options.contains('n'))
            .multi_line(options.contains('m'))
            .ignore_whitespace(options.contains('x'))
            .size_limit(COMPILED_BYTES)
            .build()
            .map_err(|_| unsupported())
    }
}

/// Spells a PCRE pattern so that the `regex` crate reads it alike. `None` if it would accept it in another sense.
fn respell(written: &str) -> Option<String> {
    let (mut spelt, mut rest, mut is_in_class) = (String::new(), written, false);
    while let Some(letter) = rest.chars().next() {
        let class_opening = ["[^]", "[]", "["].into_iter().find(|opening| rest.starts_with(opening));
        let token = match (letter, class_opening) {
            ('\\', _) => take(rest, 2),
            ('[', _) if is_in_class && rest.starts_with("[:") => &rest[..rest.find(":]")? + 2],
            (_, Some(opening)) if !is_in_class => opening,
            _ => take(rest, 1),
        };
        rest = &rest[token.len()..];
        spelt.push_str(match (token, is_in_class) {
            (r"\d", _) => "[0-9]",
            (r"\D", _) => "[^0-9]",
            (r"\w", _) => "[[:word:]]",
            (r"\W", _) => "[[:^word:]]",
            (r"\s", _) => "[[:space:]]",
            (r"\S", _) => "[[:^space:]]",
            (r"\b", false) => r"(?-u:\b)",
            (r"\<", _) => "<",
            (r"\>", _) => ">",
            ("[", true) => r"\[",
            ("&", true) => r"\&",
            ("~", true) => r"\~",
            (" ", true) => r"\x20",
            ("#", true) => r"\#",
            (r"\B" | r"\v" | r"\u" | r"\U", _) => return None,
            ("-", true) if rest.starts_with('-') => return None,
            ("*" | "+" | "?" | "}", false) if rest.starts_with('+') => return None,
            _ => token,
        });
        is_in_class = if is_in_class { token != "]" } else { letter == '[' };
    }
    Some(spelt)
}
