//! Extended Position Description: a position, and operations that say more of it.

use std::fmt;

use super::operations::tokens;
use crate::Error;
use crate::rules::{Move, Position, Variant};
use crate::text::quoted;

/// A line of EPD: a position, and operations that say more of it. It prints as such a line.
///
/// ```
/// use destrier::Variant;
/// use destrier::notation::Epd;
///
/// let mut epd = Epd::parse(&Variant::chess(), r#"k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "a; b";"#)?;
/// assert_eq!(epd.operands("id").unwrap(), ["a; b"]);
/// assert!(epd.position().parse_move(&epd.operands("bm").unwrap()[0]).is_ok());
/// epd.set("dm", ["1"])?;
/// assert!(epd.to_string().ends_with(r#" w - - bm Rh8#; id "a; b"; dm 1;"#));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Position,
    operations: Vec<(String, Vec<String>)>,
}

/// What the operands of an operation mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EpdValue {
    /// There are none.
    Empty,
    /// The one move of `pm` or `sm`.
    Move(Move),
    /// The moves of `am` or `bm`, to choose from, or of `pv`, one after another. Each comes with the
    /// position in which it is played.
    Moves(Vec<(Position, Move)>),
    /// One whole number.
    Integer(i64),
    /// One other number.
    Float(f64),
    /// Anything else, with spaces between the operands.
    Text(String),
}

impl Epd {
    /// A position without operations.
    pub fn new(position: Position) -> Self {
        Self { position, operations: Vec::new() }
    }

    /// Reads a line.
    ///
    /// # Errors
    /// As for [`Position::from_fen`].
    pub fn parse(variant: &Variant, line: &str) -> Result<Self, Error> {
        let (position, operations) = super::read::with_operations(variant, line)?;
        let operation = |tokens: &[&str]| {
            let (opcode, operands) = tokens.split_first()?;
            Some((opcode.to_string(), operands.iter().map(|token| unquoted(token)).collect()))
        };
        let operations = tokens(operations).split(|&it| it == ";").filter_map(operation).collect();
        Ok(Self { position, operations })
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Each opcode with its operands, which have no quotes.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.operations.iter().map(|(opcode, operands)| (opcode.as_str(), &operands[..]))
    }

    /// The operands of `opcode`, if it is there.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations().find(|operation| operation.0 == opcode).map(|operation| operation.1)
    }

    /// Each opcode with what its operands mean.
    ///
    /// # Errors
    /// An operand should be a legal move, and is not.
    pub fn values(&self) -> Result<Vec<(&str, EpdValue)>, Error> {
        self.operations()
            .map(|(opcode, operands)| Ok((opcode, self.value(opcode, operands)?)))
            .collect()
    }

    fn value(&self, opcode: &str, operands: &[String]) -> Result<EpdValue, Error> {
        if let Some(moves) = self.moves(opcode, operands)? {
            return Ok(match (opcode, &moves[..]) {
                ("pm" | "sm", []) => EpdValue::Empty,
                ("pm" | "sm", &[(_, only)]) => EpdValue::Move(only),
                _ => EpdValue::Moves(moves),
            });
        }
        let text = operands.join(" ");
        let is_number = !takes_text(opcode) && text.ends_with(|c: char| c.is_ascii_digit());
        Ok(match (text.parse(), text.parse::<f64>()) {
            _ if operands.is_empty() => EpdValue::Empty,
            (Ok(whole), _) if is_number => EpdValue::Integer(whole),
            (_, Ok(number)) if is_number && number.is_finite() => EpdValue::Float(number),
            _ => EpdValue::Text(text),
        })
    }

    /// Removes an operation, if it is there.
    pub fn remove(&mut self, opcode: &str) {
        self.operations.retain(|operation| operation.0 != opcode);
    }

    /// Adds an operation, or replaces the operands of one. Where the opcode takes moves, they may be
    /// in any notation, and are kept in SAN.
    ///
    /// # Errors
    /// The opcode is not a letter followed by letters, digits and underscores, or a move is not legal.
    pub fn set(
        &mut self,
        opcode: &str,
        operands: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<(), Error> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if !opcode.starts_with(|c: char| c.is_ascii_alphabetic()) || !opcode.chars().all(is_in_word)
        {
            return Err(Error::invalid(format!("{} cannot be an opcode of EPD", quoted(opcode))));
        }
        let mut operands: Vec<String> = operands.into_iter().map(Into::into).collect();
        if let Some(moves) = self.moves(opcode, &operands)? {
            operands = moves.iter().map(|(before, legal)| before.san(*legal)).collect();
        }
        match self.operations.iter_mut().find(|operation| operation.0 == opcode) {
            Some(operation) => operation.1 = operands,
            None => self.operations.push((opcode.to_owned(), operands)),
        }
        Ok(())
    }

    /// The operands as moves, each with its position, if `opcode` takes moves.
    fn moves(
        &self,
        opcode: &str,
        operands: &[String],
    ) -> Result<Option<Vec<(Position, Move)>>, Error> {
        if !matches!(opcode, "am" | "bm" | "pm" | "pv" | "sm") {
            return Ok(None);
        }
        let (mut position, mut moves) = (self.position.clone(), Vec::new());
        for operand in operands {
            let legal = position.parse_move(operand)?;
            moves.push((position.clone(), legal));
            if opcode == "pv" {
                position.play(legal)?;
            }
        }
        Ok(Some(moves))
    }
}

/// Whether the standard makes the operand of `opcode` text, as for `id` and the comments `c0` to `c9`.
fn takes_text(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.epd())?;
        // Only a semicolon keeps such an opcode from being read as a counter of FEN.
        if self.operations.first().is_some_and(|first| !first.0.starts_with(char::is_alphabetic)) {
            f.write_str(";")?;
        }
        for (opcode, operands) in self.operations() {
            write!(f, " {opcode}")?;
            for operand in operands {
                let is_word = !operand.is_empty()
                    && !operand.contains(|c: char| {
                        c.is_whitespace() || c.is_control() || ";\"".contains(c)
                    });
                if is_word && !takes_text(opcode) {
                    write!(f, " {operand}")?;
                } else {
                    let escaped = operand.replace('\\', r"\\").replace('"', r#"\""#);
                    write!(f, " \"{}\"", escaped.replace(char::is_control, " "))?;
                }
            }
            f.write_str(";")?;
        }
        Ok(())
    }
}

fn unquoted(token: &str) -> String {
    let Some(inside) = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return token.to_owned();
    };
    let parts: Vec<String> = inside.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    parts.join("\\")
}
