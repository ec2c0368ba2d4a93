//! System-versioned tables: their periods, their history, and FOR SYSTEM_TIME.

use std::sync::Arc;

use ecow::{EcoString, eco_format};

use super::binder::Binder;
use super::rules::Typed;
use super::scope::{Range, Relation};
use super::table::columns_named;
use crate::catalog::{Change, Check, Column, Object, ObjectName, PeriodEdge, Table};
use crate::error::{Error, ErrorClass, Result};
use crate::plan::{Event, Expr, Kernel, Period, Plan, Predicate, Step};
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, ExprKind, Ident, SystemTime};
use crate::value::{Date, TICKS_PER_DAY, Time, Timestamp, Type, Value, Zoned, offset_at_local_time, ticks_per_digit};

/// A FOR SYSTEM_TIME clause, while the table or view that it follows is being bound.
pub struct Versions {
    bounds: Vec<(PeriodEdge, CompareOp, Typed)>,
    is_used: bool,
    span: Span,
}

impl<'a> Binder<'a> {
    /// On a view, the clause applies to each versioned table inside it.
    pub fn named_in_time(&mut self, name: &ast::Name, time: &SystemTime, span: Span) -> Result<(Plan, Range)> {
        use CompareOp::*;
        use PeriodEdge::{End, Start};
        let written = match time {
            SystemTime::All => vec![],
            SystemTime::AsOf(at) => vec![(Start, LessOrEqual, at), (End, Greater, at)],
            SystemTime::FromTo(from, to) => vec![(Start, Less, to), (End, Greater, from)],
            SystemTime::Between(from, to) => vec![(Start, LessOrEqual, to), (End, Greater, from)],
            SystemTime::ContainedIn(from, to) => vec![(Start, GreaterOrEqual, from), (End, LessOrEqual, to)],
        };
        let bounds = written.into_iter().map(|(edge, op, bound)| Ok((edge, op, self.expr(bound)?)));
        let versions = Versions { bounds: bounds.collect::<Result<_>>()?, is_used: false, span };
        if self.versions.replace(versions).is_some() {
            return Err(Error::invalid(13590, format!("FOR SYSTEM_TIME applies to '{name}' more than once.")));
        }
        let named = self.named(name);
        match (named?, self.versions.take()) {
            (named, Some(Versions { is_used: true, .. })) => Ok(named),
            _ => Err(Error::invalid(13544, format!("FOR SYSTEM_TIME needs '{name}' to be system-versioned."))),
        }
    }

    /// The table's rows, or its versions if FOR SYSTEM_TIME is in force. A version that lasted no time is left out.
    pub fn scan_versions(&mut self, table: &Arc<Table>) -> Result<(Plan, Range)> {
        let (Some(versions), Some((start, end)), Some(_)) = (&mut self.versions, table.period(), &table.history) else {
            return self.scan(table);
        };
        versions.is_used = true;
        let (bounds, span) = (versions.bounds.clone(), versions.span);
        let mut both = Vec::new();
        for table in [Some(table), self.history_of(table)?].into_iter().flatten() {
            let (plan, range) = self.scan(table)?;
            both.push(Relation::new(plan, range.fields.to_vec()));
        }
        let (concat, fields) = self.muted(|binder| binder.union_all(both, span))?;
        let edge = |edge| fields[if edge == PeriodEdge::Start { start } else { end }].value();
        let lasted = (PeriodEdge::Start, CompareOp::NotEqual, edge(PeriodEdge::End));
        let test = |(at, op, bound)| self.muted(|binder| binder.compare(op, edge(at), bound, span));
        let tests = bounds.into_iter().chain([lasted]).map(test).collect::<Result<_>>()?;
        let range = Range::of_table(table, &concat.outputs, None);
        let plan = Plan::Concat(concat).filter(Predicate::And(tests));
        Ok((self.probed_rows(self.mark(), plan, span), range))
    }

