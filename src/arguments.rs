//! The command line, down to the choice of a command.

use std::env;
use std::path::{self, PathBuf};

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sqlparity_reports::{Answer, Format, ReportFile};

use crate::commands::Command;
use crate::options::EngineOptions;

/// Finds the data on which a SQL script and its conversion disagree.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Example:
  sqlparity diff --from tsql --to duckdb --schema schema.sql report.sql converted/report.sql

Exit status: 0 pass, 1 fail, 2 bad usage or input, 3 review."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// How to print the answer. Every command has text and json, scan has markdown too, and diff, run, merge and reconcile have all
    #[arg(long, global = true, default_value = "text", display_order = 100)]
    #[arg(value_parser = PossibleValuesParser::new(Format::names()).try_map(|name| name.parse::<Format>()))]
    pub format: Format,

    /// Also write the answer of diff, run, merge, reconcile or scan to a file, in the format that its extension names. May repeat
    #[arg(long = "report", global = true, value_name = "[FORMAT=]FILE", display_order = 101)]
    pub reports: Vec<ReportFile>,

    #[command(flatten)]
    pub engines: EngineOptions,
}

impl Arguments {
    /// An estate always gets a page. Returns its path, unless the user has asked for one.
    pub fn add_default_report(&mut self) -> Option<PathBuf> {
        let Command::Run(run) = &self.command else { return None };
        let page: ReportFile = "report.html".parse().ok()?;
        let is_due = run.is_estate() && self.reports.iter().all(|report| report.format != page.format);
        let path = is_due.then(|| run.search.out.join(&page.path))?;
        self.reports.push(ReportFile { path: path.clone(), ..page });
        Some(path)
    }

    /// Why the answer could not be given as asked, found before any work is done.
    pub fn refusal(&self) -> Option<Answer> {
        let Self { command, format, reports, .. } = self;
        if let Command::Scan(_) = command {
            let mut formats = reports.iter().map(|report| report.format).chain([*format]);
            if formats.any(|format| format.needs_verdicts() && format != Format::Markdown) {
                return Some(Answer::Usage("a scan can be given as text, json or markdown".into()));
            }
        } else if !command.gives_verdicts() && (format.needs_verdicts() || !reports.is_empty()) {
            return Some(Answer::Usage("this command has only --format text and json, and no --report".into()));
        }
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        let mut taken = Vec::from_iter(command.reports_read().iter().map(real));
        for report in reports {
            if taken.contains(&real(&report.path)) {
                return Some(Answer::Usage(format!("{} is named twice: choose another name", report.path.display())));
            }
            taken.push(real(&report.path));
        }
        reports.iter().find_map(|report| report.check().err()).map(|error| Answer::Error(error.into()))
    }
}

/// Whether arguments that do not parse still ask for JSON.
pub fn ask_for_json() -> bool {
    let words: Vec<_> = env::args_os().collect();
    words.windows(2).any(|pair| pair == ["--format", "json"] || pair[1] == "--format=json")
}
