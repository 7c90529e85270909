//! A variant's rules once it has loaded, with its types of piece numbered for good.

use std::ops::Index;

use super::cell::{Cell, MAX_TYPES, TypeId, TypeSet};
use super::clashes::refuse_clashes;
use super::definition::{Definition, Nature, PieceLists, PieceRule, SideLists, Slot, Slots};
use super::look::Label;
use super::moves::Move;
use super::piece_type::{PieceType, Role};
use super::settings::Rules;
use super::special::SpecialRule;
use crate::sort::Sort;
use crate::{Error, Result, Side};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ruleset {
    pub rules: Rules,
    pub types: Vec<PieceType>,
    pub lists: PieceLists<TypeSet>,
    /// The groups of types that must not die out, each counted on its own.
    pub extinction_groups: Vec<TypeSet>,
    pub kings: TypeSet,
    pub orthodox_pawns: TypeSet,
    /// The ways in which the variant departs from chess, beyond its board and its pieces.
    pub special: Vec<SpecialRule>,
    /// The types that each letter means in SAN, from A.
    by_san_letter: [TypeSet; 26],
    by_role: [Option<TypeId>; 64],
    /// For each side, what a piece that was a pawn turns back into when it is captured.
    main_pawns: [Option<TypeId>; 2],
}

impl Ruleset {
    pub fn new(definition: Definition) -> Result<Self> {
        let numbering = Numbering::new(&definition)?;
        let types: Vec<PieceType> = numbering.piece_types().collect();
        let kings = types_where(&types, PieceType::is_royal);
        let lists = numbering.lists();
        refuse_clashes(&definition.rules, &lists, kings)?;
        let by_san_letter = std::array::from_fn(|number| {
            let letter = b'A' + number as u8;
            let in_san = types_where(&types, |piece| piece.rule.san_letter == letter);
            in_san.or_else(types_where(&types, |piece| piece.rule.letter == letter))
        });
        let groups = definition.lists.extinction.iter().map(|slot| numbering.set(Slots::of(slot)));
        let mut by_role = [None; 64];
        for (index, piece) in types.iter().enumerate() {
            by_role[piece.role.index()] = Some(TypeId::new(index));
        }
        let main_pawns = lists.sides.each_ref().map(|side| {
            side.promoting.iter().min_by_key(|id| {
                let rule = &types[id.index()].rule;
                (rule.nature != Nature::Pawn, rule.letter != b'P')
            })
        });
        Ok(Self {
            by_role,
            main_pawns,
            extinction_groups: groups.collect(),
            kings,
            orthodox_pawns: types_where(&types, |piece| piece.rule.nature == Nature::Pawn),
            special: SpecialRule::in_force(&definition.rules, &lists, &types),
            by_san_letter,
            lists,
            types,
            rules: definition.rules,
        })
    }

    /// A definition of these rules, in which each piece's slot is the number of its letter.
    pub fn definition(&self) -> Definition {
        let slot = |id: TypeId| self[id].rule.letter - b'A';
        let slots = |types: &TypeSet| Slots(types.iter().fold(0, |all, id| all | 1 << slot(id)));
        let mut definition = Definition {
            rules: self.rules.clone(),
            lists: self.lists.map(slots),
            ..Definition::new(self.rules.size)
        };
        for (id, kind) in self.type_ids().zip(&self.types) {
            definition.pieces.insert(slot(id), kind.rule.clone());
            for (confined, region) in definition.mobility.iter_mut().zip(kind.mobility) {
                confined.extend(region.map(|region| (slot(id), region)));
            }
            definition.promoted_forms.extend(kind.promoted_form.map(|form| (slot(id), slot(form))));
            definition.promotion_limits.extend(kind.promotion_limit.map(|limit| (slot(id), limit)));
        }
        // A list of all pieces stays one when more are added.
        let (all, any) = (self.type_ids().collect::<TypeSet>(), Slots::of(Slots::ANY));
        let lists = &mut definition.lists;
        let [white, black] = &mut lists.sides;
        for list in [&mut white.flag, &mut black.flag, &mut lists.connect, &mut lists.must_drop] {
            *list = if *list == slots(&all) { any } else { *list };
        }
        let groups =
            self.extinction_groups.iter().map(|it| if *it == all { any } else { slots(it) });
        lists.extinction = Slots(groups.fold(0, |union, group| union | group.0));
        definition
    }

