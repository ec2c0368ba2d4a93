//! Teradata's CREATE TABLE AS, from a query or from another table.

use super::binder::Binder;
use super::scope::Field;
use super::table::add_column;
use crate::catalog::{Column, KeyKind, Lifetime, Table};
use crate::error::{Error, Result};
use crate::plan::{Step, Write};
use crate::source::Span;
use crate::syntax::ast::{self, CopySource, TableCopy, TableDefinition};

impl Binder<'_> {
    pub fn copy_table(&mut self, name: &ast::Name, copy: &TableCopy, span: Span) -> Result<Vec<Step>> {
        let TableCopy { source, with_data, definition } = copy;
        let mut table = self.new_table_lasting(name, definition.options.lifetime)?;
        let bind_source = |binder: &mut Self| match source {
            CopySource::Query(query) => binder.query(query).map(|relation| (relation.plan, relation.fields)),
            CopySource::Table(name) => binder.named(name).map(|(plan, range)| (plan, range.fields.to_vec())),
        };
        let (plan, fields) = if *with_data { bind_source(self) } else { self.muted(bind_source) }?;
        let model = if let CopySource::Table(name) = source { self.table(name).ok() } else { None };
        self.muted(|binder| binder.shape_copy(&mut table, &fields, model.map(|model| &**model), definition))?;

        let mut steps = self.create(table.clone());
        if *with_data {
            let columns = Vec::from_iter(0..fields.len());
            let values = self.fields_to_insert(&table, &columns, &fields, &[], span)?;
            let target = self.muted(|binder| binder.row_rules(&table))?;
            let mut write = Write::inserting(plan, values.into_iter().enumerate().collect(), target, span);
            self.apply_key_rules(&table, &mut write, true);
            steps.push(Step::Write(Box::new(write)));
        }
        Ok(steps)
    }

    /// A query passes on only names, types and formats. A table passes on all but its foreign keys.
    fn shape_copy(
        &mut self,
        table: &mut Table,
        fields: &[Field],
        model: Option<&Table>,
        definition: &TableDefinition,
    ) -> Result<()> {
        if !definition.columns.is_empty() && definition.columns.len() != fields.len() {
            let (named, given) = (definition.columns.len(), fields.len());
            return Err(Error::invalid(3813, format!("The table names {named} columns, but is given {given}.")));
        }
        for (position, field) in fields.iter().enumerate() {
            let mut column = model.map_or_else(
                || Column {
                    format: field.format.clone(),
                    ..Column::new(field.name.clone(), field.ty.or_int(), table.span)
                },
                |model| model.columns[position].clone(),
            );
            if let Some(written) = definition.columns.get(position) {
                column.name = written.name.text.clone();
                self.qualify_column(&mut column, written)?;
            } else if column.name.is_empty() {
                return Err(Error::invalid(3706, "All expressions in a derived table must have an explicit name."));
            }
            add_column(table, column)?;
        }
        let mut options = definition.options.clone();
        if let Some(model) = model {
            if model.counter.is_some() || (!definition.columns.is_empty() && !model.checks.is_empty()) {
                return Err(Error::unsupported(
                    "a copy of a table that has an identity column, or renames checked ones",
                ));
            }
            options.is_set.get_or_insert(model.is_set);
            // Indexes that the statement names take the place of all the model's.
            let keeps_indexes = options.primary_index.is_none();
            table
                .keys
                .extend(model.keys.iter().filter(|key| keeps_indexes || key.kind != KeyKind::UniqueIndex).cloned());
            if table.lifetime == Lifetime::Lasting {
                table.checks.clone_from(&model.checks);
            }
            let name = |at: &usize| ast::Ident { text: table.columns[*at].name.clone(), span: table.span };
            options.primary_index.get_or_insert_with(|| model.primary_index.iter().map(name).collect());
        }
        let constraints = TableDefinition { constraints: definition.constraints.clone(), ..TableDefinition::default() };
        self.extend_table(table, &constraints)?;
        self.index_table(table, &options)
    }
}
