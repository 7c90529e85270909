//! The forms for `serde`, which every later release must read.

#![cfg(feature = "serde")]

use std::fmt::Debug;

use destrier::geometry::Wrap;
use destrier::notation::Catalog;
use destrier::piece::NamedPiece;
use destrier::{Board, Piece, Position, Side, Square, Variant};
use serde::Serialize;
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde_json::{from_str, to_string, to_value};

#[track_caller]
fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(to_string(&value).unwrap(), json);
    assert_eq!(from_str::<T>(json).unwrap(), value);
}

#[test]
fn each_type_has_its_form() {
    let c3: Square = "c3".parse().unwrap();
    has_form([c3, Square::new(-1, 10i64.pow(18)).unwrap()], r#"["c3","-1,1000000000000000000"]"#);
    has_form(Piece::knight(), r#""N""#);
    has_form(Piece::from_betza("").unwrap(), r#""""#);
    let piece = Variant::chess().start().pieces().next().unwrap();
    has_form(piece, r#"{"square":"a1","side":"white","role":"R"}"#);
    let board = Board::standard().with_wrap(Wrap::Files).unwrap().with_blocked([c3]).unwrap();
    has_form(
        board.with_mark('K', piece.square()).unwrap(),
        r#"{"size":"8x8","wrap":"files","blocked":["c3"],"marks":[["K","a1"]]}"#,
    );
    assert_eq!(
        from_str::<Board>(&to_string(&Board::infinite()).unwrap()).unwrap(),
        Board::infinite()
    );
    has_form(
        Position::from_fen(&Variant::chess().with_chess960(), "k7/8/8/8/8/8/8/KR6 w K").unwrap(),
        r#"{"variant":"chess","custom":false,"chess960":true,"fen":"k7/8/8/8/8/8/8/KR6 w K - 0 1"}"#,
    );
    assert!(from_str::<Board>(r#"{"size":"2x2","blocked":["c3"]}"#).is_err());
}

#[test]
fn every_named_piece_reads_back() {
    for piece in
        NamedPiece::all().iter().flat_map(|it| Side::BOTH.map(|side| it.piece().for_side(side)))
    {
        assert_eq!(from_str::<Piece>(&to_string(&piece).unwrap()).unwrap(), piece);
    }
}

#[test]
fn a_variant_of_ones_own_is_never_taken_for_a_built_in_one() {
    let catalog = Catalog::from_ini("[atomic:chess]\nchecking = false").unwrap();
    let variant = catalog.get("atomic").unwrap();
    let json = to_value(variant.start()).unwrap();
    assert!(serde_json::from_value::<Position>(json.clone()).is_err());
    assert_eq!(catalog.deserialize(&json).unwrap(), variant.start());
    assert_eq!(variant.deserialize(&json).unwrap(), variant.start());
    assert!(Variant::chess().deserialize(&json).is_err());
}
