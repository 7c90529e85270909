//! The operations of EPD as Python values.

use destrier::notation::Epd;
use destrier::rules::Position;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::base_position::resolve;
use crate::convert::listed;
use crate::errors::{Failure, Fallible};
use crate::variant::Variant;

/// The opcodes whose operands are moves: several to choose from, one line, or a single one.
const CHOICES: [&str; 2] = ["am", "bm"];
const LINE: &str = "pv";
const SINGLE: [&str; 2] = ["pm", "sm"];

fn takes_moves(opcode: &str) -> bool {
    opcode == LINE || CHOICES.contains(&opcode) || SINGLE.contains(&opcode)
}

pub fn read<'py>(
    py: Python<'py>,
    variant: &Variant,
    line: &str,
) -> Fallible<(Position, Bound<'py, PyDict>)> {
    let (epd, operations) = (Epd::parse(&variant.inner, line)?, PyDict::new(py));
    for (opcode, operands) in epd.operations() {
        if takes_moves(opcode) {
            let (mut position, moves) = (epd.position().clone(), PyList::empty(py));
            for operand in operands {
                let legal = position.parse_move(operand).map_err(Failure::of_move)?;
                moves.append(variant.one_move(py, legal, || &position)?)?;
                if opcode == LINE {
                    position.play(legal)?;
                }
            }
            match SINGLE.contains(&opcode) {
                true => operations.set_item(opcode, moves.get_item(0).ok())?,
                false => operations.set_item(opcode, moves)?,
            }
            continue;
        }
        let text = operands.join(" ");
        let is_number = !Epd::takes_text(opcode) && text.ends_with(|c: char| c.is_ascii_digit());
        match (text.parse::<i64>(), text.parse::<f64>()) {
            _ if operands.is_empty() => operations.set_item(opcode, py.None()),
            (Ok(whole), _) if is_number => operations.set_item(opcode, whole),
            (_, Ok(number)) if is_number => operations.set_item(opcode, number),
            _ => operations.set_item(opcode, text),
        }?;
    }
    Ok((epd.position().clone(), operations))
}

pub fn write(position: &Position, operations: &Bound<'_, PyDict>) -> Fallible<String> {
    let mut epd = Epd::new(position.clone());
    for (opcode, value) in operations {
        let (opcode, mut position) = (opcode.extract::<&str>()?, position.clone());
        let mut operand = |value: &Bound<'_, PyAny>| {
            if !takes_moves(opcode) && !value.hasattr("uci")? {
                return Ok(value.str()?.to_string());
            }
            let legal = resolve(&position, value)?;
            let san = position.san(legal);
            if opcode == LINE {
                position.play(legal)?;
            }
            Fallible::Ok(san)
        };
        let operands = match () {
            () if value.is_none() => Vec::new(),
            () if value.is_instance_of::<PyString>() || value.try_iter().is_err() => {
                vec![operand(&value)?]
            }
            () => listed(&value, operand)?,
        };
        epd.set(opcode, operands)?;
    }
    Ok(epd.to_string())
}
