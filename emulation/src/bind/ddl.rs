//! CREATE and DROP.

use std::sync::Arc;

use super::binder::{Binder, Purpose};
use super::rules::TypePlace;
use crate::catalog::{Change, Namespace, Object, ObjectName, Table};
use crate::error::{Error, ErrorClass, Fault, Result};
use crate::plan::Step;
use crate::source::Span;
use crate::syntax::ast::{self, Creation, Ddl, ObjectKind, RoutineKind};

impl Binder<'_> {
    pub fn ddl(&mut self, ddl: &Ddl, span: Span) -> Result<Vec<Step>> {
        match ddl {
            Ddl::CreateTable(name, definition) => {
                let mut table = self.new_table_lasting(name, definition.options.lifetime)?;
                self.extend_table(&mut table, definition)?;
                self.index_table(&mut table, &definition.options)?;
                let history =
                    definition.versioning.as_ref().map(|on| self.start_versioning(&mut table, on)).transpose()?;
                Ok(self.create(table).into_iter().chain(history.into_iter().flatten()).collect())
            }
            Ddl::CopyTable(name, copy) => self.copy_table(name, copy, span),
            Ddl::RenameTable(old, new) => self.rename_table(self.table(old)?, old, new),
            Ddl::AlterTable(name, change) => self.alter_table(name, change, span),
            Ddl::CreateIndex(index) => self.create_index(index, span),
            Ddl::DropIndex { indexes, .. } => self.drop_indexes(indexes),
            Ddl::CreateView(creation, view) => {
                let name = self.object_name(&view.name)?;
                match self.made_view(&name, view) {
                    Err(error) if error.is_catchable() && self.purpose != Purpose::Schema => Err(error),
                    made => self.define(*creation, &view.name, made.unwrap_or_else(|_| Object::View(view.clone()))),
                }
            }
            Ddl::CreateRoutine(creation, routine) => match &routine.kind {
                RoutineKind::Trigger { .. } => self.create_trigger(*creation, routine),
                RoutineKind::Procedure if !self.works_in_requests() && routine.name.last().text.starts_with('#') => {
                    Err(Error::unsupported("a temporary procedure"))
                }
                _ => {
                    let object = Object::Routine(Arc::new(self.routine(routine)?));
                    self.define(*creation, &routine.name, object)
                }
            },
            Ddl::CreateSchema(name) => {
                self.define(Creation::CreateOrAlter, &ast::Name(vec![name.clone()]), Object::Schema)
            }
            Ddl::CreateSequence(name, options) => self.create_sequence(name, options),
            Ddl::CreateSynonym { name, target } => self.define(Creation::Create, name, Object::Synonym(target.clone())),
            Ddl::CreateAliasType { name, base, nullable } => {
                let base = self.data_type(base, TypePlace::Declaration)?;
                self.define(Creation::Create, name, Object::AliasType { base, nullable: *nullable })
            }
            Ddl::CreateTableType(name, definition) => {
                let table = self.table_type(name.last(), definition)?;
                self.define(Creation::Create, name, Object::TableType(Arc::new(table)))
            }
            Ddl::AlterSequence(name, options) => self.alter_sequence(name, options),
            Ddl::EnableTriggers { table, triggers, enabled } => self.enable_triggers(table, triggers, *enabled),
            Ddl::Drop { kind, if_exists, names } => self.drop(*kind, *if_exists, names),
            Ddl::Truncate(name) => {
                let table = self.table_to_alter(name, 4701)?;
                self.check_not_versioned(table, 13545, "truncate")?;
                if self.catalog.children_of(table).any(|(child, _)| child.id != table.id) {
                    return Err(still_referenced(4712, "truncate", table));
                }
                Ok(vec![Step::Clear(table.id, table.columns.len())])
            }
        }
    }

    pub fn free_name(&self, namespace: Namespace, written: &ast::Name) -> Result<ObjectName> {
        let name = self.object_name(written)?;
        if self.catalog.get(namespace, &name).is_some_and(|entry| self.misspells_object(written, &entry.name)) {
            return Err(Error::unsupported("two objects whose names differ only in case").at(written.span()));
        }
        if self.catalog.is_taken(namespace, &name) && self.purpose != Purpose::Survey {
            return Err(Error::from(Fault::ObjectExists(name.object.to_string())).at(written.span()));
        }
        Ok(name)
    }

    pub fn define(&mut self, creation: Creation, written: &ast::Name, object: Object) -> Result<Vec<Step>> {
        let existing = self.find(object.namespace(), written)?.filter(|entry| entry.object.kind() == object.kind());
        let name = match (creation, existing) {
            (Creation::Alter | Creation::CreateOrAlter, Some(entry)) => entry.name.clone(),
            // A definition that was scripted as ALTER is still the definition to test.
            _ => self.free_name(object.namespace(), written)?,
        };
        Ok(vec![Step::Define(Change::put(name, object))])
    }

    pub fn drop(&mut self, kind: ObjectKind, if_exists: bool, names: &[ast::Name]) -> Result<Vec<Step>> {
        let (mut steps, mut dropped) = (Vec::new(), Vec::new());
        for name in names {
            let Some(entry) = self.find(Namespace::of(kind), name)?.filter(|entry| entry.object.kind() == kind) else {
                if if_exists || self.purpose != Purpose::Run {
                    continue;
                }
                return Err(Error::sql(
                    3701,
                    ErrorClass::Runtime,
                    format!("Cannot drop '{name}', because it does not exist."),
                ));
            };
            if let Some(table) = entry.object.as_table() {
                self.check_not_versioned(table, 13552, "drop")?;
                dropped.push(table.id);
                if self.catalog.children_of(table).any(|(child, _)| !dropped.contains(&child.id)) {
                    return Err(still_referenced(3726, "drop", table));
                }
                steps.push(Step::Clear(table.id, 0));
            }
            let triggers = self.catalog.triggers_on(&entry.name).map(|(trigger, _)| trigger);
            steps.extend(triggers.chain([entry]).map(|entry| Step::Define(Change::Remove(entry.clone()))));
        }
        Ok(steps)
    }
}

fn still_referenced(code: i32, verb: &str, table: &Table) -> Error {
    Error::sql(
        code,
        ErrorClass::Runtime,
        format!("Cannot {verb} '{}', because a foreign key refers to it.", table.name),
    )
}
