//! OBJECT_ID and its kin.

use super::{code_of, columns, id_of, properties, schema_id, schema_name, schemas, system_objects};
use crate::bind::binder::{Binder, object_name};
use crate::bind::rules::{FunctionCall, Typed};
use crate::bind::spelling::object_differs_in_case;
use crate::catalog::{Catalog, Entry, Namespace, ObjectName};
use crate::error::{Error, Result};
use crate::plan::Kernel;
use crate::source::Span;
use crate::syntax::{self, ast::same_name};
use crate::value::{Length, TextType, Type, Value};

type Answer = fn(&Catalog, &[Value]) -> Option<Value>;

/// A function's name, its parameters (`t` for text and `i` for an id), how many it needs, and its answer.
const FUNCTIONS: [(&str, &str, usize, Answer); 8] = [
    ("object_id", "tt", 1, object_id),
    ("object_name", "ii", 1, |catalog, id| Some(Value::text(name_by_id(catalog, &id[0])?.object))),
    ("object_schema_name", "ii", 1, |catalog, id| Some(Value::text(schema_name(&name_by_id(catalog, &id[0])?)))),
    ("schema_id", "t", 0, |catalog, name| {
        let name = name.first().map_or(Some("dbo"), Value::as_text)?;
        schemas(catalog).into_iter().find(|schema| same_name(schema, name)).map(|schema| Value::Int(schema_id(schema)))
    }),
    ("schema_name", "i", 0, |catalog, id| {
        let id = id.first().map_or(Some(1), Value::as_int)?;
        schemas(catalog).into_iter().find(|schema| schema_id(schema) == id).map(Value::text)
    }),
    ("type_id", "t", 1, |catalog, name| {
        let own = || Some(id_of(&catalog.get(Namespace::Types, &parsed(catalog, &name[0])?)?.name));
        columns::built_in_id(name[0].as_text()?).or_else(own).map(Value::Int)
    }),
    ("type_name", "i", 1, |catalog, id| {
        let own = || Some(&*catalog.entries().find(|entry| id[0].as_int() == Some(id_of(&entry.name)))?.name.object);
        columns::built_in_name(id[0].as_int()?).or_else(own).map(Value::text)
    }),
    ("col_length", "tt", 2, |catalog, names| {
        let table = entry(catalog, &names[0])?.object.as_table()?;
        Some(Value::Int(super::views::byte_length(table.columns[table.column(names[1].as_text()?)?].ty)))
    }),
];

type PartialAnswer = fn(&Catalog, &[Value]) -> Result<Option<Value>>;

/// Likewise, for functions that can answer only some questions.
const PARTIAL_FUNCTIONS: [(&str, &str, usize, PartialAnswer); 3] = [
    ("objectproperty", "it", 2, |catalog, asked| {
        Ok(properties::of_object(catalog, &asked[0], &asked[1].to_string())?.map(Value::Int))
    }),
    ("columnproperty", "itt", 3, |catalog, asked| {
        Ok(properties::of_column(catalog, &asked[0], &asked[1].to_string(), &asked[2].to_string())?.map(Value::Int))
    }),
    ("col_name", "ii", 2, |catalog, ids| {
        let columns = properties::table_by_id(catalog, &ids[0])?.into_iter().flat_map(|table| &table.columns);
        Ok((1..).zip(columns).find(|(id, _)| ids[1].as_int() == Some(*id)).map(|(_, it)| Value::text(it.name.clone())))
    }),
];