    pub fn history_of(&self, table: &Table) -> Result<Option<&'a Arc<Table>>> {
        let Some(history) = table.history.as_ref().and_then(|name| self.catalog.table(name)) else { return Ok(None) };
        check_same_columns(table, history)?;
        Ok(Some(history))
    }

    /// What a write does to the table's period, if it has one.
    pub fn period_of(&self, table: &Table) -> Result<Option<Period>> {
        let Some((start, end)) = table.period() else { return Ok(None) };
        let (now, never) = self.period_limits(table.columns[start].ty);
        Ok(Some(Period { start, end, now, never, history: self.history_of(table)?.map(|history| history.id) }))
    }

    /// The clock in UTC, and the type's last value.
    fn period_limits(&self, ty: Type) -> (Value, Value) {
        let (clock, unit) = (self.settings.clock, ticks_per_digit(if let Type::Timestamp(n) = ty { n } else { 7 }));
        let now = Zoned::from_local(clock, offset_at_local_time(self.settings.time_zone, clock));
        let cut = |time: Timestamp| Value::Timestamp(Timestamp(time.0 - time.0 % unit));
        (cut(now.map_or(clock, |now| now.utc)), cut(Date::MAX.at(Time(TICKS_PER_DAY - 1))))
    }

    /// Turns versioning on. Returns the steps that make the history table, if there is none yet.
    pub fn start_versioning(&mut self, table: &mut Table, versioning: &ast::Versioning) -> Result<Vec<Step>> {
        if table.period().is_none() {
            return Err(Error::invalid(13510, "System versioning needs a SYSTEM_TIME period."));
        }
        if table.primary_key().is_none() {
            return Err(Error::invalid(13553, format!("System-versioned table '{}' needs a primary key.", table.name)));
        }
        let name = match &versioning.history_table {
            Some(name) => self.inside(&table.name, |binder| binder.object_name(name))?,
            None => ObjectName {
                object: eco_format!("MSSQL_TemporalHistoryFor_{}", table.name.object),
                ..table.name.clone()
            },
        };
        let mut catalog = self.catalog.clone();
        catalog.apply(&Change::put(table.name.clone(), Object::Table(Arc::new(table.clone()))));
        table.history = Some(name.clone());
        match catalog.table(&name) {
            Some(history) if history.id == table.id => {
                Err(Error::invalid(13511, format!("'{name}' cannot be this table's history table.")))
            }
            Some(history) => check_same_columns(table, history).map(|()| Vec::new()),
            None => Ok(self.create(as_history(table, Table::new(catalog.place_for(&name), name, table.span)))),
        }
    }

    /// Only the engine writes a history table.
    pub fn check_not_history(&self, table: &Table, event: Event) -> Result<()> {
        let code = match event {
            _ if self.catalog.versioned_into(&table.name).is_none() => return Ok(()),
            Event::Insert => 13559,
            Event::Delete => 13560,
            Event::Update => 13561,
        };
        // It is refused only when it runs, since an earlier statement of the batch may turn versioning off.
        Err(Error::sql(code, ErrorClass::Runtime, format!("Cannot change the rows of history table '{}'.", table.name)))
    }

    /// Fails for a versioned table and for its history.
    pub fn check_not_versioned(&self, table: &Table, code: i32, verb: &str) -> Result<()> {
        if table.history.is_none() && self.catalog.versioned_into(&table.name).is_none() {
            return Ok(());
        }
        Err(Error::sql(code, ErrorClass::Runtime, format!("Cannot {verb} '{}' while versioning is on.", table.name)))
    }

    /// The value of an existing row for a column that now joins a period, which must be open.
    pub fn joining_period(&self, value: Expr, column: &Column) -> Expr {
        let ((now, never), edge) = (self.period_limits(column.ty), column.period);
        let check = move |values: &[Value]| {
            let (code, problem) = match edge {
                Some(PeriodEdge::End) if values[0] != never => (13575, "ends before the last value of its type"),
                Some(PeriodEdge::Start) if values[0].compare(&now, crate::value::Collation::EXACT).is_gt() => {
                    (13542, "starts in the future")
                }
                _ => return Ok(values[0].clone()),
            };
            Err(Error::sql(code, ErrorClass::Runtime, format!("Cannot add the period: that of a row {problem}.")))
        };
        Expr::Call(Kernel::strict("period", check), vec![value])
    }

    /// The table, with checks that say which periods the engine can have left in it.
    pub fn with_period_checks(&self, table: &Arc<Table>) -> Arc<Table> {
        let current = self.catalog.versioned_into(&table.name);
        let period = current.filter(|current| check_same_columns(current, table).is_ok()).unwrap_or(table).period();
        let Some((start, end)) = period else { return table.clone() };
        let node = |kind| Box::new(ast::Expr { kind, span: table.columns[start].span });
        let column = |at: usize| {
            let Column { name, span, .. } = &table.columns[at];
            node(ExprKind::Column(ast::Name(vec![Ident { text: name.clone(), span: *span }])))
        };
        let time =
            |at: Value| node(ExprKind::Literal(ast::Literal::Text { text: at.to_string().into(), unicode: false }));
        let check = |name: &str, op, left, right, columns| Check {
            name: EcoString::from(name),
            condition: Arc::from(node(ExprKind::Compare(op, column(left), right))),
            columns,
            enabled: true,
        };
        let (now, never) = self.period_limits(table.columns[start].ty);
        let checks = match current {
            None => [
                check("the period has started", CompareOp::LessOrEqual, start, time(now), vec![start]),
                check("the period is open", CompareOp::Equal, end, time(never), vec![end]),
            ],
            Some(_) => [
                check("the period has ended", CompareOp::LessOrEqual, end, time(now), vec![end]),
                check("the period runs forwards", CompareOp::LessOrEqual, start, column(end), vec![start, end]),
            ],
        };
        Arc::new(Table { checks: [&table.checks[..], &checks].concat(), ..Table::clone(table) })
    }
}

