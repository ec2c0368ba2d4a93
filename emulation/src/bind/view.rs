//! Views. Each keeps the columns with which it was made, even where it says `*`.

use std::sync::Arc;

use super::binder::Binder;
use super::scope::{Range, Relation};
use crate::catalog::{Change, Entry, Object, ObjectName};
use crate::error::{Error, Result};
use crate::plan::{Plan, Step};
use crate::syntax::ast::{self, Argument, same_name};
use crate::syntax::parse_name;

impl Binder<'_> {
    pub fn view(&mut self, name: &ObjectName, view: &Arc<ast::View>) -> Result<(Plan, Range)> {
        let Relation { plan, mut fields, mut writable, .. } =
            self.inside(name, |binder| binder.subquery(&view.query))?;
        if !view.made_with.is_empty() {
            fields.truncate(view.made_with.len());
            let is_kept = |(at, old): (usize, &_)| fields.get(at).is_some_and(|field| same_name(&field.name, old));
            if !view.made_with.iter().map(|old| old.as_str()).enumerate().all(is_kept) {
                return Err(Error::unsupported(format!("the view {name}, whose columns have moved since it was made")));
            }
        }
        if view.check_option {
            writable.checked_view = Some((name.clone(), view.clone()));
        }
        let range = Range::of_query(&name.object, &view.columns, fields, writable)
            .map_err(|error| error.at(view.name.span()))?;
        Ok((plan, Range { object: Some(name.clone()), ..range }))
    }

    /// The view with the columns that its query has now.
    pub fn made_view(&mut self, name: &ObjectName, view: &ast::View) -> Result<Object> {
        let Relation { fields, writable, .. } = self.inside(name, |binder| binder.subquery(&view.query))?;
        let made_with = fields.iter().map(|field| field.name.clone()).collect();
        Range::of_query(&name.object, &view.columns, fields, writable).map_err(|error| error.at(view.name.span()))?;
        Ok(Object::View(Arc::new(ast::View { made_with, ..view.clone() })))
    }

    /// `sp_refreshview`, which makes a view again.
    pub fn refresh_view(&mut self, arguments: &[Argument]) -> Result<Vec<Step>> {
        let given = self.exprs(arguments.iter().map(|argument| &argument.value))?;
        let written = self.known(given)?.first().and_then(|value| parse_name(value.as_text()?));
        match written.map(|written| self.object(&written)).transpose()?.flatten() {
            Some(Entry { name, object: Object::View(view), .. }) => {
                Ok(vec![Step::Define(Change::put(name.clone(), self.made_view(name, view)?))])
            }
            // A schema need not hold every view that a script keeps up.
            _ => Ok(Vec::new()),
        }
    }
}
