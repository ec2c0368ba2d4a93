//! An input file as a table of a dataset, and the text to which that table's rows are written.

use std::fmt::Write;

use ecow::EcoString;

use super::picture::Picture;
use super::{Delimited, File, Format, Input, InputField, base_name};
use crate::catalog::{Catalog, Column, ObjectName, Table};
use crate::outcome::ResultSet;
use crate::plan::TableId;
use crate::source::Span;
use crate::value::{IntType, Rows, Type, Value};

/// The file's table has a column for each field and then, if records can be damaged, one that says how.
#[derive(Clone, Debug)]
pub struct Layout {
    pub input: Input,
    /// Its place in a dataset.
    pub table: usize,
    pub is_damageable: bool,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
struct Field {
    ty: Type,
    picture: Option<Picture>,
    /// The length that the field, or the column that it feeds, can hold.
    limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Damage {
    /// A field is no number or date.
    Malformed,
    /// A field is longer than its limit.
    OverLong,
    /// The last field is missing.
    Short,
    ExtraField,
    /// Only its spaces make a text longer than its limit.
    Padded,
    /// Each field is malformed, or else too long.
    Several,
}

const DAMAGES: [Damage; 6] =
    [Damage::Malformed, Damage::OverLong, Damage::Short, Damage::ExtraField, Damage::Padded, Damage::Several];
/// No script can make a file huge by declaring a wide field or a long header.
const MAX_WIDTH: usize = 65_536;
const MAX_HEADER: usize = 1000;
/// Stands for a letter that the file cannot hold.
const STAND_IN: char = '_';

impl Layout {
    /// `catalog` has the tables that the file feeds. `script` is searched for the pictures of its dates.
    pub(crate) fn new(input: &Input, table: usize, is_damageable: bool, catalog: &Catalog, script: &str) -> Self {
        let is_text = matches!(input.format, Format::Delimited(_) | Format::Fixed(_));
        let fields = input.fields.iter().map(|field| Field::new(field, is_text, catalog, script)).collect();
        Self { input: input.clone(), table, is_damageable: is_damageable && is_text, fields }
    }

    pub(crate) fn declaration(&self) -> Table {
        let name = ObjectName::bare(format!("{}file {}", ObjectName::ARGUMENTS, base_name(&self.input.path)));
        let mut table = Table::new(TableId::Lasting(self.table), name, Span::GENERATED);
        let nullable = self.input.format != Format::Binary { indicators: false };
        for (declared, field) in self.input.fields.iter().zip(&self.fields) {
            table.columns.push(Column { nullable, ..Column::new(declared.name.clone(), field.ty, Span::GENERATED) });
        }
        let damage = Column::new("(damage)".into(), Type::Int(IntType::I16), Span::GENERATED);
        table.columns.extend(self.is_damageable.then_some(Column { nullable: false, ..damage }));
        table
    }

    /// The last column's values from 1 to this are the ways to damage a record. Any other leaves it sound.
    pub fn damages(&self) -> usize {
        (DAMAGES.len() * self.fields.len()).min(i16::MAX as usize)
    }

    pub(crate) fn file(&self, table: &Table, rows: &Rows) -> File {
        let text = match &self.input.format {
            Format::Delimited(delimited) => Some(self.text(rows, &delimited.terminator, |it| delimited.join(it))),
            Format::Fixed(widths) => Some(self.text(rows, "\n", |fields| pad(fields, widths))),
            Format::Parquet | Format::Binary { .. } => None,
        };
        let typed = (!self.is_damageable).then(|| ResultSet {
            columns: table.heading.clone(),
            rows: self.held(rows),
            tie_ends: None,
            span: None,
        });
        File { path: self.input.path.clone(), text, rows: typed }
    }

    /// The rows as the text holds them, so that typed rows and text say the same.
    fn held(&self, rows: &Rows) -> Rows {
        let mut held = Rows::new(rows.width());
        let cell = |value: &Value| match (value, &self.input.format) {
            (Value::Text(text), Format::Delimited(_) | Format::Fixed(_)) => {
                Some(self.writable(text)).filter(|text| !text.is_empty()).map_or(Value::Null, Value::Text)
            }
            _ => value.clone(),
        };
        rows.iter().for_each(|row| held.push(row.iter().map(cell)));
        held
    }

    fn text(&self, rows: &Rows, terminator: &str, join: impl Fn(&[EcoString]) -> String) -> String {
        let names = Vec::from_iter(self.input.fields.iter().map(|field| self.writable(&field.name)));
        let header = std::iter::repeat_n(names, self.input.header.min(MAX_HEADER));
        header.chain(rows.iter().map(|row| self.record(row))).map(|fields| join(&fields) + terminator).collect()
    }

    fn record(&self, row: &[Value]) -> Vec<EcoString> {
        let mut fields = Vec::from_iter(self.fields.iter().zip(row).map(|(it, value)| self.writable(&it.write(value))));
        let code = row.get(fields.len()).and_then(Value::as_int).and_then(|code| usize::try_from(code - 1).ok());
        let Some(code) = code.filter(|&code| code < self.damages()) else { return fields };
        let chosen = code / DAMAGES.len();
        // The first field from the chosen one on that can be damaged in this way.
        let mut spoil_one = |spoil: fn(&Field, &str) -> Option<EcoString>| {
            let mut candidates = (chosen..fields.len()).chain(0..chosen);
            if let Some((at, spoilt)) = candidates.find_map(|at| Some((at, spoil(&self.fields[at], &fields[at])?))) {
                fields[at] = spoilt;
            }
        };
        match DAMAGES[code % DAMAGES.len()] {
            Damage::Malformed => spoil_one(|field, _| field.malformed()),
            Damage::OverLong => spoil_one(|field, _| field.over_long()),
            Damage::Padded => spoil_one(Field::padded),
            Damage::Several => {
                for (text, field) in fields.iter_mut().zip(&self.fields) {
                    *text = field.malformed().or_else(|| field.over_long()).unwrap_or_else(|| text.clone());
                }
            }
            // A blank line is no record at all to some readers.
            Damage::Short if fields.len() == 1 || fields.len() == 2 && fields[0].is_empty() => {}
            Damage::Short => drop(fields.pop()),
            Damage::ExtraField => fields.push("x".into()),
        }
        fields
    }