/// `PERIOD FOR SYSTEM_TIME (start, end)`.
pub fn add_period(table: &mut Table, (start, end): &(Ident, Ident)) -> Result<()> {
    if table.period().is_some() {
        return Err(Error::sql(13597, ErrorClass::Runtime, format!("Table '{}' already has a period.", table.name)));
    }
    let columns = columns_named(table, &[start.clone(), end.clone()])?;
    match (table.columns[columns[0]].ty, table.columns[columns[1]].ty) {
        (Type::Timestamp(start), Type::Timestamp(end)) if start == end => {}
        (Type::Timestamp(_), Type::Timestamp(_)) => {
            return Err(Error::invalid(13513, "The columns of a period must have one precision."));
        }
        _ => return Err(Error::invalid(13501, "The columns of a period must be of type datetime2.")),
    }
    for (column, edge) in columns.into_iter().zip([PeriodEdge::Start, PeriodEdge::End]) {
        (table.columns[column].period, table.columns[column].nullable) = (Some(edge), false);
    }
    Ok(())
}

/// `history` with the columns of `table`, as plain ones.
pub fn as_history(table: &Table, history: Table) -> Table {
    let plain =
        |column: &Column| Column { default: None, computed: None, hidden: false, period: None, ..column.clone() };
    Table { columns: table.columns.iter().map(plain).collect(), ..history }
}

fn check_same_columns(table: &Table, history: &Table) -> Result<()> {
    let pairs = || table.columns.iter().zip(&history.columns);
    let (code, what) = match () {
        () if table.columns.len() != history.columns.len() => (13523, "number"),
        () if pairs().any(|(own, other)| !ast::same_name(&own.name, &other.name)) => (13524, "names"),
        () if pairs().any(|(own, other)| own.ty != other.ty && own.computed.is_none()) => (13525, "types"),
        () => return Ok(()),
    };
    let message = format!("'{}' and its history table '{}' differ in the {what} of columns.", table.name, history.name);
    Err(Error::sql(code, ErrorClass::Runtime, message))
}
