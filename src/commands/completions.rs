//! `sqlparity completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use sqlparity_reports::Answer;

use crate::arguments::Arguments;

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn answer(&self) -> Answer {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), env!("CARGO_BIN_NAME"), &mut script);
        Answer::Done(String::from_utf8_lossy(&script).into_owned())
    }
}
