//! What a statement does that later ones may depend on, by name. It is read from the syntax, so it is only a guess.

use sqlparity_emulation::syntax::ast::*;

/// Stands for the flow of control. What can end the script changes it, and every statement reads it.
pub const CONTROL: &str = "";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Creates or declares it.
    Makes,
    Drops,
    /// Leaves nothing of what it held.
    Replaces,
    Appends,
    Alters,
}

/// With those of the statements inside it.
pub fn changes(statement: &Statement) -> Vec<(String, Change)> {
    let mut found: Vec<_> = own(&statement.kind).into_iter().map(|(name, it)| (name.key().into(), it)).collect();
    found.extend(may_exit(&statement.kind).then(|| (CONTROL.into(), Change::Alters)));
    found.extend(bodies(statement).into_iter().flatten().flat_map(changes));
    found
}

/// The series of statements directly inside it, but for error handlers.
pub fn bodies(statement: &Statement) -> Vec<&[Statement]> {
    match &statement.kind {
        StatementKind::Block(body) | StatementKind::TryCatch { body, .. } => vec![body],
        StatementKind::If { then, otherwise, .. } => {
            [then].into_iter().chain(otherwise).map(|it| std::slice::from_ref(&**it)).collect()
        }
        StatementKind::While { body, .. } => vec![std::slice::from_ref(&**body)],
        StatementKind::Control(control) => match &**control {
            Control::Compound(Compound { body, .. }) | Control::Request(body) => vec![body],
            Control::Loop { body, .. } | Control::For { body, .. } => vec![body],
            _ => Vec::new(),
        },
        StatementKind::Ddl(ddl) => match &**ddl {
            Ddl::CreateRoutine(_, routine) if matches!(routine.kind, RoutineKind::Procedure) => vec![&routine.body],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

pub fn is_loop(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Control(control) => matches!(**control, Control::Loop { .. } | Control::For { .. }),
        kind => matches!(kind, StatementKind::While { .. }),
    }
}

/// Whether it bears on all that follows, although nothing there names it.
pub fn is_setting(statement: &Statement) -> bool {
    use StatementKind::*;
    match &statement.kind {
        Command(command) => matches!(**command, self::Command::DateForm(_)),
        kind => matches!(kind, SetOptions(..) | SetIdentityInsert(..) | Use(_) | ExitOnError | Export(_) | Label(_)),
    }
}

/// Whether all that it does is to begin or end transactions. A part that kept only the beginning would store nothing.
pub fn only_transacts(statement: &Statement) -> bool {
    let mut inner = bodies(statement).into_iter().flatten().peekable();
    matches!(statement.kind, StatementKind::Transaction(..)) || inner.peek().is_some() && inner.all(only_transacts)
}

fn may_exit(kind: &StatementKind) -> bool {
    use StatementKind::*;
    match kind {
        Control(control) => matches!(**control, self::Control::Leave(_) | self::Control::Signal { .. }),
        _ => matches!(kind, Return(_) | Goto(_) | Throw(_) | RaiseError { .. }),
    }
}

fn own(kind: &StatementKind) -> Vec<(&Ident, Change)> {
    match kind {
        StatementKind::Query(query, _) => of_query(&query.body),
        StatementKind::Modify(modify, _) | StatementKind::Upsert(modify, _) => of_write(modify),
        StatementKind::Ddl(ddl) => of_ddl(ddl),
        StatementKind::SetVariable { variable, op, .. } => vec![assignment(variable, *op)],
        StatementKind::Declare(declarations) => {
            let names = declarations.iter().map(|it| match it {
                Declaration::Scalar { name, .. } | Declaration::Table { name, .. } | Declaration::Cursor { name } => {
                    name
                }
            });
            names.map(|name| (name, Change::Makes)).collect()
        }
        StatementKind::Cursor(cursor, CursorOp::Declare(_) | CursorOp::Open) => vec![(&cursor.name, Change::Makes)],
        StatementKind::Cursor(cursor, CursorOp::Deallocate) => vec![(&cursor.name, Change::Drops)],
        StatementKind::Cursor(_, CursorOp::Fetch { into, .. }) => into.iter().map(|it| assignment(it, None)).collect(),
        _ => Vec::new(),
    }
}

fn assignment(variable: &Ident, op: Option<BinaryOp>) -> (&Ident, Change) {
    (variable, if op.is_none() { Change::Replaces } else { Change::Alters })
}

fn of_query(body: &QueryBody) -> Vec<(&Ident, Change)> {
    match body {
        QueryBody::Select(select) => {
            let assigned = select.items.iter().filter_map(|item| match item {
                SelectItem::Assign { variable, op, .. } => Some(assignment(variable, *op)),
                _ => None,
            });
            assigned.chain(select.into.iter().map(|name| (name.last(), Change::Makes))).collect()
        }
        QueryBody::SetOperation { operands, .. } => operands.iter().take(1).flat_map(of_query).collect(),
        _ => Vec::new(),
    }
}

fn of_write(modify: &Modify) -> Vec<(&Ident, Change)> {
    let (from, change) = match &modify.kind {
        ModifyKind::Insert { .. } => (&[][..], Change::Appends),
        ModifyKind::Delete { from, filter: None } if from.is_empty() => (&[][..], Change::Replaces),
        ModifyKind::Update { from, .. } | ModifyKind::Delete { from, .. } => (&from[..], Change::Alters),
        ModifyKind::Merge { .. } => (&[][..], Change::Alters),
    };
    let target = from.iter().find_map(|table| aliased(table, modify.target.last())).unwrap_or(&modify.target);
    let outputs = modify.outputs.iter().flat_map(|output| &output.into).map(|(name, _)| (name.last(), Change::Appends));
    outputs.chain([(target.last(), change)]).collect()
}

fn aliased<'a>(table: &'a TableRef, alias: &Ident) -> Option<&'a Name> {
    match &table.kind {
        TableRefKind::Named { name, .. } => table.alias.as_ref().filter(|it| it.name.is(&alias.text)).map(|_| name),
        TableRefKind::Join(join) => aliased(&join.left, alias).or_else(|| aliased(&join.right, alias)),
        _ => None,
    }
}

fn of_ddl(ddl: &Ddl) -> Vec<(&Ident, Change)> {
    let made = match ddl {
        Ddl::Drop { names, .. } => return names.iter().map(|name| (name.last(), Change::Drops)).collect(),
        Ddl::Truncate(name) => return vec![(name.last(), Change::Replaces)],
        Ddl::CreateTable(name, _) | Ddl::CopyTable(name, _) | Ddl::RenameTable(_, name) => name,
        Ddl::AlterTable(name, _) | Ddl::CreateSequence(name, _) | Ddl::CreateTableType(name, _) => name,
        Ddl::CreateSynonym { name, .. } | Ddl::CreateAliasType { name, .. } => name,
        Ddl::CreateView(_, view) => &view.name,
        Ddl::CreateRoutine(_, routine) => &routine.name,
        Ddl::CreateSchema(name) => return vec![(name, Change::Makes)],
        _ => return Vec::new(),
    };
    vec![(made.last(), Change::Makes)]
}
