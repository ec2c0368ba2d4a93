//! `sqlparity examples`

use std::path::PathBuf;

use clap::Args;
use sqlparity_harness::{Error, write_folder};
use sqlparity_reports::Answer;

/// Each path under `cases/` and `examples/`, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[derive(Args)]
pub struct Examples {
    /// The folder to write: new, empty, or as an earlier run left it
    #[arg(value_name = "DIR", default_value = "sqlparity-examples")]
    folder: PathBuf,
}

impl Examples {
    pub fn answer(&self) -> Result<Answer, Error> {
        write_folder(&self.folder, &Vec::from_iter(FILES.iter().map(|&(path, text)| (path.into(), text.into()))))?;
        let folder = self.folder.display();
        Ok(Answer::Done(format!(
            "wrote cases/ and examples/ in {folder}\nto try one, in that folder: sqlparity run cases/fabric-collation"
        )))
    }
}
