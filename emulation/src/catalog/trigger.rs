//! Triggers, which stand in the catalog beside their table or view.

use std::sync::Arc;

use super::{Catalog, Entry, Object, ObjectName};
use crate::error::Result;
use crate::plan::{Event, Program};

#[derive(Clone, Debug)]
pub struct Trigger {
    pub parent: ObjectName,
    pub events: Vec<Event>,
    pub instead_of: bool,
    pub enabled: bool,
    /// Fails if the trigger is not modelled.
    pub program: Result<Arc<Program>>,
}

impl Catalog {
    /// Disabled ones too.
    pub fn triggers_on(&self, parent: &ObjectName) -> impl Iterator<Item = (&Entry, &Trigger)> + use<'_> {
        let parent = parent.key();
        self.related_to(&parent.object).filter_map(move |entry| match &entry.object {
            Object::Trigger(trigger) if trigger.parent.key() == parent => Some((entry, &**trigger)),
            _ => None,
        })
    }
}