impl Binder<'_> {
    /// `None` if the function asks nothing of the catalog, the server or chance.
    pub fn system_function(&mut self, call: &FunctionCall, span: Span) -> Option<Result<Typed>> {
        if let Some(&(name, parameters, least, answer)) = FUNCTIONS.iter().find(|row| row.0 == call.name) {
            let answer = move |catalog: &Catalog, arguments: &[Value]| Ok(answer(catalog, arguments));
            return Some(self.catalog_call(call, (name, parameters, least, answer), span));
        }
        match PARTIAL_FUNCTIONS.into_iter().find(|row| row.0 == call.name) {
            Some(row) => Some(self.catalog_call(call, row, span)),
            None => self.random_function(call, span).or_else(|| self.server_function(call, span)),
        }
    }

    fn catalog_call<A>(&mut self, call: &FunctionCall, row: (&'static str, &str, usize, A), span: Span) -> Result<Typed>
    where
        A: Fn(&Catalog, &[Value]) -> Result<Option<Value>> + Send + Sync + 'static,
    {
        let (name, parameters, least, answer) = row;
        if !(least..=parameters.len()).contains(&call.arguments.len()) {
            return Err(Error::invalid(189, format!("The {name} function has the wrong number of arguments.")));
        }
        let (text, catalog) = (self.system_text(4000), self.catalog.clone());
        let ty = if name.ends_with("name") { self.system_text(128) } else { Type::INT };
        let cast = |(value, kind): (&Typed, char)| {
            self.implicit(value.clone(), if kind == 't' { text } else { Type::INT }, span)
        };
        let arguments = call.arguments.iter().zip(parameters.chars()).map(cast).collect::<Result<_>>();
        let minds_case = self.minds_case() && matches!(name, "object_id" | "col_length");
        let kernel =
            Kernel::strict(name, move |arguments| match minds_case && is_misspelled(&catalog, &arguments[0]) {
                true => Ok(Value::Null),
                false => Ok(answer(&catalog, arguments)?.unwrap_or_default()),
            });
        arguments.map(|arguments| Typed::call(kernel, arguments, ty))
    }

    /// `nvarchar(length)`.
    pub fn system_text(&self, length: u32) -> Type {
        let collation = self.settings.collation;
        Type::Text(TextType { length: Length::Limited(length), fixed: false, unicode: true, collation })
    }
}

fn object_id(catalog: &Catalog, arguments: &[Value]) -> Option<Value> {
    let (name, code) = match entry(catalog, &arguments[0]) {
        Some(entry) => (entry.name.clone(), code_of(&entry.object)),
        // Listing the constraints takes long, and a guard before a CREATE seldom asks for one.
        None if arguments.get(1).and_then(Value::as_text).is_some_and(is_code_of_entry) => return None,
        None => {
            let key = parsed(catalog, &arguments[0])?.key();
            let constraint = system_objects(catalog.entries()).into_iter().find(|object| object.name.key() == key)?;
            (constraint.name, constraint.code)
        }
    };
    let wanted = arguments.get(1).and_then(Value::as_text).unwrap_or(code);
    same_name(wanted, code).then(|| Value::Int(id_of(&name)))
}

fn is_code_of_entry(code: &str) -> bool {
    ["U", "V", "P", "FN", "IF", "TF", "TR"].iter().any(|other| same_name(code, other))
}

fn name_by_id(catalog: &Catalog, id: &Value) -> Option<ObjectName> {
    system_objects(catalog.entries())
        .into_iter()
        .map(|object| object.name)
        .find(|name| Some(id_of(name)) == id.as_int())
}

fn is_misspelled(catalog: &Catalog, text: &Value) -> bool {
    let found = text.as_text().and_then(syntax::parse_name).zip(entry(catalog, text));
    found.is_some_and(|(written, entry)| object_differs_in_case(&written, &entry.name))
}

fn entry<'a>(catalog: &'a Catalog, text: &Value) -> Option<&'a Entry> {
    catalog.get(Namespace::Objects, &parsed(catalog, text)?)
}

/// A temporary table is found only in `tempdb`.
fn parsed(catalog: &Catalog, text: &Value) -> Option<ObjectName> {
    let written = syntax::parse_name(text.as_text()?)?;
    let name = object_name(catalog, &written, None).ok()?;
    (!name.is_transient() || written.0[0].is("tempdb")).then_some(name)
}
