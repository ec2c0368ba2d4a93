//! `sqlparity explain`

use clap::Args;
use sqlparity_emulation::hazards::{self, Hazard};
use sqlparity_harness as harness;
use sqlparity_reports::Answer;

use crate::names;

#[derive(Args)]
pub struct Explain {
    /// A hazard, as reports name it
    #[arg(value_parser = names::hazard(), hide_possible_values = true)]
    hazard: Option<&'static Hazard>,
}

impl Explain {
    pub fn answer(&self) -> Answer {
        let page = self.hazard.and_then(harness::explain);
        page.map_or_else(|| Answer::Hazards(hazards::all()), |page| Answer::Hazard(Box::new(page)))
    }
}
