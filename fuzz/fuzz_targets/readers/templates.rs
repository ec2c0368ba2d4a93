//! The bulk generator's templates, which it makes from the LIKE patterns in a schema.

#![allow(dead_code)]

#[path = "../../../bulk/src/values/dice.rs"]
mod dice;
#[path = "../../../bulk/src/values/template.rs"]
mod template;
mod series {
    pub const MOST_VALUES: u64 = 1 << 62;
}

use std::hint::black_box;

use sqlparity_emulation::value::{Collation, Length, TextType};
use template::{Template, Texts};

const LIMIT: usize = 40;

pub fn fill(pattern: &str) {
    let Some(template) = Template::like(pattern, LIMIT) else { return };
    let ty = TextType { length: Length::Max, fixed: false, unicode: false, collation: Collation::SQL_LATIN1_CI_AS };
    let (texts, mut written) = (Texts::new(template, ty, false, Some(1)), Vec::new());
    if let Some(last) = texts.count.checked_sub(1) {
        texts.write(last, &mut written);
    }
    assert!(written.len() <= LIMIT);
    black_box(texts.may_hold(pattern));
}
