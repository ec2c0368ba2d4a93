//! `sqlparity sign-off`

use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use sqlparity::Engines;
use sqlparity_estate::sign_off::{SignOffs, Signature};
use sqlparity_estate::{Config, Pattern};
use sqlparity_harness::Error;
use sqlparity_reports::Answer;

use crate::estates::EstateOptions;
use crate::options::Search;

#[derive(Args)]
pub struct SignOff {
    /// The object, as reports name it
    #[arg(value_name = "OBJECT")]
    object: String,

    /// The folder with the sqlparity.toml
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Who accepts it
    #[arg(long, value_name = "NAME", value_parser = words, required_unless_present = "withdraw")]
    by: Option<String>,

    /// Why it is acceptable
    #[arg(long, value_name = "TEXT", value_parser = words, required_unless_present = "withdraw")]
    why: Option<String>,

    /// Remove the object's sign-off
    #[arg(long, conflicts_with_all = ["by", "why"])]
    withdraw: bool,

    #[command(flatten)]
    pub search: Search,
}

impl SignOff {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { object, folder, by, why, search, .. } = self;
        let config = Config::read(folder)?;
        let Some((by, why)) = by.as_deref().zip(why.as_deref()) else {
            return Ok(Answer::Done(SignOffs::read(config.folder())?.withdraw(object)?));
        };
        let record = EstateOptions::only(Pattern::literal(object)).run(folder, search, engines)?;
        let signature = Signature { by, why, time: SystemTime::now() };
        Ok(Answer::Done(SignOffs::read(config.folder())?.sign(&record, object, signature)?))
    }
}

fn words(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty()).ok_or("it must not be blank")
}
