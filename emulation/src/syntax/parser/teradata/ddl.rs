//! Teradata's DDL, apart from tables and routines.

use std::sync::Arc;

use ecow::eco_format;

use crate::error::Result;
use crate::syntax::ast::{
    Creation, Cte, Ddl, Ident, Index, KeyDefinition, KeyKind, Name, ObjectKind, Query, QueryBody, Select, SelectItem,
    StatementKind, TableOptions, TableRef, TableRefKind, View, unnamed_index,
};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;

/// Objects that change no data and no result.
const INERT_OBJECTS: &[&str] = &[
    "JOIN INDEX",
    "HASH INDEX",
    "DATABASE",
    "USER",
    "ROLE",
    "PROFILE",
    "ZONE",
    "MAP",
    "AUTHORIZATION",
    "STATISTICS",
    "STATS",
    "STAT",
];

const UNMODELLED_OBJECTS: &[&str] = &[
    "FOREIGN TABLE",
    "MULTISET FOREIGN TABLE",
    "FOREIGN SERVER",
    "ERROR TABLE",
    "TYPE",
    "CAST",
    "ORDERING",
    "TRANSFORM",
    "METHOD",
    "CONSTRAINT",
    "GLOP SET",
    "SPECIFIC FUNCTION",
    "FUNCTION",
    "PROCEDURE",
    "TRIGGER",
    "MACRO",
    "VIEW",
];

impl Parser<'_> {
    pub(super) fn teradata_ddl(&mut self) -> Result<StatementKind> {
        match self.advance().text {
            "CT" => self.table_declaration(TableOptions::default()),
            "CV" => self.teradata_view(Creation::Create, false),
            "CREATE" => self.teradata_create(Creation::Create),
            "REPLACE" => self.teradata_create(Creation::CreateOrAlter),
            "ALTER" if self.eat("TABLE") => self.teradata_alter_table(),
            "DROP" => self.teradata_drop(),
            "RENAME" if self.eat("TABLE") => {
                let old = self.name()?;
                self.expect_choice(&[("TO", ()), ("AS", ())])?;
                Ok(Ddl::RenameTable(old, self.name()?).into())
            }
            "DATABASE" => self.ident_or_variable().map(StatementKind::Use),
            "COMMENT" => {
                // Without a text, it returns the comment.
                let inert = self.inert_statement("COMMENT")?;
                let is_set = self.previous().kind == Kind::Text;
                Ok(if is_set { inert } else { StatementKind::Unmodelled("reading a COMMENT".into()) })
            }
            "COLLECT" => self.inert_statement("COLLECT STATISTICS"),
            verb => self.other_object(verb),
        }
    }

    fn teradata_create(&mut self, creation: Creation) -> Result<StatementKind> {
        if let Some(is_recursive) = self.choose(&[("VIEW", false), ("RECURSIVE VIEW", true)]) {
            self.teradata_view(creation, is_recursive)
        } else if creation != Creation::Create {
            self.other_object("REPLACE")
        } else if self.at_table_kind() && !self.at("MULTISET FOREIGN") {
            let options = self.table_kind()?;
            self.table_declaration(options)
        } else if self.at_any(&["INDEX", "UNIQUE INDEX"]) {
            self.secondary_indexes()
        } else {
            self.other_object("CREATE")
        }
    }

    fn other_object(&mut self, verb: &str) -> Result<StatementKind> {
        if let Some(object) = INERT_OBJECTS.iter().find(|object| self.at(object)) {
            self.inert_statement(eco_format!("{verb} {object}"))
        } else if let Some(object) = UNMODELLED_OBJECTS.iter().find(|object| self.at(object)) {
            self.unmodelled_statement(eco_format!("{verb} {object}"))
        } else {
            Err(self.expected("a kind of object"))
        }
    }

    fn teradata_view(&mut self, creation: Creation, is_recursive: bool) -> Result<StatementKind> {
        let (name, columns) = (self.name()?, self.optional_list(Self::ident)?);
        self.expect("AS")?;
        let query = self.full_query()?;
        let query = if is_recursive { recursing(name.last(), &columns, query) } else { query };
        let view = View { name, columns, query, check_option: self.eat("WITH CHECK OPTION"), made_with: Vec::new() };
        Ok(Ddl::CreateView(creation, Arc::new(view)).into())
    }

    /// `INDEX a (x), UNIQUE INDEX (y) ON t`.
    fn secondary_indexes(&mut self) -> Result<StatementKind> {
        let mut indexes = self.list(|p| {
            let is_unique = p.expect_choice(&[("INDEX", false), ("UNIQUE INDEX", true)])?;
            Ok((is_unique, p.index_columns()?))
        })?;
        self.expect("ON")?;
        self.eat("TEMPORARY");
        let table = self.name()?;
        indexes.sort_by_key(|(is_unique, _)| !is_unique);
        if indexes.get(1).is_some_and(|(is_unique, _)| *is_unique) {
            self.mark_unmodelled("several unique indexes in one CREATE INDEX");
        }
        let (is_unique, (name, columns)) = indexes.swap_remove(0);
        let name = name.unwrap_or_else(|| index_named_by(&columns));
        let unique = is_unique.then(|| KeyDefinition::on(KeyKind::UniqueIndex, columns));
        Ok(Ddl::CreateIndex(Index { name, table, unique }).into())
    }

    fn teradata_drop(&mut self) -> Result<StatementKind> {
        if self.eat("INDEX") {
            let index = if self.at("(") { index_named_by(&self.index_columns()?.1) } else { self.ident()? };
            self.expect("ON")?;
            self.eat("TEMPORARY");
            return Ok(Ddl::DropIndex { if_exists: false, indexes: vec![(self.name()?, index)] }.into());
        }
        if self.eat("TEMPORARY TABLE") {
            // Only this session's rows go, and the definition stays.
            return Ok(Ddl::Truncate(self.name()?).into());
        }
        let kinds = [
            ("TABLE", ObjectKind::Table),
            ("VIEW", ObjectKind::View),
            ("PROCEDURE", ObjectKind::Procedure),
            ("MACRO", ObjectKind::Procedure),
            ("FUNCTION", ObjectKind::Function),
            ("TRIGGER", ObjectKind::Trigger),
        ];
        let Some(kind) = self.choose(&kinds) else { return self.other_object("DROP") };
        let names = vec![self.name()?];
        self.optional_list(Self::teradata_type)?;
        self.eat("ALL");
        Ok(Ddl::Drop { kind, if_exists: false, names }.into())
    }
}

fn index_named_by(columns: &[Ident]) -> Ident {
    Ident { text: unnamed_index(columns.iter().map(|column| &column.text)), span: columns[0].span }
}

/// `WITH RECURSIVE name (columns) AS (query) SELECT * FROM name`.
fn recursing(name: &Ident, columns: &[Ident], query: Query) -> Query {
    let span = query.span;
    let query = match query.body {
        QueryBody::Parenthesized(inner) if query.with.is_empty() && query.order_by.is_empty() => *inner,
        _ => query,
    };
    let itself = TableRefKind::Named { name: Name(vec![name.clone()]), system_time: None };
    let select = Select {
        items: vec![SelectItem::Star(None, span)],
        from: vec![TableRef { kind: itself, alias: None, span }],
        span,
        ..Select::default()
    };
    Query {
        with: vec![Cte { name: name.clone(), columns: columns.to_vec(), recursive: true, query: Arc::new(query) }],
        body: QueryBody::Select(Box::new(select)),
        order_by: Vec::new(),
        offset: None,
        fetch: None,
        serialize: None,
        span,
    }
}
