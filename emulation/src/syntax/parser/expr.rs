//! Operators and predicates.
//!
//! A `(` may open a condition or a scalar, and only its content tells which. So one rule parses both, and each
//! operator checks afterwards that its operands are of the sort it needs.

use ecow::{EcoString, eco_format};

use super::Parser;
use super::call::UNMODELLED_PREDICATES;
use super::teradata::is_period_predicate;
use crate::error::Result;
use crate::source::Span;
use crate::syntax::ast::{CompareOp, Expr, ExprKind, Literal, UnaryOp};
use crate::syntax::grammar::Precedence;
use crate::syntax::lexer::{self, Kind};
use crate::syntax::syntax_error;

impl Parser<'_> {
    pub(super) fn scalar(&mut self) -> Result<Expr> {
        self.scalar_above(Precedence::Comparison)
    }

    pub(super) fn condition(&mut self) -> Result<Expr> {
        self.condition_above(Precedence::Lowest)
    }

    /// A scalar, or the word DEFAULT.
    pub(super) fn scalar_or_default(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.eat_any(&["DEFAULT", "( DEFAULT )"]) { Ok(self.node(ExprKind::Default, start)) } else { self.scalar() }
    }

    pub(super) fn node(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub(super) fn scalar_above(&mut self, floor: Precedence) -> Result<Expr> {
        require_scalar(self.expression(floor)?)
    }

    fn condition_above(&mut self, floor: Precedence) -> Result<Expr> {
        require_condition(self.expression(floor)?)
    }

    /// Takes the operators that bind tighter than `floor`.
    pub(super) fn expression(&mut self, floor: Precedence) -> Result<Expr> {
        self.nested(|p| {
            let mut left = p.prefixed(floor)?;
            loop {
                let start = left.span;
                let kind = match p.peek().text {
                    "," | ")" => return Ok(left),
                    "OR" if floor < Precedence::Or => ExprKind::Or(p.junction(left, "OR", Precedence::Or)?),
                    "AND" if floor < Precedence::And => ExprKind::And(p.junction(left, "AND", Precedence::And)?),
                    _ if p.grammar.is_teradata() && p.at_suffix(&left, floor) => p.suffix(require_scalar(left)?)?,
                    _ => match p.grammar.operators.iter().find(|(phrase, _)| p.at(phrase)) {
                        Some(&(phrase, (op, precedence))) if floor < precedence => {
                            p.expect(phrase)?;
                            ExprKind::Binary(op, require_scalar(left)?.into(), p.scalar_above(precedence)?.into())
                        }
                        None if floor < Precedence::Comparison && p.at_predicate() => {
                            p.predicate(require_scalar(left)?.into())?
                        }
                        _ => return Ok(left),
                    },
                };
                p.deepen()?;
                left = p.node(kind, start);
            }
        })
    }

    fn junction(&mut self, first: Expr, word: &str, precedence: Precedence) -> Result<Vec<Expr>> {
        let mut operands = vec![require_condition(first)?];
        while self.eat(word) {
            operands.push(self.condition_above(precedence)?);
        }
        Ok(operands)
    }

    fn at_predicate(&self) -> bool {
        self.at_any(&["IS", "IN", "LIKE", "BETWEEN", "NOT IN", "NOT LIKE", "NOT BETWEEN"])
            || self.grammar.comparisons.iter().any(|(phrase, _)| self.at(phrase))
            || (self.grammar.is_teradata() && self.at_period_predicate())
    }

    fn predicate(&mut self, value: Box<Expr>) -> Result<ExprKind> {
        if self.grammar.is_teradata() {
            return self.teradata_predicate(*value);
        }
        if let Some(op) = self.choose(self.grammar.comparisons) {
            return Ok(match self.choose(&[("ALL", true), ("ANY", false), ("SOME", false)]) {
                Some(all) => ExprKind::Quantified { value, op, all, query: self.subquery()? },
                None => ExprKind::Compare(op, value, self.scalar()?.into()),
            });
        }
        let start = value.span;
        let after_is = self.eat("IS");
        let negated = self.eat("NOT");
        let kind = if after_is && self.eat("DISTINCT FROM") {
            if self.eat_any(&["ALL", "ANY", "SOME"]) {
                self.subquery()?;
                let unmodelled = ExprKind::Unmodelled("IS DISTINCT FROM with ANY or ALL".into());
                ExprKind::IsDistinctFrom(value, self.node(unmodelled, start).into())
            } else {
                ExprKind::IsDistinctFrom(value, self.scalar()?.into())
            }
        } else if after_is {
            self.expect("NULL")?;
            ExprKind::IsNull(value)
        } else if self.eat("BETWEEN") {
            self.between(value)?
        } else if self.eat("LIKE") {
            self.like(value)?
        } else {
            self.expect("IN")?;
            if self.peek().opens_query {
                ExprKind::Quantified { value, op: CompareOp::Equal, all: false, query: self.subquery()? }
            } else {
                ExprKind::InList(value, self.parenthesized_list(Self::scalar)?)
            }
        };
        Ok(if negated { ExprKind::Not(self.node(kind, start).into()) } else { kind })
    }

    pub(super) fn between(&mut self, value: Box<Expr>) -> Result<ExprKind> {
        let low = self.scalar()?.into();
        self.expect("AND")?;
        Ok(ExprKind::Between { value, low, high: self.scalar()?.into() })
    }

    pub(super) fn like(&mut self, value: Box<Expr>) -> Result<ExprKind> {
        Ok(ExprKind::Like { value, pattern: self.scalar()?.into(), escape: self.escape()?.map(Box::new) })
    }

    pub(super) fn escape(&mut self) -> Result<Option<Expr>> {
        let in_braces = self.eat("{");
        let escape = self.after("ESCAPE", Self::scalar)?;
        if in_braces {
            self.expect("}")?;
        }
        Ok(escape)
    }

    fn prefixed(&mut self, floor: Precedence) -> Result<Expr> {
        let start = self.span();
        let (op, reach) = match self.peek().text {
            "NOT" if floor <= Precedence::Not => {
                self.advance();
                let operand = self.condition_above(Precedence::Not)?;
                return Ok(self.node(ExprKind::Not(operand.into()), start));
            }
            _ if self.grammar.is_teradata() && self.at_signed_number() => return self.signed_operand(),
            "-" => (UnaryOp::Minus, self.grammar.sign),
            "+" => (UnaryOp::Plus, self.grammar.sign),
            _ if self.grammar.is_teradata() => return self.primary(),
            "~" => (UnaryOp::BitNot, Precedence::Product),
            _ => return self.postfixed(),
        };
        self.advance();
        let operand = self.scalar_above(reach)?;
        Ok(self.node(ExprKind::Unary(op, operand.into()), start))
    }

    fn postfixed(&mut self) -> Result<Expr> {
        let mut expr = self.primary()?;
        loop {
            let start = expr.span;
            let kind = if self.eat("COLLATE") {
                ExprKind::Collate(require_scalar(expr)?.into(), self.ident()?)
            } else if self.eat("AT TIME ZONE") {
                ExprKind::AtTimeZone(require_scalar(expr)?.into(), self.operand()?.into())
            } else if self.eat(".") {
                let name = self.word()?;
                let arguments = if self.at("(") { self.arguments()? } else { Vec::new() };
                ExprKind::Method { receiver: require_scalar(expr)?.into(), name, arguments }
            } else {
                return Ok(expr);
            };
            self.deepen()?;
            expr = self.node(kind, start);
        }
    }

    /// A scalar with no operator outside parentheses.
    pub(super) fn operand(&mut self) -> Result<Expr> {
        require_scalar(self.nested(Self::primary)?)
    }

    fn primary(&mut self) -> Result<Expr> {
        let token = *self.peek();
        if self.grammar.is_teradata()
            && let Some(kind) = self.teradata_primary()?
        {
            return Ok(self.node(kind, token.span));
        }
        let kind = match self.kind() {
            Kind::Word | Kind::Bracketed | Kind::DoubleQuoted => self.column_or_call()?,
            Kind::Variable if self.at_placeholder_column() => self.column_or_call()?,
            Kind::Variable if token.text.starts_with("@@") => self.niladic_call()?,
            Kind::Variable => ExprKind::Variable(self.variable()?),
            Kind::Reserved => self.keyword_expression()?,
            _ if token.opens_query => ExprKind::Subquery(self.subquery()?),
            _ if token.text == "(" => self.parenthesized(|p| p.expression(Precedence::Lowest))?.kind,
            _ if token.text == "{" => self.odbc_escape()?,
            _ => return self.literal(),
        };
        Ok(self.node(kind, token.span))
    }

    /// `@schema.person.id`, as opposed to `@point.Lat` and `@xml.value(...)`.
    fn at_placeholder_column(&self) -> bool {
        self.ahead(1).text == "." && self.ahead(3).text == "." && self.ahead(5).text != "("
    }

    fn literal(&mut self) -> Result<Expr> {
        let token = *self.peek();
        let literal =
            lexer::literal(self.kind(), self.written(&token)).ok_or_else(|| self.expected("an expression"))?;
        self.advance();
        self.refuse_masked(&token);
        let expr = self.node(ExprKind::Literal(literal), token.span);
        if token.kind == Kind::Money && token.text.contains('-') {
            return Ok(self.node(ExprKind::Unary(UnaryOp::Minus, expr.into()), token.span));
        }
        Ok(expr)
    }

    fn keyword_expression(&mut self) -> Result<ExprKind> {
        if self.eat("NULL") {
            Ok(ExprKind::Literal(Literal::Null))
        } else if self.eat("CASE") {
            self.case()
        } else if self.eat("EXISTS") {
            self.subquery().map(ExprKind::Exists)
        } else if self.at_any(&["IDENTITYCOL", "ROWGUIDCOL"]) {
            self.column_name().map(ExprKind::Column)
        } else {
            self.keyword_call()
        }
    }

    fn case(&mut self) -> Result<ExprKind> {
        let operand = if self.at("WHEN") { None } else { Some(Box::new(self.scalar()?)) };
        let mut branches = Vec::new();
        while branches.is_empty() || self.at("WHEN") {
            self.expect("WHEN")?;
            let test = if operand.is_some() { self.scalar()? } else { self.condition()? };
            self.expect("THEN")?;
            branches.push((test, self.scalar()?));
        }
        let otherwise = self.after("ELSE", Self::scalar)?.map(Box::new);
        self.expect("END")?;
        Ok(ExprKind::Case { operand, branches, otherwise })
    }

    /// What EXEC and SET take: a constant, a variable, DEFAULT, or a bare word that stands for a string.
    pub(super) fn simple_value(&mut self) -> Result<Expr> {
        let start = self.span();
        let kind = if let Some(op) = self.choose(&[("-", UnaryOp::Minus), ("+", UnaryOp::Plus)]) {
            ExprKind::Unary(op, self.literal()?.into())
        } else if self.eat("DEFAULT") {
            ExprKind::Default
        } else if self.at_unset_variable() {
            return self.operand();
        } else if self.at_ident() {
            ExprKind::Literal(Literal::Text { text: self.ident()?.text, unicode: true })
        } else if self.kind() == Kind::Variable || self.at_any(&["NULL", "{"]) {
            return self.operand();
        } else {
            return self.literal();
        };
        Ok(self.node(kind, start))
    }

    /// A `$(name)` or `${name}` that has no value, where it is not part of a longer name.
    pub(super) fn at_unset_variable(&self) -> bool {
        matches!(self.peek().text.get(..2), Some("$(" | "${")) && self.ahead(1).text != "."
    }

    pub(super) fn unset_variable(&mut self) -> Result<EcoString> {
        let name = self.ident()?.text;
        Ok(if name.starts_with("${") {
            eco_format!("the placeholder {name}, which has no value")
        } else {
            eco_format!("the sqlcmd variable {name}, which no :setvar sets")
        })
    }
}

