//! Data for a whole schema.

use sqlparity_bulk::write::{self, Engine, Format, Output, Target, WriteError};
use sqlparity_bulk::{Override, Request};
use sqlparity_emulation::{Dialect, Settings, Source};
use sqlparity_harness::{self as harness, Error};
use sqlparity_reports::Answer;

use super::{BulkOptions, FileKind, Gen};
use crate::estates;

impl Gen {
    pub(super) fn bulk_data(
        &self,
        options: &BulkOptions,
        schema: &[Source],
        scripts: Vec<Source>,
        settings: Settings,
    ) -> Result<Answer, Error> {
        let targets = match options.to.iter().map(|name| target(name)).collect() {
            Ok(targets) => targets,
            Err(message) => return Ok(Answer::Usage(message)),
        };
        let schema = harness::load_schema(self.dialect.dialect, settings, schema)?;
        let request = Request { seed: self.seed, scripts, ..options.request()? };
        let output = Output {
            folder: self.out.clone(),
            format: match self.kind {
                FileKind::Parquet => Format::Parquet,
                FileKind::Csv => Format::Csv,
                FileKind::Sql => Format::Sql,
            },
            targets,
            location: options.location.clone(),
            file_rows: options.file_rows,
            part: options.part.unwrap_or((1, 1)),
        };
        let bar = estates::progress_bar();
        let progress = |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        };
        match write::write(&schema, &request, &output, &progress) {
            Ok(written) => Ok(Answer::Bulk(Box::new(written))),
            Err(WriteError::Request(error)) => Ok(Answer::Usage(error.to_string())),
            Err(WriteError::Folder(error)) => Err(error.into()),
        }
    }
}

impl BulkOptions {
    fn request(&self) -> Result<Request, Error> {
        let mut request = self.config.as_deref().map(write::read_config).transpose()?.unwrap_or_default();
        request.rows = self.rows.unwrap_or(request.rows);
        request.time_digits = self.time_digits.unwrap_or(request.time_digits);
        for (table, rows) in &self.table_rows {
            *entry(&mut request.sizes, table) = *rows;
        }
        let all: &mut Vec<(String, Override)> = &mut request.overrides;
        for (column, values) in &self.values {
            entry(all, column).values = values.split(',').map(Into::into).collect();
        }
        for (column, [min, max]) in &self.range {
            let rule = entry(all, column);
            (rule.min, rule.max) = (min.clone(), max.clone());
        }
        self.nulls.iter().for_each(|(column, share)| entry(all, column).nulls = Some(*share));
        self.distinct.iter().for_each(|(column, most)| entry(all, column).distinct = Some(*most));
        Ok(request)
    }
}

fn entry<'a, T: Default>(all: &'a mut Vec<(String, T)>, name: &str) -> &'a mut T {
    let at = all.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
        all.push((name.into(), T::default()));
        all.len() - 1
    });
    &mut all[at].1
}

fn target(name: &str) -> Result<Target, String> {
    let engine = Engine::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
    let engine =
        engine.ok_or_else(|| format!("--to {name}: expected one of {}", Engine::ALL.map(Engine::name).join(", ")))?;
    let real = |notation| Ok(Target { engine, notation });
    match engine {
        Engine::Tsql => Ok(Target::emulated(Dialect::Tsql)),
        Engine::Fabric => Ok(Target::emulated(Dialect::Fabric)),
        Engine::Teradata => Ok(Target::emulated(Dialect::Teradata)),
        _ => sqlparity_engines::notation(engine.name())
            .map_or_else(|| Err(format!("this build lacks the {} feature", engine.name())), real),
    }
}
