//! Ties the model to sampling and shrinking.

use std::fmt;
use std::sync::Arc;

use sqlparity_emulation::outcome::Dataset;
use sqlparity_emulation::{Schema, Script};

use crate::builder::Builder;
use crate::hints::{Hints, Limits, Scope};
use crate::model::Model;
use crate::sampler::Sampler;
use crate::shrink::Shrinker;
use crate::unfillable::{Unfillable, check_fillable};

/// All that is worked out once for a schema and its scripts. Cheap to clone, and a proptest strategy.
#[derive(Clone)]
pub struct Generator {
    pub(crate) model: Arc<Model>,
    /// Those of its hints that hold for any part of the script too.
    bounds: (Scope, Limits, Limits),
}

impl Generator {
    pub fn new(schema: &Schema, hints: &Hints) -> Result<Self, Unfillable> {
        let mut builder = Builder::new(schema);
        let mut model = Model::new(schema, hints, &mut builder);
        model.tables.iter_mut().for_each(|table| table.find_examples(&mut builder));
        let model = Arc::new(model);
        check_fillable(&model, hints)?;
        Ok(Self { model, bounds: (hints.scope, hints.limits, hints.argument_limits) })
    }

    /// One that fills only the tables of a part of the script, with only its constants.
    pub(crate) fn for_part(&self, part: &Script) -> Option<Self> {
        let mut hints = Hints::for_script(part);
        (hints.scope, hints.limits, hints.argument_limits) = self.bounds;
        hints.add_dynamic_sql(part, &self.model.schema);
        Self::new(&self.model.schema, &hints).ok()
    }

    pub fn sampler(&self) -> Sampler {
        Sampler::new(self.model.clone())
    }

    /// A smaller and plainer legal dataset for which `still_fails` holds, found in at most `budget` calls.
    /// `data` must be legal, and is taken to fail.
    pub fn shrink(&self, data: Dataset, budget: usize, still_fails: &mut impl FnMut(&Dataset) -> bool) -> Dataset {
        let mut shrinker = self.shrinker(data);
        for _ in 0..budget {
            let Some(candidate) = shrinker.propose() else { break };
            if still_fails(&candidate) {
                shrinker.accept(candidate);
            }
        }
        shrinker.best().clone()
    }

    pub(crate) fn shrinker(&self, data: Dataset) -> Shrinker {
        Shrinker::new(self.model.clone(), data)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.model.tables.iter().map(|table| self.model.schema.tables()[table.index].name.to_string());
        f.debug_tuple("Generator").field(&names.collect::<Vec<_>>()).finish()
    }
}
