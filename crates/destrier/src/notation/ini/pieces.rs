//! The keys that define pieces. Each has its own slot.

use crate::Piece;
use crate::piece::NamedPiece;
use crate::rules::definition::{Nature, PAWN, Slot};

/// Each key, and how its piece moves. Where one section gives two of them the same letter, the
/// later in this list keeps it.
const PREDEFINED: [(&str, &str); 36] = [
    ("pawn", PAWN),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

const FIRST_CUSTOM: Slot = PREDEFINED.len() as Slot;
const CUSTOM_KEY: &str = "customPiece";
pub(super) const KING: Slot = FIRST_CUSTOM + 26;

/// The slot that `key` defines.
pub(super) fn slot(key: &str) -> Option<Slot> {
    if let Some(number) = key.strip_prefix(CUSTOM_KEY) {
        let number = number.parse::<Slot>().ok().filter(|_| !number.starts_with(['0', '+']))?;
        return FIRST_CUSTOM.checked_add(number - 1).filter(|&slot| slot < KING);
    }
    let predefined = PREDEFINED.iter().position(|(name, _)| *name == key);
    predefined.map(|slot| slot as Slot).or((key == "king").then_some(KING))
}

/// The slot of a predefined piece that the code itself names.
pub(super) fn predefined(key: &str) -> Slot {
    slot(key).expect("a predefined piece")
}

/// The key that defines `slot`.
pub(super) fn key(slot: Slot) -> String {
    match PREDEFINED.get(usize::from(slot)) {
        Some((key, _)) => (*key).to_owned(),
        None if slot == KING => "king".to_owned(),
        None => format!("{CUSTOM_KEY}{}", slot - FIRST_CUSTOM + 1),
    }
}

pub(super) fn is_custom(slot: Slot) -> bool {
    (FIRST_CUSTOM..KING).contains(&slot)
}

/// Whether the key may give moves after its letter, as in `c:CC`.
pub(super) fn takes_betza(slot: Slot) -> bool {
    is_custom(slot) || slot == KING
}

/// How the piece moves if its key gives a letter alone.
pub(super) fn betza(slot: Slot) -> Option<&'static str> {
    PREDEFINED.get(usize::from(slot)).map(|&(_, betza)| betza).or((slot == KING).then_some("K"))
}

pub(super) fn nature(slot: Slot) -> Nature {
    match key(slot).as_str() {
        "king" => Nature::King,
        "pawn" => Nature::Pawn,
        "soldier" => Nature::Soldier,
        "janggiCannon" => Nature::JanggiCannon,
        _ => betza(slot).map_or(Nature::Plain, Nature::of_betza),
    }
}

/// What to call a piece: a predefined one is named for its key, and a custom one for its moves.
pub(super) fn name(slot: Slot, letter: u8, piece: &Piece) -> String {
    let name = if is_custom(slot) {
        match NamedPiece::of(piece).map(NamedPiece::name) {
            Some("king") => "commoner".to_owned(),
            Some(name) => name.to_owned(),
            None if piece.moves().is_empty() && piece.captures().is_empty() => {
                "immobile".to_owned()
            }
            None => piece.to_string(),
        }
    } else {
        let hyphenated =
            |c: char| c.is_ascii_uppercase().then_some('-').into_iter().chain(c.to_lowercase());
        key(slot).chars().flat_map(hyphenated).collect()
    };
    if name == "commoner" && letter == b'K' { "king".to_owned() } else { name }
}
