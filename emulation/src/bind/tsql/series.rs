//! GENERATE_SERIES.

use super::{expect, invalid_argument, unify};
use crate::bind::rules::{Context, FunctionCall, TableCall, Typed};
use crate::error::{Error, ErrorClass, ErrorKind, Result};
use crate::plan::Kernel;
use crate::value::{Decimal, Rounding, Rows, Type, Value};

const MOST_ROWS: usize = 1_000_000;

pub fn generate_series(cx: &mut Context, call: FunctionCall) -> Result<TableCall> {
    check_arguments(&call.arguments)?;
    let arguments = unify(cx, call.arguments)?;
    let ty = if arguments[0].ty == Type::Null { Type::INT } else { arguments[0].ty };
    Ok(TableCall {
        kernel: Kernel::strict("generate_series", move |values| series(values, ty)),
        arguments: arguments.into_iter().map(|argument| argument.expr).collect(),
        columns: vec![("value".into(), ty)],
    })
}

/// All must be of one integer type, or all be decimals.
fn check_arguments(arguments: &[Typed]) -> Result<()> {
    let function = "the procedure or function GENERATE_SERIES";
    match arguments.len() {
        ..2 => {
            return Err(Error::invalid(
                313,
                format!("An insufficient number of arguments were supplied for {function}."),
            ));
        }
        4.. => return Err(Error::invalid(8144, format!("Too many arguments were supplied for {function}."))),
        _ => {}
    }
    let mut first = None;
    for (position, ty) in (1..).zip(arguments.iter().map(|argument| argument.ty)) {
        let int = match ty {
            Type::Null => continue,
            Type::Int(int) => Some(int),
            Type::Decimal { .. } => None,
            _ => return Err(invalid_argument("generate_series", position, ty)),
        };
        if *first.get_or_insert(int) != int {
            return Err(Error::invalid(5373, "All the input parameters should be of the same type."));
        }
    }
    Ok(())
}

/// Without a step, it counts up or down by one.
fn series(values: &[Value], ty: Type) -> Result<Rows> {
    let (start, stop) = (expect::decimal(&values[0])?, expect::decimal(&values[1])?);
    let toward_stop = Decimal::from(if start.compare(stop).is_gt() { -1 } else { 1 });
    let step = values.get(2).map_or(Ok(toward_stop), expect::decimal)?;
    if step.units() == 0 {
        let message = "Argument value 0 is invalid for argument 3 of generate_series function.";
        return Err(Error::sql(4199, ErrorClass::Runtime, message));
    }
    let length = stop.plus(start.negated(), start.scale(), Rounding::HalfAway);
    if length.map_or(stop.to_f64() - start.to_f64(), Decimal::to_f64) / step.to_f64() >= MOST_ROWS as f64 {
        return Err(ErrorKind::OutOfFuel.into());
    }
    let past_stop = step.units().cmp(&0);
    let numbers = std::iter::successors(Some(start), |number| number.plus(step, start.scale(), Rounding::HalfAway));
    let mut rows = Rows::new(1);
    for number in numbers.take_while(|number| number.compare(stop) != past_stop) {
        rows.push([ty.fit_decimal(number, Rounding::HalfAway).ok_or_else(expect::mistyped)?]);
    }
    Ok(rows)
}
