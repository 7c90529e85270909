//! What the reader of FEN takes from the operations of EPD that follow its fields.
//!
//! An operation is an opcode and its operands, and ends at a semicolon: `bm Nf3; id "a; b";`.
//! Only `hmvc` and `fmvn` say anything about the position, and the two that `Position::full_fen`
//! adds. The others are skipped.

use crate::rules::LastMove;
use crate::text::quoted;
use crate::{Error, Warning, WarningKind};

/// Opcodes that show a text to be EPD even if its only semicolon was left out.
const COMMON_OPCODES: [&str; 6] = ["am", "bm", "c0", "fmvn", "hmvc", "id"];

/// The operands of `last`.
pub(super) const LAST_MOVES: [(&str, LastMove); 4] = [
    ("pass", LastMove::Pass),
    ("second-pass", LastMove::SecondPass),
    ("bikjang", LastMove::PassInBikjang),
    ("castling", LastMove::WinningCastling),
];

/// What the operations set.
#[derive(Default)]
pub(super) struct Operations {
    pub halfmove_clock: Option<u32>,
    pub fullmove_number: Option<u32>,
    pub last_move: LastMove,
    pub black_began: bool,
}

/// Reads `text`, which is all that follows the last field. An error comes with the part at fault.
pub(super) fn read<'a>(
    text: &'a str,
    warnings: &mut Vec<Warning>,
) -> Result<Operations, (&'a str, Error)> {
    let tokens = tokens(text);
    // A mistyped counter, such as `5x`, must not pass for an opcode.
    let may_begin = |first: &str| first.starts_with(|c: char| c == ';' || c.is_alphabetic());
    if let Some(&first) = tokens.first()
        && !(tokens.contains(&";") && may_begin(first) || COMMON_OPCODES.contains(&first))
    {
        let error = Error::malformed(format!("{} is not expected here", quoted(first))).with_help(
            "the fields are pieces, turn, castling, en passant, halfmove clock and move number",
        );
        return Err((first, error));
    }
    let mut found = Operations::default();
    for operation in tokens.split(|&token| token == ";") {
        found.black_began |= operation == ["began", "b"];
        if let Some(&(_, last)) = LAST_MOVES.iter().find(|(name, _)| operation == ["last", name]) {
            found.last_move = last;
        }
        for (index, &opcode) in operation.iter().enumerate() {
            let counter = match opcode {
                "hmvc" => &mut found.halfmove_clock,
                "fmvn" => &mut found.fullmove_number,
                _ => continue,
            };
            let operand = operation.get(index + 1).map_or("", |operand| operand.trim_matches('"'));
            match operand.parse() {
                Ok(count) => *counter = Some(count),
                // A dash is no count, as in FEN. Within an operation, the word is just an operand.
                Err(_) if operand == "-" || index > 0 => {}
                Err(_) => {
                    let message =
                        format!("{opcode} is skipped: it needs a whole number from 0 to 2^32 - 1");
                    warnings.push(Warning::new(WarningKind::SkippedText, message));
                }
            }
        }
    }
    Ok(found)
}

/// The words, semicolons and quoted strings of `text`. Strings keep their quotes.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let word_length = rest.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(rest.len());
        // At a semicolon the word is empty, and the semicolon itself is the token.
        let (token, after) = rest.split_at(string_length(rest).unwrap_or(word_length.max(1)));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// The length of the quoted string at the start of `text`, if there is one and it is closed.
fn string_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('"')?;
    let mut is_escaped = false;
    let unescaped_quote = inside.find(|c| {
        let closes = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    });
    let ends_operand =
        |&at: &usize| inside[at + 1..].chars().next().is_none_or(|c| c == ';' || c.is_whitespace());
    // Some programs escape nothing, so that a Windows path may end in a backslash.
    Some(unescaped_quote.filter(ends_operand).or_else(|| inside.find('"'))? + 2)
}
