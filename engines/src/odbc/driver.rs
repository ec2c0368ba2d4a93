//! The calls to the driver manager.
//!
//! The safe interface of `odbc-api` cannot reach a result that follows a row count or an error, name a column's type or
//! cancel a statement, and it panics on closing a lost connection. So this file alone uses the handles beneath it.
#![allow(unsafe_code)]

use std::mem::{self, ManuallyDrop};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, ptr, thread};

use odbc_api::handles::{DiagnosticStream, Record, SqlResult, SqlText, Statement, StatementImpl};
use odbc_api::sys::{Desc, HStmt, SQLCancel, SQLColAttribute};
use odbc_api::{Connection, ConnectionOptions, Cursor, CursorImpl, CursorRow, Error, ResultSetMetadata};

use super::address::Address;
use super::cells::{Grid, Heading};

const LOGIN_SECONDS: u32 = 30;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const MOST_CELLS: usize = 2_000_000;
/// The SQLSTATE of a program limit.
const TOO_LARGE: &str = "54000";
const CANCELLED: &str = "HY008";
const GENERAL: &str = "HY000";

pub struct Link(ManuallyDrop<Connection<'static>>);

/// Everything that one request returned.
#[derive(Default)]
pub struct Reply {
    pub grids: Vec<Grid>,
    /// The first, if there were several.
    pub error: Option<Diagnostic>,
}

/// An error as the driver gives it, which may hold secrets.
pub struct Diagnostic {
    pub state: String,
    pub code: i32,
    pub message: String,
}

struct Cancellable(HStmt);

// SAFETY: SQLCancel, its only use, is meant to be called from another thread.
unsafe impl Send for Cancellable {}

impl Link {
    pub fn open(address: &Address) -> Result<Self, Diagnostic> {
        let environment = odbc_api::environment()?;
        let options = ConnectionOptions { login_timeout_sec: Some(LOGIN_SECONDS), ..ConnectionOptions::default() };
        let connection = environment.connect_with_connection_string(&address.resolved(environment), options)?;
        Ok(Self(ManuallyDrop::new(connection)))
    }

    pub fn product(&self) -> Result<String, Diagnostic> {
        Ok(self.0.database_management_system_name()?)
    }

    pub fn is_dead(&self) -> bool {
        self.0.is_dead().unwrap_or(false)
    }

    /// Cancels the request once `should_stop` holds.
    pub fn run(&self, sql: &str, should_stop: impl Fn() -> bool + Sync) -> Reply {
        let mut statement = match self.0.preallocate() {
            Ok(statement) => statement.into_handle(),
            Err(error) => return Reply { grids: Vec::new(), error: Some(error.into()) },
        };
        let (handle, (running, finished)) = (Cancellable(statement.as_sys()), mpsc::channel::<()>());
        let should_stop = &should_stop;
        let reply = thread::scope(|scope| {
            scope.spawn(move || {
                while finished.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if should_stop() {
                        handle.cancel();
                    }
                }
            });
            let _running = running;
            self.exchange(&mut statement, sql, should_stop)
        });
        // SAFETY: the handle is valid, and nothing owns it any more. Dropping it would panic on a lost connection.
        _ = unsafe { odbc_api::sys::SQLFreeHandle(odbc_api::sys::HandleType::Stmt, statement.into_sys().as_handle()) };
        reply
    }

    /// Reads on after an error, since SQL Server runs the rest of a batch only as its results are read.
    fn exchange(&self, statement: &mut StatementImpl, sql: &str, should_stop: impl Fn() -> bool) -> Reply {
        let mut reply = Reply::default();
        let mut room = MOST_CELLS;
        // SAFETY: no parameters are bound.
        let mut step = unsafe { statement.exec_direct(&SqlText::new(sql)) }.on_no_data(|| ());
        while !matches!(step, SqlResult::NoData) {
            let result = step.into_result_bool(statement).map_err(Diagnostic::from);
            match result.and_then(|_| read(statement, &mut room)) {
                Ok(grid) => reply.grids.extend(grid),
                Err(first) => {
                    let error = if first.is_error() { first } else { later_error(statement).unwrap_or(first) };
                    let is_last = ["HY", "08", "24", "IM", "54"].iter().any(|class| error.state.starts_with(class));
                    if error.state == TOO_LARGE || reply.error.is_none() {
                        reply.error = Some(error);
                    }
                    if is_last || self.is_dead() {
                        break;
                    }
                }
            }
            // SQLCancel does nothing between two calls, so it may never end a stream of results.
            if should_stop() {
                reply.error.get_or_insert(Diagnostic::own(CANCELLED, "the request was cancelled"));
                break;
            }
            // SAFETY: no buffers are bound.
            step = unsafe { statement.more_results() };
        }
        reply
    }
}

