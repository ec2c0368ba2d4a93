//! One conversion of a set of files. Each pass has surroundings of its own, on which no answer should depend.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rayon::prelude::*;
use sqlparity_emulation::masked;
use sqlparity_harness::{Content, InputError, read_text, uninterrupted};

use super::command::{self, INPUT, OUTPUT, Values};
use super::process::{End, MAX_BYTES, Scratch, last_words, size_of_file};
use super::{Converter, Original, Per, Request};

/// Turkish has its own upper case of `i`, and German a decimal comma. The zones are a day apart.
const PLACES: [(&str, &str, &str); 2] = [("tr", "TR", "GMT-14"), ("de", "DE", "GMT+12")];

pub struct Pass<'a> {
    converter: &'a Converter,
    request: &'a Request<'a>,
    root: PathBuf,
    /// From 1.
    number: u32,
}

pub struct Output {
    pub text: Result<String, String>,
    /// Whether the converter gave this answer itself, and was not stopped.
    pub is_final: bool,
}

impl<'a> Pass<'a> {
    /// Gives an output for each original, in order.
    pub fn run(
        converter: &'a Converter,
        request: &'a Request<'a>,
        number: u32,
        originals: &[Original],
    ) -> Result<Vec<Output>, InputError> {
        let pass = Self { converter, request, root: request.absolute_root()?, number };
        let is_reversed = number.is_multiple_of(2);
        let mut originals = originals.to_vec();
        if is_reversed {
            originals.reverse();
        }
        let mut outputs = match converter.per {
            Per::File => originals.par_iter().with_max_len(1).map(|original| pass.file(original)).collect(),
            Per::Folder => pass.folder(&originals),
        }
        .map_err(|error| request.error(error))?;
        if is_reversed {
            outputs.reverse();
        }
        Ok(outputs)
    }

    /// The converter sees this file alone, so its answer holds until the file changes.
    fn file(&self, original: &Original) -> io::Result<Output> {
        let call = Call::new(self.number)?;
        let input = match call.place(original)? {
            Ok(input) => input,
            Err(failure) => return Ok(Output { text: Err(failure), is_final: true }),
        };
        let output = call.output.join(original.path);
        let arguments = &self.converter.command;
        let mut command = self.command(&input, &output, std::slice::from_ref(&input));
        if !command::mentions(arguments, INPUT) {
            command.stdin(File::open(&input)?);
        }
        let end = self.call(&call, command)?;
        let written = if command::mentions(arguments, OUTPUT) { output } else { call.scratch.stdout() };
        let text = if end.code() == Some(0) { call.read(&written) } else { None };
        Ok(Output { text: text.unwrap_or_else(|| Err(call.failure(end))), is_final: end.code().is_some() })
    }

    fn folder(&self, originals: &[Original]) -> io::Result<Vec<Output>> {
        let call = Call::new(self.number)?;
        let placed = originals.iter().map(|original| call.place(original)).collect::<io::Result<Vec<_>>>()?;
        let files = Vec::from_iter(placed.iter().flatten().cloned());
        let end = self.call(&call, self.command(&call.input, &call.output, &files))?;
        let answer = |original: &Original| {
            let complaint = call.output.join(format!("{}.error", original.path));
            if complaint.is_file() {
                return Some(Err(format!("the converter says: {}", call.without_folders(&last_words(&complaint)))));
            }
            // `load.bteq` may become `load.sql`, unless that is another file's conversion.
            let renamed = Path::new(original.path).with_extension("sql");
            let is_free = !call.input.join(&renamed).exists();
            call.read(&call.output.join(original.path))
                .or_else(|| is_free.then(|| call.read(&call.output.join(renamed))).flatten())
        };
        let answers = originals.iter().zip(placed).map(|(original, placed)| match placed {
            Ok(_) => answer(original),
            Err(failure) => Some(Err(failure)),
        });
        let (answers, failure) = (Vec::from_iter(answers), call.failure(end));
        // A process that was stopped may have left any file half written.
        if end.code().is_none() || answers.iter().all(Option::is_none) {
            return Err(io::Error::other(failure));
        }
        let output =
            |answer: Option<_>| Output { text: answer.unwrap_or_else(|| Err(failure.clone())), is_final: true };
        Ok(answers.into_iter().map(output).collect())
    }

