//! A map's distances, held one by one in as few bytes as they need.

use crate::geometry::Window;
use crate::{Error, Result, Square};

/// Distances in reading order, each as its excess over a base, in the narrowest type that holds
/// them. The type's largest value means "unreachable".
pub(super) struct Listed {
    pub base: u128,
    pub excess: Excess,
}

pub(super) enum Excess {
    Short(Vec<u16>),
    Medium(Vec<u32>),
    Long(Vec<u64>),
}

impl Listed {
    /// Asks for each square's distance, and starts again with a wider type if one does not fit.
    pub fn of(
        window: Window,
        mut distance: impl FnMut(Square) -> Result<Option<u128>>,
    ) -> Result<Self> {
        if let Some((base, cells)) = narrowed(window, u16::MAX, &mut distance)? {
            return Ok(Self { base, excess: Excess::Short(cells) });
        }
        if let Some((base, cells)) = narrowed(window, u32::MAX, &mut distance)? {
            return Ok(Self { base, excess: Excess::Medium(cells) });
        }
        let (base, cells) = narrowed(window, u64::MAX, &mut distance)?.ok_or_else(too_wide)?;
        Ok(Self { base, excess: Excess::Long(cells) })
    }

    /// Fills `excess` from the square at `index` on, with `u64::MAX` for none.
    pub fn read(&self, index: usize, excess: &mut [u64]) {
        fn widen<T: Copy + Into<u64> + PartialEq>(cells: &[T], none: T, excess: &mut [u64]) {
            for (wide, &cell) in excess.iter_mut().zip(cells) {
                *wide = if cell == none { u64::MAX } else { cell.into() };
            }
        }
        match &self.excess {
            Excess::Short(cells) => widen(&cells[index..], u16::MAX, excess),
            Excess::Medium(cells) => widen(&cells[index..], u32::MAX, excess),
            Excess::Long(cells) => widen(&cells[index..], u64::MAX, excess),
        }
    }
}

/// The base and the excesses, if they all fit the type `T`. The first distance is put in the middle
/// of the type's range, since later ones may be smaller or larger.
fn narrowed<T: Copy + Into<u128> + TryFrom<u128> + PartialEq>(
    window: Window,
    unreachable: T,
    distance: &mut impl FnMut(Square) -> Result<Option<u128>>,
) -> Result<Option<(u128, Vec<T>)>> {
    let (mut base, mut cells) = (None, Vec::new());
    cells.try_reserve_exact(window.area() as usize).map_err(|_| too_wide())?;
    for square in window.squares() {
        let Some(moves) = distance(square)? else {
            cells.push(unreachable);
            continue;
        };
        let base = *base.get_or_insert(moves.saturating_sub(unreachable.into() / 2));
        match moves.checked_sub(base).and_then(|excess| T::try_from(excess).ok()) {
            Some(excess) if excess != unreachable => cells.push(excess),
            _ => return Ok(None),
        }
    }
    Ok(Some((base.unwrap_or(0), cells)))
}

fn too_wide() -> Error {
    Error::limit("this map's distances do not fit the memory").with_help("use a smaller window")
}
