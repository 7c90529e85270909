//! The operations of EPD as Python values.

use destrier::notation::{Epd, EpdValue};
use destrier::rules::Position;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::base_position::resolve;
use crate::convert::listed;
use crate::errors::{Failure, Fallible};
use crate::values::move_text;
use crate::variant::Variant;

pub fn read<'py>(
    py: Python<'py>,
    variant: &Variant,
    line: &str,
) -> Fallible<(Position, Bound<'py, PyDict>)> {
    let (epd, operations) = (Epd::parse(&variant.inner, line)?, PyDict::new(py));
    for (opcode, value) in epd.values().map_err(Failure::of_move)? {
        match value {
            EpdValue::Empty => operations.set_item(opcode, py.None()),
            EpdValue::Move(legal) => {
                operations.set_item(opcode, variant.one_move(py, legal, || epd.position())?)
            }
            EpdValue::Moves(moves) => {
                let moves =
                    moves.into_iter().map(|(before, it)| variant.one_move(py, it, || before));
                operations.set_item(opcode, moves.collect::<PyResult<Vec<_>>>()?)
            }
            EpdValue::Integer(whole) => operations.set_item(opcode, whole),
            EpdValue::Float(number) => operations.set_item(opcode, number),
            EpdValue::Text(text) => operations.set_item(opcode, text),
            _ => operations.set_item(opcode, epd.operands(opcode).unwrap_or_default().join(" ")),
        }?;
    }
    Ok((epd.position().clone(), operations))
}

pub fn write(position: &Position, operations: &Bound<'_, PyDict>) -> Fallible<String> {
    let mut epd = Epd::new(position.clone());
    for (opcode, value) in operations {
        let opcode: &str = opcode.extract()?;
        let operand = |value: &Bound<'_, PyAny>| match value.hasattr("uci")? {
            // The moves of a line are not all of this position.
            true if opcode == "pv" => Fallible::Ok(move_text(value)?.to_string()),
            true => Ok(position.san(resolve(position, value)?)),
            false => Ok(value.str()?.to_string()),
        };
        let operands = match () {
            () if value.is_none() => Vec::new(),
            () if value.is_instance_of::<PyString>() || value.try_iter().is_err() => {
                vec![operand(&value)?]
            }
            () => listed(&value, operand)?,
        };
        epd.set(opcode, operands).map_err(Failure::of_move)?;
    }
    Ok(epd.to_string())
}
