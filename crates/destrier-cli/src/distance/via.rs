//! The squares of `route --via`.

use destrier::Square;
use destrier::distance::MAX_VIA_SQUARES;

use super::mover::Mover;
use crate::failure::Fallible;

/// Reads squares, each of which may also be a rectangle, or several in one argument.
pub fn read(mover: &Mover, typed: &[String]) -> Fallible<Vec<Square>> {
    let mut via = Vec::new();
    for typed in typed {
        if let Ok(square) = mover.target(typed) {
            via.push(square);
            continue;
        }
        for range in mover.board().parse_ranges(typed)? {
            mover.check(range.low())?;
            mover.check(range.high())?;
            // A huge rectangle is refused without being listed. So many are past the limit even
            // once the start and the target are dropped.
            via.extend(range.squares().take(MAX_VIA_SQUARES + 3));
        }
    }
    Ok(via)
}

/// Why no route visits all of `via` and ends on `to`.
pub fn obstacle(mover: &Mover, via: &[Square], to: Option<Square>) -> Fallible<String> {
    let (router, from) = (&mover.router, mover.name(mover.from));
    for &target in via.iter().chain(&to) {
        if router.distance(mover.from, target)?.is_none() {
            return Ok(format!("{} cannot be reached from {from}", mover.name(target)));
        }
    }
    for &stop in via.iter().filter(|&&stop| stop != mover.from) {
        let name = mover.name(stop);
        if router.position().is_some_and(|position| position.piece_at(stop).is_some()) {
            return Ok(format!(
                "{name} holds a piece, and only the last move of a route may capture; \
                 leave the squares to visit empty"
            ));
        }
        if let Some(to) = to
            && router.route_via(mover.from, &[stop], Some(to))?.is_none()
        {
            return Ok(format!("{} cannot be reached from {name}", mover.name(to)));
        }
    }
    Ok("each square can be reached, but not all in one route".to_owned())
}
