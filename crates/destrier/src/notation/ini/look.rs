//! The keys for how a variant looks.

use super::draft::Draft;
use super::value::Value;
use crate::Result;
use crate::rules::look::{BoardStyle, Label, PieceStyle};

pub(super) fn board_style(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.look.board = value.one_of(&[
        ("checkered", BoardStyle::Checkered),
        ("grid", BoardStyle::Grid),
        ("lines", BoardStyle::Lines),
    ])?;
    Ok(())
}

pub(super) fn river_rank(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.look.river = (!value.is_off()).then(|| value.rank()).transpose()?;
    Ok(())
}

pub(super) fn piece_style(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.look.pieces = value.one_of(&[
        ("figures", PieceStyle::Figures),
        ("discs", PieceStyle::Discs),
        ("octagons", PieceStyle::Octagons),
        ("wedges", PieceStyle::Wedges),
    ])?;
    Ok(())
}

pub(super) fn local_names(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for_each_label(draft, value, |label, name| name.name().map(|name| label.name = Some(name)))
}

pub(super) fn piece_characters(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for_each_label(draft, value, |label, text| {
        label.characters = match text.0.chars().collect::<Vec<char>>()[..] {
            ['-'] => None,
            [both] if both.is_alphanumeric() => Some([both; 2]),
            [white, black] if white.is_alphanumeric() && black.is_alphanumeric() => {
                Some([white, black])
            }
            _ => return Err(text.is_not("one character, or one for White and one for Black")),
        };
        Ok(())
    })
}

/// Reads words such as `p:pawn` and `+p:tokin`, for a piece and for its promoted form.
fn for_each_label(
    draft: &mut Draft,
    value: Value<'_>,
    set: fn(&mut Label, Value<'_>) -> Result<()>,
) -> Result<()> {
    for word in value.words() {
        let bare = word.strip_prefix('+');
        for (slot, text) in Value(bare.unwrap_or(word)).pairs(&draft.definition.pieces)? {
            let rule = draft.definition.pieces.get_mut(&slot).expect("it has the letter");
            set(&mut rule.labels[usize::from(bare.is_some())], text)?;
        }
    }
    Ok(())
}