    pub fn type_ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + use<> {
        (0..self.types.len()).map(TypeId::new)
    }

    #[inline]
    pub fn type_of(&self, role: Role) -> Option<TypeId> {
        self.by_role[role.index()]
    }

    pub fn of_nature(&self, natures: &[Nature]) -> TypeSet {
        types_where(&self.types, |piece| natures.contains(&piece.rule.nature))
    }

    /// Whether the notations of shogi fit: it has shogi's pawn.
    pub fn is_like_shogi(&self) -> bool {
        !self.of_nature(&[Nature::ShogiPawn]).is_empty() && !self.rules.castling.allowed
    }

    /// Whether the notations of xiangqi fit: it has soldiers and horses, on a board no larger.
    pub fn is_like_xiangqi(&self) -> bool {
        let has = |nature| !self.of_nature(&[nature]).is_empty();
        has(Nature::Soldier)
            && has(Nature::Horse)
            && !self.rules.castling.allowed
            && self.rules.size.files <= 9
            && self.rules.size.ranks <= 10
    }

    /// The piece that stands on the target after `played`, unless a blast removes it.
    #[inline]
    pub fn arriving(&self, played: Move) -> Cell {
        let promoted = played.promotion().and_then(|role| self.type_of(role));
        promoted.map_or(played.piece(), |id| Cell::new(id, played.side()))
    }

    /// Whether this type promotes by a move of its own, and not on arriving in the region.
    pub fn promotes_in_place(&self, id: TypeId) -> bool {
        self.rules.sittuyin_promotion && self.orthodox_pawns.has(id)
    }

    /// What a captured piece is in the hand that gets it.
    #[inline]
    pub fn in_hand(&self, captured: Cell, was_pawn: bool) -> TypeId {
        let pawn = self.main_pawns[captured.side() as usize].filter(|_| was_pawn);
        pawn.unwrap_or(self.type_in(captured).unpromoted)
    }

    /// The type of the piece in `cell`, which must hold one.
    #[inline]
    pub fn type_in(&self, cell: Cell) -> &PieceType {
        &self[cell.piece_type()]
    }

    /// The types that a capital letter means in SAN.
    #[inline]
    pub fn with_san_letter(&self, letter: u8) -> TypeSet {
        self.by_san_letter[usize::from(letter - b'A')]
    }

    /// The types that a move without a letter means.
    #[inline]
    pub fn unlettered(&self) -> TypeSet {
        self.orthodox_pawns.or_else(self.with_san_letter(b'P'))
    }
}

impl Index<TypeId> for Ruleset {
    type Output = PieceType;

    #[inline]
    fn index(&self, id: TypeId) -> &PieceType {
        &self.types[id.index()]
    }
}

fn types_where<T>(types: &[T], test: impl Fn(&T) -> bool) -> TypeSet {
    (0..types.len()).filter(|&index| test(&types[index])).map(TypeId::new).collect()
}

/// Turns a definition's slots into type numbers. No slot gets past this.
struct Numbering<'a> {
    definition: &'a Definition,
    /// For each type, its role and the slot that says how it moves. Promoted forms come last.
    types: Vec<(Role, Slot)>,
}

