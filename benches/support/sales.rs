//! A table of sales: a key, and then five kinds of column in turn.

/// Six, or as many as SQL Server allows.
pub fn width(is_wide: bool) -> usize {
    if is_wide { 1024 } else { 6 }
}

/// As many as make 60 million cells.
pub fn usual_rows(width: usize) -> u64 {
    60_000_000 / width as u64
}

/// Each column's name and type, in T-SQL.
pub fn columns(width: usize) -> Vec<(String, &'static str)> {
    let kinds = [
        ("buyer", "int"),
        ("amount", "decimal(12,2)"),
        ("sold_on", "date"),
        ("status", "varchar(10)"),
        ("note", "varchar(24)"),
    ];
    let others = (1..width).zip(kinds.into_iter().cycle()).map(|(at, (name, ty))| (format!("{name}{at}"), ty));
    [("id".into(), "bigint PRIMARY KEY")].into_iter().chain(others).collect()
}

pub fn schema(width: usize) -> String {
    let columns = Vec::from_iter(columns(width).into_iter().map(|(name, ty)| format!("{name} {ty}")));
    format!("CREATE TABLE sale ({});", columns.join(", "))
}
