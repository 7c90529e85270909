//! Finding a key by its name.

use std::sync::LazyLock;

use super::keys::{Action, IGNORED, KEYS, UNSUPPORTED};
use super::pieces::{self, KING};
use crate::rules::definition::Slot;
use crate::text::{closest, quoted};
use crate::{Error, ErrorKind, Side};

const MOBILITY: &str = "mobilityRegion";

/// The name of every key. Only a name that is not spelled exactly needs this list.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for (stem, action) in KEYS {
        names.extend(action.forms().map(|(ending, _)| format!("{stem}{ending}")));
    }
    for key in (0..=KING).map(pieces::key) {
        let capitalised = key[..1].to_uppercase() + &key[1..];
        names.extend(["White", "Black"].map(|side| format!("{MOBILITY}{side}{capitalised}")));
        names.push(key);
    }
    for list in [UNSUPPORTED, IGNORED] {
        names.extend(list.split(' ').map(str::to_owned));
    }
    names
});

/// What a key is. Within a section, keys take effect in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Piece(Slot),
    Mobility(Slot, Side),
    /// An entry of `KEYS`, and which of its forms.
    Listed(usize, usize),
    Unsupported(&'static str),
    Ignored(&'static str),
}

impl Key {
    /// The key of this name, in any mix of capital and small letters.
    pub fn find(name: &str) -> Option<Self> {
        Self::exactly(name)
            .or_else(|| Self::exactly(NAMES.iter().find(|known| known.eq_ignore_ascii_case(name))?))
    }

    fn exactly(name: &str) -> Option<Self> {
        let listed = KEYS.iter().enumerate().find_map(|(entry, (stem, action))| {
            let ending = name.strip_prefix(stem)?;
            Some(Self::Listed(entry, action.forms().position(|(form, _)| form == ending)?))
        });
        let among = |list: &'static str| list.split(' ').find(|&known| known == name);
        listed
            .or_else(|| pieces::slot(name).map(Self::Piece))
            .or_else(|| Self::mobility(name))
            .or_else(|| among(UNSUPPORTED).map(Self::Unsupported))
            .or_else(|| among(IGNORED).map(Self::Ignored))
    }

    /// Reads a name such as `mobilityRegionWhiteRook`.
    fn mobility(name: &str) -> Option<Self> {
        let rest = name.strip_prefix(MOBILITY)?;
        let (side, piece) = [("White", Side::White), ("Black", Side::Black)]
            .into_iter()
            .find_map(|(word, side)| Some((side, rest.strip_prefix(word)?)))?;
        let (initial, rest) = piece.split_at_checked(1)?;
        Some(Self::Mobility(pieces::slot(&(initial.to_lowercase() + rest))?, side))
    }

    /// The error for a name that is no key, with the key that was probably meant.
    pub fn unknown(name: &str) -> Error {
        let known = || NAMES.iter().map(String::as_str);
        let with_side = format!("{name}White");
        let near = known()
            .find(|key| key.eq_ignore_ascii_case(&with_side))
            .or_else(|| closest(name, known().filter(|key| key.len().abs_diff(name.len()) <= 5)))
            .or_else(|| known().find(|key| name.len() > 3 && key.starts_with(name)));
        let suggestion = near.map(|key| format!("; did you mean '{key}'?")).unwrap_or_default();
        Error::new(ErrorKind::UnknownName, format!("unknown key {}{suggestion}", quoted(name)))
    }

    /// Whether this is the key `stem`, with or without a side appended.
    pub fn has_stem(self, stem: &str) -> bool {
        matches!(self, Self::Listed(entry, _) if KEYS[entry].0 == stem)
    }

    /// Whether its value is a set of squares.
    pub fn takes_squares(self) -> bool {
        match self {
            Self::Listed(entry, _) => {
                matches!(KEYS[entry], (_, Action::Squares(..)) | ("diagonalLines", _))
            }
            other => matches!(other, Self::Mobility(..)),
        }
    }
}