impl<'a> Numbering<'a> {
    fn new(definition: &'a Definition) -> Result<Self> {
        definition.rules.size.check()?;
        let pieces = &definition.pieces;
        let plain = pieces.iter().map(|(&slot, rule)| (Role::of(rule.letter), slot));
        let forms = definition.promoted_forms.iter().filter_map(|(from, &into)| {
            let role = Role::of(pieces.get(from)?.letter).promoted();
            pieces.contains_key(&into).then_some((role, into))
        });
        let mut types: Vec<(Role, Slot)> = plain.chain(forms).collect();
        // A builder's slots go by letter. This keeps the types of a copy in their source's order.
        let order =
            |role: Role| pieces.values().find(|it| Role::of(it.letter).letter() == role.letter());
        types.order_by_key(|&(role, _)| (role.is_promoted(), order(role).map(|it| it.order)));
        if types.is_empty() {
            return Err(Error::invalid("no pieces are defined"));
        }
        if types.len() > MAX_TYPES {
            return Err(Error::limit(format!(
                "{} types of piece, promoted forms included, are past the limit of {MAX_TYPES}",
                types.len()
            ))
            .with_help("leave out some promoted forms"));
        }
        Ok(Self { definition, types })
    }

    fn set(&self, slots: Slots) -> TypeSet {
        types_where(&self.types, |&(_, slot)| slots.covers(slot))
    }

    fn piece_types(&self) -> impl Iterator<Item = PieceType> {
        let definition = self.definition;
        self.types.iter().map(move |&(role, slot)| {
            let rule = definition.pieces[&slot].clone();
            let form = Role::of(rule.letter).promoted();
            let form = self.types.iter().position(|&(role, _)| role == form);
            PieceType {
                role,
                label: self.label(role, &rule),
                promotes_as_pawn: Side::BOTH.iter().any(|&side| definition.promotes(side, slot)),
                family: self.set(Slots::of(slot)),
                mobility: definition.mobility.each_ref().map(|side| side.get(&slot).copied()),
                promoted_form: form.filter(|_| rule.nature != Nature::King).map(TypeId::new),
                unpromoted: self.unpromoted(role),
                promotion_limit: definition.promotion_limits.get(&slot).copied(),
                rule,
            }
        })
    }

    /// A promoted form without a label of its own has that of the piece that it moves like.
    fn label(&self, role: Role, rule: &PieceRule) -> Label {
        let (_, slot) = self.types[self.unpromoted(role).index()];
        let own = &self.definition.pieces[&slot].labels[usize::from(role.is_promoted())];
        let like = &rule.labels[0];
        Label {
            name: own.name.clone().or_else(|| like.name.clone()),
            characters: own.characters.or(like.characters),
        }
    }

    fn unpromoted(&self, role: Role) -> TypeId {
        // Promoted forms come last, so the first type with the letter is the piece itself.
        let first = self.types.iter().position(|(other, _)| other.letter() == role.letter());
        TypeId::new(first.expect("the role is among them"))
    }

    fn lists(&self) -> PieceLists<TypeSet> {
        let Definition { lists, pieces, .. } = self.definition;
        let side = |side| {
            let own = lists.side(side);
            SideLists {
                promoting: types_where(&self.types, |&(_, slot)| {
                    self.definition.promotes(side, slot)
                }),
                promotions: types_where(&self.types, |&(role, slot)| {
                    own.promotions.has(slot) && !role.is_promoted()
                }),
                en_passant_capturers: types_where(&self.types, |(_, slot)| {
                    own.en_passant_capturers.has(*slot) || pieces[slot].nature == Nature::Pawn
                }),
                clock_resetters: self.set(own.clock_resetters),
                castling_kings: self.set(own.castling_kings),
                castling_rooks: self.set(own.castling_rooks),
                flag: self.set(own.flag),
            }
        };
        PieceLists {
            sides: Side::BOTH.map(side),
            blast_immune: self.set(lists.blast_immune),
            mutually_immune: self.set(lists.mutually_immune),
            extinction: self.set(lists.extinction),
            connect: self.set(lists.connect),
            petrifying: self.set(lists.petrifying),
            must_drop: self.set(lists.must_drop),
            never_doubled: self.set(lists.never_doubled),
        }
    }
}
