//! Makes small, legal, awkward datasets for a schema, and shrinks them.
//!
//! ```
//! use sqlparity_emulation::{Dialect, Schema, Script, Settings, Source};
//! use sqlparity_generators::{Generator, Hints};
//!
//! let ddl = Source::new("schema.sql", "CREATE TABLE sale (id INT PRIMARY KEY, amount DECIMAL(9,2))");
//! let schema = Schema::load(Dialect::Tsql, Settings::default(), &[ddl])?;
//! let script = Script::new(&schema, Source::new("query.sql", "SELECT id FROM sale WHERE amount > 10"));
//! let generator = Generator::new(&schema, &Hints::for_script(&script))?;
//!
//! let mut sampler = generator.sampler();
//! let data = (0..).map(|number| sampler.dataset(7, number)).find(|data| data.row_count() > 5).unwrap();
//! let small = generator.shrink(data, 100, &mut |data| data.row_count() >= 2);
//! assert_eq!(small.row_count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Once for each schema and pair of scripts, `model` picks the tables that need rows and groups the linked columns,
//! and gives each column a `palette`: the values that its `kind` of type and the script's `clues` suggest, as far
//! as its `domain` and its checks allow.
//!
//! For each dataset, a `flavour` decides which of those go into the `pools`, and the `sampler` draws rows from
//! them. Every row, whether sampled or edited by `shrink`, enters through the `builder`, which is what makes it legal.
//!
//! [`aim`] goes further, and runs the script to find the datasets that tell it from its mutants.

mod builder;
mod clues;
mod dice;
mod domain;
mod dynamic;
mod flavour;
mod generator;
mod hints;
mod inputs;
mod joint;
mod json;
mod kind;
mod model;
mod palette;
mod pools;
mod proof;
mod reference;
mod sampler;
mod search;
mod shrink;
mod specimens;
mod strategy;
mod unfillable;

pub use builder::{check_legal, reordered};
pub use domain::Domain;
pub use generator::Generator;
pub use hints::{Hints, Limits, Scope};
pub use sampler::Sampler;
pub use search::{Aim, Effort, Grade, TellsApart, Variations, Witness, aim, scouts};
pub use specimens::Specimens;
pub use strategy::DatasetTree;
pub use unfillable::Unfillable;

/// No table or file is made long enough to pass a count above this, such as that of `TOP 500`.
pub const MOST_COUNTED_ROWS: u64 = 100;