pub(super) fn require_scalar(expr: Expr) -> Result<Expr> {
    if is_condition(&expr) {
        let message = "incorrect syntax: expected a value, but found a condition: wrap it in CASE";
        return Err(syntax_error(102, message, expr.span));
    }
    Ok(expr)
}

fn require_condition(expr: Expr) -> Result<Expr> {
    if is_condition(&expr) {
        return Ok(expr);
    }
    let message = "expected a condition, but found a value: compare it with something, as in `flag = 1`";
    Err(syntax_error(4145, message, expr.span))
}

fn is_condition(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::And(_)
        | ExprKind::Or(_)
        | ExprKind::Not(_)
        | ExprKind::Compare(..)
        | ExprKind::IsNull(_)
        | ExprKind::IsDistinctFrom(..)
        | ExprKind::Between { .. }
        | ExprKind::Like { .. }
        | ExprKind::InList(..)
        | ExprKind::Quantified { .. }
        | ExprKind::QuantifiedRow { .. }
        | ExprKind::QuantifiedLike { .. }
        | ExprKind::Exists(_) => true,
        ExprKind::Call(call) => {
            matches!(&call.name.0[..], [name] if name.is("UPDATE") || is_period_predicate(&name.text))
        }
        ExprKind::Unmodelled(what) => UNMODELLED_PREDICATES.contains(&what.as_str()),
        _ => false,
    }
}