    fn command(&self, input: &Path, output: &Path, files: &[PathBuf]) -> Command {
        let values = Values { input, output, files, from: self.request.from, to: self.request.to };
        let mut command = command::build(&self.root, values.fill(&self.converter.command));
        command.stdin(Stdio::null());
        // Fixed seeds make a difference show on every run of the check, or on none.
        let seed = self.number.to_string();
        command.envs([("PYTHONHASHSEED", &seed), ("PERL_HASH_SEED", &seed), ("SQLPARITY_CONVERSION", &seed)]);
        if self.number > 1 {
            let (language, country, zone) = PLACES[self.number as usize % PLACES.len()];
            let locale = format!("{language}_{country}.UTF-8");
            let mut java = env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default();
            java.push(format!(" -Duser.language={language} -Duser.country={country}"));
            command.env("LANG", &locale).env("LC_ALL", &locale).env("TZ", zone).env("JAVA_TOOL_OPTIONS", java);
        }
        command
    }

    fn call(&self, call: &Call, command: Command) -> io::Result<End> {
        call.scratch.run(command, self.converter.time_limit()).map_err(|error| {
            io::Error::other(format!("cannot run the converter, {}: {error}", self.converter.command[0]))
        })
    }
}

impl Converter {
    pub(super) fn time_limit(&self) -> Duration {
        let usual = if self.per == Per::File { 60 } else { 900 };
        Duration::from_secs(self.timeout.map_or(usual, u64::from))
    }
}

/// Whether the path stays inside the folder to which it is joined. One from a zip might not.
pub fn is_plain(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The folders of one call.
struct Call {
    scratch: Scratch,
    input: PathBuf,
    output: PathBuf,
}

impl Call {
    fn new(pass: u32) -> io::Result<Self> {
        let scratch = Scratch::new().map_err(|it| io::Error::other(format!("cannot make a temporary folder: {it}")))?;
        let [input, output] = ["input", "output"].map(|name| scratch.path().join(format!("{name}-{pass}")));
        uninterrupted(|| [&input, &output].into_iter().try_for_each(fs::create_dir))?;
        Ok(Self { scratch, input, output })
    }

    /// Copies the original in, and makes the folder for its conversion. The converter sees no password, so neither
    /// its answer nor its messages can hold one.
    ///
    /// The inner error is this file's fault, and the outer one the machine's.
    fn place(&self, original: &Original) -> io::Result<Result<PathBuf, String>> {
        if !is_plain(original.path) {
            return Ok(Err("it was not converted, because its path leads out of its folder".into()));
        }
        let (input, output) = (self.input.join(original.path), self.output.join(original.path));
        let copy = || {
            [&input, &output].into_iter().filter_map(|file| file.parent()).try_for_each(fs::create_dir_all)?;
            fs::write(&input, masked(original.text).as_bytes())
        };
        let Err(error) = uninterrupted(copy) else { return Ok(Ok(input)) };
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge | ErrorKind::Interrupted => {
                Err(io::Error::other(format!("cannot copy {} for the converter: {error}", original.path)))
            }
            _ => Ok(Err(format!("it cannot be copied for the converter: {error}"))),
        }
    }

    /// `None` if the converter made no such file.
    fn read(&self, path: &Path) -> Option<Result<String, String>> {
        if size_of_file(path)? > MAX_BYTES {
            return Some(Err(format!("the conversion is larger than {} MiB", MAX_BYTES >> 20)));
        }
        let text =
            read_text(path, Content::Script).map_err(|error| format!("the conversion cannot be used: {}", error.cause));
        // The folder has a random name. What remains of a path in it still differs between passes.
        Some(text.map(|text| masked(&text).replace(&*self.scratch.path().to_string_lossy(), "")))
    }

    fn failure(&self, end: End) -> String {
        let what = if end.code() == Some(0) { "wrote no conversion".into() } else { end.to_string() };
        match self.without_folders(&last_words(&self.scratch.stderr())) {
            words if words.is_empty() => format!("the converter {what}"),
            words => format!("the converter {what}: {words}"),
        }
    }

    /// Leaves each file with the name by which the user knows it.
    fn without_folders(&self, message: &str) -> String {
        let folders = [&*self.input, &self.output, self.scratch.path()];
        let remove =
            |message: String, folder: &Path| message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        folders.into_iter().fold(message.into(), remove)
    }
}
