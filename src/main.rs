//! The `sqlparity` command: reads the arguments, calls the harness, and prints the answer.

mod arguments;
mod commands;
mod estates;
mod names;
mod options;
mod shutdown;

use std::io::{self, ErrorKind, Write};

use arguments::Arguments;
use clap::Parser;
use sqlparity_harness::{Error, contained};
use sqlparity_reports::{Answer, Format, ReportFile, Status, terminal};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    shutdown::exit(run().code())
}

fn run() -> Status {
    let mut arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && arguments::ask_for_json() => {
            let message = error.to_string();
            return print(&Answer::Usage(message.trim_start_matches("error: ").trim_end().into()), Format::Json);
        }
        Err(error) => error.exit(),
    };
    let default_report = arguments.add_default_report();
    if let Some(refusal) = arguments.refusal() {
        return print(&refusal, arguments.format);
    }
    let Arguments { command, format, reports, engines } = arguments;
    let pool = match sqlparity::threads(command.jobs()) {
        Ok(pool) => pool,
        Err(error) => {
            return print(&Answer::Usage(format!("cannot start the threads ({error}): lower --jobs")), format);
        }
    };
    let engines = &*Box::leak(Box::new(engines.engines()));
    pool.install(|| {
        let answer = shutdown::after(engines, || contained(|| command.answer(engines)));
        let answer = answer.map(|answer| answer.unwrap_or_else(|panic| Answer::Error(panic.into())));
        let answer = answer.unwrap_or_else(|error| Answer::Usage(format!("cannot listen for Ctrl-C: {error}")));
        for warning in sqlparity_harness::take_encoding_warnings() {
            _ = writeln!(io::stderr(), "warning: {warning}");
        }
        let saved = shutdown::without_interruption(|| save(&answer, &reports));
        let printed = print(&answer, format);
        if let (Some(path), Status::Pass, Answer::Run(_)) = (default_report, saved, &answer) {
            _ = writeln!(io::stderr(), "the report is in {}", path.display());
        }
        saved.max(printed)
    })
}

/// One file that cannot be written does not keep the others from it.
fn save(answer: &Answer, reports: &[ReportFile]) -> Status {
    let write = |report: &ReportFile| Ok(contained(|| report.write(answer))??);
    let failures = reports.iter().map(write).filter_map(Result::<_, Error>::err);
    failures.map(|error| print(&Answer::Error(error), Format::Text)).max().unwrap_or(Status::Pass)
}

fn print(answer: &Answer, format: Format) -> Status {
    let is_complaint = matches!(answer, Answer::Error(_) | Answer::Usage(_));
    if is_complaint && format.needs_verdicts() {
        // Such a document usually goes to a file, where nobody would see the error.
        print(answer, Format::Text);
    }
    let written = match (format != Format::Text).then(|| format.render(answer)).flatten() {
        Some(document) => write(io::stdout(), &document),
        None if is_complaint => write(anstream::stderr(), &terminal::render(answer)),
        None => write(anstream::stdout(), &terminal::render(answer)),
    };
    match written {
        // A reader such as `head` may leave early, and the verdict stands.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: cannot write the report: {error}");
            Status::BadInput
        }
        _ => Status::of(answer),
    }
}

fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
