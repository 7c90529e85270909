//! Squares, pieces, boards and positions for `serde`. The crate's documentation lists their forms.

use std::sync::{Mutex, PoisonError};

use serde::de::{DeserializeSeed, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Catalog;
use crate::geometry::Wrap;
use crate::rules::{PlacedPiece, Position, Role, Variant};
use crate::{Board, Piece, Result, Side, Square};

/// A piece that never moves is written as the empty text, which `parse` takes for a mistake.
fn read_piece(text: &str) -> Result<Piece> {
    if text.is_empty() { Piece::from_betza(text) } else { text.parse() }
}

macro_rules! as_text {
    ($($name:ty: $read:path),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
                sink.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(source)?).map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Square: str::parse, Side: str::parse, Wrap: str::parse, Piece: read_piece, Role: str::parse);

#[derive(Serialize, Deserialize)]
#[serde(rename = "PlacedPiece", deny_unknown_fields)]
struct PlacedForm {
    square: Square,
    side: Side,
    role: Role,
}

impl Serialize for PlacedPiece {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        PlacedForm { square: self.square(), side: self.side(), role: self.role() }.serialize(sink)
    }
}

impl<'de> Deserialize<'de> for PlacedPiece {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let PlacedForm { square, side, role } = PlacedForm::deserialize(source)?;
        Ok(Self::new(square, side, role))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct BoardForm {
    size: String,
    #[serde(default)]
    wrap: Wrap,
    #[serde(default)]
    blocked: Vec<Square>,
    #[serde(default)]
    marks: Vec<(char, Square)>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let mut blocked: Vec<Square> = self.blocked().collect();
        blocked.sort_unstable();
        let (size, wrap, marks) = (self.to_string(), self.wrap(), self.marks().to_vec());
        BoardForm { size, wrap, blocked, marks }.serialize(sink)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let BoardForm { size, wrap, blocked, marks } = BoardForm::deserialize(source)?;
        let build = || {
            let board = size.parse::<Self>()?.with_wrap(wrap)?.with_blocked(blocked)?;
            marks.into_iter().try_fold(board, |board, (letter, at)| board.with_mark(letter, at))
        };
        build().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct PositionForm {
    variant: String,
    /// Whether the rules are not those of the built-in variant of that name.
    #[serde(default)]
    custom: bool,
    #[serde(default)]
    chess960: bool,
    fen: String,
}

impl PositionForm {
    fn in_variant(&self, variant: Variant) -> Result<Position> {
        Position::from_fen(
            &if self.chess960 { variant.with_chess960() } else { variant },
            &self.fen,
        )
    }
}

/// A built-in variant. Each is built once, since that costs as much as a thousand positions do.
fn builtin(name: &str) -> Result<Variant> {
    static BUILT: Mutex<Vec<Variant>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = built.iter().find(|known| known.name() == name) {
        return Ok(known.clone());
    }
    let variant = Variant::builtin(name)?;
    built.extend((variant.name() == name).then(|| variant.clone()));
    Ok(variant)
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let variant = self.variant();
        let is_same = |other: Variant| other.with_chess960() == variant.with_chess960();
        let form = PositionForm {
            variant: variant.name().to_owned(),
            custom: !builtin(variant.name()).is_ok_and(is_same),
            chess960: variant.is_chess960(),
            fen: self.full_fen(),
        };
        form.serialize(sink)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let form = PositionForm::deserialize(source)?;
        if form.custom {
            return Err(D::Error::custom(
                "the variant is not built in: deserialize with it, or with its catalog, as the seed",
            ));
        }
        builtin(&form.variant).and_then(|it| form.in_variant(it)).map_err(D::Error::custom)
    }
}

/// Reads a position of any variant in the catalog.
impl<'de> DeserializeSeed<'de> for &Catalog {
    type Value = Position;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Position, D::Error> {
        let form = PositionForm::deserialize(source)?;
        let variant = if form.custom { self.get(&form.variant) } else { builtin(&form.variant) };
        variant.and_then(|it| form.in_variant(it)).map_err(D::Error::custom)
    }
}

/// Reads a position of this variant.
impl<'de> DeserializeSeed<'de> for &Variant {
    type Value = Position;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Position, D::Error> {
        let form = PositionForm::deserialize(source)?;
        if form.variant != self.name() {
            return Err(D::Error::custom("the position is one of another variant"));
        }
        form.in_variant(self.clone()).map_err(D::Error::custom)
    }
}