    /// Encodings are not modelled, so text is ASCII. A file without quotes cannot hold what a reader takes for a mark.
    fn writable(&self, text: &str) -> EcoString {
        let is_mark = |letter: char| match &self.input.format {
            Format::Delimited(it) if it.quote.is_none() => {
                letter == '"' || it.separator.starts_with(letter) || it.terminator.starts_with(letter)
            }
            _ => false,
        };
        let is_held = |letter: char| (letter == ' ' || letter.is_ascii_graphic()) && !is_mark(letter);
        text.chars().map(|letter| if is_held(letter) { letter } else { STAND_IN }).collect()
    }
}

impl Field {
    /// A field of text takes the type of the column that it feeds, so that its values mostly load.
    fn new(field: &InputField, is_text: bool, catalog: &Catalog, script: &str) -> Self {
        let fed = field.feeds.as_ref().and_then(|(table, column)| {
            let table = catalog.table(table)?;
            Some(&table.columns[table.column(column)?])
        });
        let limit = |ty: Type| ty.as_text()?.length.limit();
        let limit = [Some(field.ty), fed.map(|column| column.ty)].into_iter().flatten().filter_map(limit).min();
        let picture = Picture::near(&field.name, script).or_else(|| Picture::new(fed?.format.as_deref()?));
        let ty = match (field.ty.as_text(), fed) {
            (Some(_), Some(column)) if column.ty.as_text().is_none() && is_text => column.ty,
            (Some(_), _) if is_text && Picture::near(&field.name, script).is_some() => Type::Date,
            (Some(own), Some(column)) if own.length.limit() != limit && column.ty.as_text().is_some() => column.ty,
            _ => field.ty,
        };
        // Whether a field is padded is the format's affair.
        let ty = ty.as_text().map_or(ty, |text| Type::Text(crate::value::TextType { fixed: false, ..text }));
        Self { ty, picture, limit: limit.filter(|&limit| limit < MAX_WIDTH) }
    }

    fn malformed(&self) -> Option<EcoString> {
        self.ty.as_text().is_none().then(|| "x".into())
    }

    fn over_long(&self) -> Option<EcoString> {
        Some(EcoString::from(if self.ty.as_text().is_some() { "x" } else { "9" }).repeat(self.limit? + 1))
    }

    fn padded(&self, text: &str) -> Option<EcoString> {
        let spaces = (self.ty.as_text().and(self.limit)? + 1).saturating_sub(text.len());
        Some(EcoString::from(text) + " ".repeat(spaces).as_str())
    }

    fn write(&self, value: &Value) -> String {
        let pictured = self.picture.as_ref().and_then(|picture| picture.write(value));
        pictured.unwrap_or_else(|| if value.is_null() { String::new() } else { value.to_string() })
    }
}

impl Delimited {
    fn join(&self, fields: &[EcoString]) -> String {
        let written = fields.iter().map(|field| match self.quote {
            Some(quote)
                if field.contains(quote)
                    || [&self.separator, &self.terminator].iter().any(|it| field.contains(it.as_str())) =>
            {
                format!("{quote}{}{quote}", field.as_str().replace(quote, &String::from_iter([quote; 2])))
            }
            _ => field.to_string(),
        });
        Vec::from_iter(written).join(&self.separator)
    }
}

fn pad(fields: &[EcoString], widths: &[usize]) -> String {
    let mut line = String::new();
    for (at, field) in fields.iter().enumerate() {
        let width = widths.get(at).map_or(field.len(), |&width| width.min(MAX_WIDTH - 1));
        _ = write!(line, "{:width$.width$}", field.as_str());
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Client, Dialect, Schema, Script, Settings, Source};

    /// The file that holds this one record with each of these kinds of damage.
    fn written(name: &str, damages: &[i64]) -> String {
        let ddl = Source::new("ddl", "CREATE MULTISET TABLE t (id INTEGER, name VARCHAR(5));");
        let schema = Schema::load(Dialect::Teradata, Settings::default(), &[ddl]).unwrap();
        let import =
            ".IMPORT VARTEXT FILE = in SKIP = 1\nUSING (id VARCHAR(2), name VARCHAR(9)) INSERT t (:id, :name);";
        let layouts = Script::new(&schema, Source::new("script", import).read_by(Client::Bteq)).layouts(&[], true);
        let schema = schema.with_inputs(&layouts, &[]).unwrap();
        let mut data = schema.seed().clone();
        damages.iter().for_each(|&damage| data.tables[1].push([Value::Int(7), Value::text(name), Value::Int(damage)]));
        schema.files(&data).remove(0).text.unwrap()
    }

    #[test]
    fn each_kind_of_damage_shows_in_the_text() {
        assert_eq!(
            written("a", &[0, 1, 2, 3, 4, 5, 6, 8, -1, 13]),
            "id|name\n7|a\nx|a\n999|a\n7\n7|a|x\n7|a     \nx|xxxxxx\n7|xxxxxx\n7|a\n7|a\n"
        );
    }

    #[test]
    fn a_value_cannot_break_its_record() {
        assert_eq!(written("a|\n\"é", &[0]), "id|name\n7|a____\n");
    }
}
