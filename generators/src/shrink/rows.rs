//! Edits that leave fewer rows.

use sqlparity_emulation::value::Value;

use super::{Cell, Edit, View};
use crate::builder::Orphans;

/// The passes that try pairs of things give up on more rows than this.
const FEW_ROWS: usize = 10;
/// Up to this many tables are emptied one by one.
const FEW_TABLES: usize = 8;

/// Halves, quarters and eighths of the tables that have rows, if those are many.
pub fn drop_tables(view: View) -> Vec<Edit> {
    let filled: Vec<usize> = (0..view.model.tables.len()).rev().filter(|&table| view.len(table) > 0).collect();
    let shares = [2, 4, 8].into_iter().filter(|_| filled.len() > FEW_TABLES);
    let chunks = shares.flat_map(|share| filled.chunks(filled.len().div_ceil(share)));
    let rows = |&table: &usize| (0..view.len(table)).map(move |row| (table, row));
    chunks.map(|tables| Edit { drops: tables.iter().flat_map(rows).collect(), ..Edit::default() }).collect()
}

/// Whole tables, then halves and so on down to single rows, each with the rows that depend on them.
pub fn drop_chunks(view: View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for table in (0..view.model.tables.len()).rev() {
        let len = view.len(table);
        let sizes = std::iter::successors(Some(len), |&size| (size > 1).then(|| size.div_ceil(2)));
        for size in sizes.filter(|&size| size > 0) {
            let chunk = |start: usize| (start..len.min(start + size)).map(|row| (table, row)).collect();
            edits.extend((0..len).step_by(size).map(|start| Edit { drops: chunk(start), ..Edit::default() }));
        }
    }
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.drops.len()));
    edits
}

/// Drops a row but keeps what referred to it or joined with it, by clearing the reference or by turning it to
/// another row.
pub fn merge(view: View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (table, row) in view.rows() {
        edits.push(Edit { drops: vec![(table, row)], orphans: Orphans::Clear, ..Edit::default() });
        for heir in (0..view.len(table)).filter(|&heir| heir != row).take(FEW_ROWS) {
            let mut sets = Vec::new();
            for group in &view.model.groups {
                for &(_, column) in group.iter().filter(|member| member.0 == table) {
                    let others: Vec<_> = group.iter().copied().filter(|&member| member != (table, column)).collect();
                    let joined = view.equals(Cell { table, row, column }, &others);
                    sets.extend(view.sets(joined, view.value(Cell { table, row: heir, column })));
                }
            }
            edits.push(Edit { sets, drops: vec![(table, row)], orphans: Orphans::Adopt });
        }
    }
    edits
}

/// For two rows that matter only together, or that cancel out.
pub fn drop_pairs(view: View) -> Vec<Edit> {
    let rows: Vec<_> = few_rows(view).collect();
    let pairs = rows.iter().enumerate().flat_map(|(at, &one)| rows[..at].iter().map(move |&other| vec![other, one]));
    pairs.map(|drops| Edit { drops, ..Edit::default() }).collect()
}

/// For a row that can go once another value makes up for it, as the average of 0, 0 and 2 is like that of 0 and 1.
pub fn drop_and_change(view: View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for dropped in few_rows(view) {
        let columns = view.model.groups.iter().flatten().filter(|&&member| view.model.column(member).varied);
        for cell in columns.flat_map(|&member| view.cells(member)).filter(|cell| (cell.table, cell.row) != dropped) {
            let (column, value) = (view.column(cell), view.value(cell));
            let inherited = (cell.table == dropped.0).then(|| view.value(Cell { row: dropped.1, ..cell }).clone());
            let nudged = [1, -1].into_iter().filter_map(|places| column.domain.step(value, places));
            let null = column.nullable.then_some(Value::Null);
            let changes = inherited.into_iter().chain(nudged).chain(null).filter(|new| new != value);
            edits.extend(changes.map(|new| Edit { sets: vec![(cell, new)], drops: vec![dropped], ..Edit::default() }));
        }
    }
    edits
}

fn few_rows(view: View) -> impl Iterator<Item = (usize, usize)> {
    view.rows().take(if view.rows().count() <= FEW_ROWS { FEW_ROWS } else { 0 })
}
