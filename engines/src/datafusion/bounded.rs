//! Stops a function from building huge values, which DataFusion's memory limit would not see.

use std::sync::Arc;

use arrow::array::AsArray;
use arrow::compute::cast;
use arrow::compute::kernels::length::length;
use arrow::datatypes::{DataType, FieldRef, Float64Type};
use datafusion::error::{DataFusionError, Result};
use datafusion::execution::{FunctionRegistry, SessionState};
use datafusion::logical_expr::{
    ColumnarValue, ReturnFieldArgs, ScalarFunctionArgs, ScalarUDF, ScalarUDFImpl, Signature,
};

use crate::driven::MAX_BUILT_LENGTH;

/// The second argument of each is a count.
const BUILDERS: [&str; 3] = ["repeat", "lpad", "rpad"];

pub fn bound_builders(state: &mut SessionState) -> Result<()> {
    for name in BUILDERS {
        state.register_udf(Arc::new(ScalarUDF::from(Bounded(state.udf(name)?))))?;
    }
    Ok(())
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Bounded(Arc<ScalarUDF>);

impl Bounded {
    fn is_too_long(&self, arguments: &[ColumnarValue]) -> Result<bool> {
        let [text, count, ..] = &ColumnarValue::values_to_arrays(arguments)?[..] else { return Ok(false) };
        let bytes = cast(&length(&cast(text, &DataType::Utf8View)?)?, &DataType::Float64)?;
        let counts = cast(count, &DataType::Float64)?;
        let mut rows = bytes.as_primitive::<Float64Type>().iter().zip(counts.as_primitive::<Float64Type>());
        let each = |bytes| if self.name() == "repeat" { bytes } else { 1.0 };
        Ok(rows.any(|(bytes, count)| bytes.zip(count).is_some_and(|(b, n)| each(b) * n > f64::from(MAX_BUILT_LENGTH))))
    }
}

impl ScalarUDFImpl for Bounded {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn signature(&self) -> &Signature {
        self.0.signature()
    }

    fn return_type(&self, types: &[DataType]) -> Result<DataType> {
        self.0.return_type(types)
    }

    fn return_field_from_args(&self, arguments: ReturnFieldArgs) -> Result<FieldRef> {
        self.0.return_field_from_args(arguments)
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        if self.is_too_long(&call.args)? {
            return Err(DataFusionError::ResourcesExhausted(self.name().into()));
        }
        self.0.invoke_with_args(call)
    }
}
