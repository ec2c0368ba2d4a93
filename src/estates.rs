//! What the commands that test an estate share.

use std::num::NonZeroU32;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sqlparity::Engines;
use sqlparity_estate::inventory::Kind;
use sqlparity_estate::{Config, Converting, Estate, Options, Pattern, Selection, Share};
use sqlparity_harness::Error;
use sqlparity_reports::record::Record;

use crate::options::Search;

pub const TWICE: NonZeroU32 = NonZeroU32::new(2).unwrap();
const KINDS: [Kind; 8] =
    [Kind::Table, Kind::View, Kind::Procedure, Kind::Function, Kind::Macro, Kind::Trigger, Kind::Script, Kind::Load];

#[derive(Args, Default)]
#[command(next_help_heading = "Estates")]
pub struct EstateOptions {
    /// Test only the objects whose name or file matches. May repeat
    #[arg(long, value_name = "GLOB")]
    only: Vec<Pattern>,

    /// Test only the objects of these kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(KINDS.map(Kind::name)).try_map(kind))]
    kind: Vec<Kind>,

    /// Test only the objects that differ from the baseline, and those that use one
    #[arg(long)]
    changed: bool,

    /// Test only this share of the objects. `sqlparity merge` joins the shares' JSON reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Share>,

    /// Convert and test again even what is unchanged
    #[arg(long)]
    fresh: bool,

    /// Convert twice, in other surroundings, and fail the objects of each file that differs
    #[arg(long)]
    twice: bool,
}

impl EstateOptions {
    pub fn only(object: Pattern) -> Self {
        Self { only: vec![object], ..Self::default() }
    }

    /// Tests the estate whose file is at, or in, `path`.
    pub fn run(&self, path: &Path, search: &Search, engines: &Engines) -> Result<Record, Error> {
        let Self { only, kind, changed, shard, fresh, twice } = self;
        let bar = progress_bar();
        let converting = Converting { out: &search.out, times: twice.then_some(TWICE), fresh: *fresh };
        let mut config = Config::read(path)?;
        config.variables.0.extend_from_slice(search.variables());
        let estate = Estate::open(config, converting)?;
        let options = Options {
            selection: Selection { names: only.clone(), kinds: kind.clone(), changed: *changed, share: *shard },
            out: &search.out,
            fresh: *fresh,
            circumstances: format!("{} {:?}", search.bearing(), engines.time_limit),
            adjust: &|case| search.apply(case, engines),
            progress: &|done, total| {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            },
        };
        Ok(estate.run(&engines.all(), &options)?)
    }

    pub fn are_given(&self) -> bool {
        !self.only.is_empty()
            || !self.kind.is_empty()
            || self.changed
            || self.shard.is_some()
            || self.fresh
            || self.twice
    }
}

/// It is drawn on stderr, and only if that is a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

fn kind(name: String) -> Result<Kind, &'static str> {
    KINDS.into_iter().find(|kind| kind.name() == name).ok_or("there is no such kind")
}