/// The current result, unless it is only a count.
fn read(statement: &mut StatementImpl, room: &mut usize) -> Result<Option<Grid>, Diagnostic> {
    let width = statement.num_result_cols().into_result(statement)?.unsigned_abs();
    if width == 0 {
        return Ok(None);
    }
    let described =
        |column| Ok((type_name(statement, column), statement.col_concise_type(column).into_result(statement)?));
    let types = (1..=width).map(described).collect::<Result<Vec<_>, Error>>()?;
    // SAFETY: the statement has a result set. Closing the cursor would discard the results that follow it.
    let mut cursor = ManuallyDrop::new(unsafe { CursorImpl::new(statement.as_stmt_ref()) });
    let mut grid = Grid::default();
    for (column, (type_name, code)) in (1..).zip(types) {
        grid.headings.push(Heading::new(cursor.col_name(column)?, &type_name, code));
    }
    while let Some(mut row) = cursor.next_row()? {
        let too_large = || Diagnostic::own(TOO_LARGE, "too many rows to compare");
        *room = room.checked_sub(width.into()).ok_or_else(too_large)?;
        for (column, heading) in (1..).zip(&grid.headings) {
            let mut bytes = Vec::new();
            let is_value = match heading.is_binary() {
                true => row.get_binary(column, &mut bytes)?,
                false => text(&mut row, column, &mut bytes)?,
            };
            bytes.shrink_to_fit();
            grid.cells.push(is_value.then_some(bytes));
        }
    }
    Ok(Some(grid))
}

/// As UTF-8, unless it is NULL. On Windows, narrow text is in the system's code page. Elsewhere, drivers disagree on
/// how wide a wide character is.
fn text(row: &mut CursorRow, column: u16, bytes: &mut Vec<u8>) -> Result<bool, Diagnostic> {
    if !cfg!(windows) {
        return Ok(row.get_text(column, bytes)?);
    }
    let mut wide = Vec::new();
    let is_value = row.get_wide_text(column, &mut wide)?;
    *bytes = String::from_utf16(&wide).map_err(|_| Diagnostic::own(GENERAL, "text that is not Unicode"))?.into_bytes();
    Ok(is_value)
}

/// Warnings, such as what PRINT says, may come before the error among a call's records.
fn later_error(statement: &StatementImpl) -> Option<Diagnostic> {
    let mut records = DiagnosticStream::new(statement);
    iter::from_fn(|| records.next().map(Diagnostic::from)).find(Diagnostic::is_error)
}

/// Empty if the driver gives none.
fn type_name(statement: &StatementImpl, column: u16) -> String {
    const CAPACITY: i16 = 256;
    let (mut name, mut length) = ([0_u8; CAPACITY as usize], 0);
    let (handle, buffer) = (statement.as_sys(), name.as_mut_ptr().cast());
    // SAFETY: the handle is valid, and the buffer has the length given.
    _ = unsafe { SQLColAttribute(handle, column, Desc::TypeName, buffer, CAPACITY, &mut length, ptr::null_mut()) };
    String::from_utf8_lossy(name.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

impl Cancellable {
    fn cancel(&self) {
        // SAFETY: the thread that calls this is joined before the statement is freed.
        _ = unsafe { SQLCancel(self.0) };
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: the field is never used again.
        let mut handle = unsafe { ManuallyDrop::take(&mut self.0) }.into_handle();
        if handle.disconnect().is_err() && (handle.rollback().is_err() || handle.disconnect().is_err()) {
            mem::forget(handle);
        }
    }
}

impl Diagnostic {
    fn own(state: &str, message: impl ToString) -> Self {
        Self { state: state.into(), code: 0, message: message.to_string() }
    }

    /// Classes 00, 01 and 02 are those of success, of warnings and of no data.
    fn is_error(&self) -> bool {
        !["00", "01", "02"].iter().any(|class| self.state.starts_with(class))
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        match error {
            Error::Diagnostics { record, .. } => Self::from(&record),
            other => Self::own(GENERAL, other),
        }
    }
}

impl From<&Record> for Diagnostic {
    fn from(record: &Record) -> Self {
        let message = odbc_api::handles::slice_to_cow_utf8(&record.message);
        Self { code: record.native_error, ..Self::own(record.state.as_str(), message.trim_end_matches('\0')) }
    }
}
