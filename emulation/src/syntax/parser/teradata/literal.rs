//! Teradata's strings and typed literals.

use ecow::{EcoString, eco_format};

use crate::error::Result;
use crate::syntax::ast::{ExprKind, Literal};
use crate::syntax::lexer::{Kind, between_quotes};
use crate::syntax::parser::Parser;
use crate::syntax::syntax_error;

impl Parser<'_> {
    /// A literal that has a string in it, if one comes next.
    pub(super) fn quoted_literal(&mut self) -> Result<Option<ExprKind>> {
        let (token, next) = (*self.peek(), *self.ahead(1));
        let literal = match token.text {
            _ if token.kind == Kind::Text => return self.string_literal(false).map(Some),
            "INTERVAL" if next.text != "(" => self.interval_literal()?,
            _ if next.kind != Kind::Text => return Ok(None),
            "_LATIN" | "_UNICODE" => {
                self.advance();
                return self.string_literal(token.text == "_UNICODE").map(Some);
            }
            "DATE" | "TIME" | "TIMESTAMP" | "PERIOD" => {
                self.advance();
                let data_type = self.built_in_type(token.text.to_lowercase(), Vec::new(), token.span);
                Literal::Typed(data_type, self.string()?)
            }
            _ => return Ok(None),
        };
        Ok(Some(ExprKind::Literal(literal)))
    }

    fn interval_literal(&mut self) -> Result<Literal> {
        self.expect("INTERVAL")?;
        let is_negative = !self.eat("+") && self.eat("-");
        let written = self.string()?;
        let text = match written.trim_start().strip_prefix('-') {
            _ if !is_negative => written,
            Some(magnitude) => magnitude.into(),
            None => eco_format!("-{}", written.trim_start()),
        };
        Ok(Literal::Typed(self.interval_fields()?, text))
    }

    /// Strings that follow one another are one, and letters right after the quote make it hexadecimal.
    fn string_literal(&mut self, is_unicode: bool) -> Result<ExprKind> {
        let (start, unicode) = (self.span(), is_unicode || self.peek().text.starts_with('N'));
        let mut text = EcoString::new();
        while self.kind() == Kind::Text {
            let token = self.advance();
            self.refuse_masked(&token);
            text.push_str(&between_quotes(self.written(&token)));
        }
        let suffix = if self.peek().offset == self.previous().end { self.peek().text } else { "" };
        let bytes = |p: &Self| {
            hexadecimal(&text).ok_or_else(|| syntax_error(102, "expected hexadecimal digits", p.since(start)))
        };
        let kind = match suffix {
            "XB" | "XBF" | "XBV" => ExprKind::Literal(Literal::Binary(bytes(self)?)),
            "XC" | "XCF" | "XCV" => match decode(&bytes(self)?, is_unicode) {
                Some(text) => ExprKind::Literal(Literal::Text { text, unicode }),
                None => ExprKind::Unmodelled("a hexadecimal string that is not whole characters".into()),
            },
            "X" | "XI" | "XI1" | "XI2" | "XI4" | "XI8" => ExprKind::Unmodelled("a hexadecimal integer".into()),
            _ => return Ok(ExprKind::Literal(Literal::Text { text, unicode })),
        };
        self.advance();
        Ok(kind)
    }
}

/// An odd digit at the end is the high half of its byte.
fn hexadecimal(text: &str) -> Option<Vec<u8>> {
    let digits: Vec<u8> = text.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect::<Option<_>>()?;
    Some(digits.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect())
}

fn decode(bytes: &[u8], is_unicode: bool) -> Option<EcoString> {
    if !is_unicode {
        return Some(bytes.iter().copied().map(char::from).collect());
    }
    let units = bytes.chunks(2).map(|pair| pair.try_into().ok().map(u16::from_be_bytes));
    String::from_utf16(&units.collect::<Option<Vec<_>>>()?).ok().map(Into::into)
}
