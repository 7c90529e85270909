//! Squares, Betza, grids, blocks and batches.

use std::sync::atomic::{AtomicU32, Ordering};

use destrier::draw::Diagram;
use destrier::geometry::{Window, Wrap};
use destrier::input::{QueryTable, read_blocks, read_grid, read_grid_with_walls};
use destrier::{Board, Interrupt, Navigator, Piece, Side, Square};

use crate::{Trickle, accepted};

/// Stops long work early, at the same point on every run.
fn impatient(piece: Piece, board: Board) -> Option<Navigator> {
    let looks = AtomicU32::new(0);
    let interrupt = Interrupt::from_fn(move || looks.fetch_add(1, Ordering::Relaxed) > 16);
    Some(accepted(Navigator::new(piece, board))?.with_interrupt(interrupt))
}

fn marked() -> Board {
    let board = Board::rectangle(100, 90).unwrap();
    board.with_mark('K', "b2".parse().unwrap()).unwrap()
}

/// Asks every question, and checks that the answers fit together.
fn ask(piece: Piece, board: Board, from: Square, to: Square) {
    let Some(navigator) = impatient(piece, board) else { return };
    let Some(distance) = accepted(navigator.distance(from, to)) else { return };
    if let Some(route) = accepted(navigator.route(from, to)) {
        assert_eq!(route.as_ref().map(|route| route.distance()), distance);
        let squares: Vec<Square> = route.into_iter().flatten().take(200).collect();
        assert!(
            squares
                .iter()
                .all(|&s| navigator.board().contains(s) && !navigator.board().is_blocked(s))
        );
        if let Some(moves @ ..200) = distance {
            assert_eq!((squares.len() as u128, squares.last()), (moves + 1, Some(&to)));
        }
    }
    if let Some(explanation) = accepted(navigator.explain(from, to)) {
        assert_eq!(explanation.distance(), distance);
    }
    if let Some(map) = accepted(navigator.map(from, Window::new(to, to))) {
        assert_eq!(map.get(to), distance);
    }
    if distance.is_none_or(|moves| moves < 200)
        && let Some(count) = accepted(navigator.count_routes(from, to))
    {
        assert_eq!(count == 0.into(), distance.is_none());
    }
}

/// Lines: a piece, a board, two squares, any blocked squares, and how the board wraps.
pub fn squares(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    accepted(text.parse::<Window>());
    accepted(marked().parse_ranges(&text));
    accepted(text.parse::<Side>());
    let mut lines = text.lines();
    let piece = lines.next().and_then(|line| accepted(line.parse::<Piece>()));
    let board = lines.next().and_then(|line| accepted(line.parse::<Board>()));
    let wrap = text.lines().find_map(|line| accepted(line.parse::<Wrap>())).unwrap_or_default();
    let board = board.and_then(|board| accepted(board.with_wrap(wrap)));
    let squares: Vec<Square> = lines.filter_map(|line| accepted(line.parse())).collect();
    for square in &squares {
        assert_eq!(square.to_string().parse(), Ok(*square));
    }
    if let (Some(piece), Some(board), [from, to, blocked @ ..]) = (piece, board, &squares[..])
        && let Some(board) = accepted(board.with_blocked(blocked.iter().copied()))
    {
        ask(piece, board, *from, *to);
    }
}

pub fn betza(data: &[u8]) {
    let Some(piece) = accepted(String::from_utf8_lossy(data).parse::<Piece>()) else { return };
    assert_eq!(Piece::from_betza(&piece.to_string()).as_ref(), Ok(&piece));
    accepted(Diagram::piece(&piece).map(|diagram| diagram.to_string()));
    let square = |name: &str| name.parse::<Square>().unwrap();
    let board = Board::standard().with_blocked(["d4", "e5", "b3"].map(square)).unwrap();
    let wrap = [Wrap::Neither, Wrap::Files, Wrap::Ranks, Wrap::Both][data.len() % 4];
    ask(piece.clone(), board.with_wrap(wrap).unwrap(), square("c3"), square("g7"));
    let variant = destrier::Variant::builder("fuzz", 8, 8)
        .wrap(wrap)
        .king('K', "K".parse().unwrap())
        .piece('X', "x", piece);
    if let Some(variant) = accepted(variant.build("1x2k1x1/3x4/8/8/8/8/4X3/1X2K1X1 w")) {
        crate::games::play(variant.start(), data);
    }
}

/// The text is read as a plain grid, and again with its first line as the walls.
pub fn grid(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let walled =
        text.split_once('\n').map(|(walls, rows)| read_grid_with_walls(rows.as_bytes(), walls));
    for (board, _) in walled.into_iter().chain([read_grid(Trickle(data))]).filter_map(accepted) {
        assert!(board.marks().iter().all(|&(_, square)| !board.is_blocked(square)));
        let bounds = board.bounds().unwrap();
        ask(Piece::knight(), board, bounds.low(), bounds.high());
    }
}

pub fn blocks(data: &[u8]) {
    if let Some((board, _)) = accepted(read_blocks(Trickle(data), marked())) {
        assert!(board.blocked().all(|square| board.contains(square)));
    }
}

pub fn batch(data: &[u8]) {
    let board = if data.len().is_multiple_of(2) { Board::infinite() } else { marked() };
    let Some(mut table) = accepted(QueryTable::on_board(Trickle(data), &board)) else { return };
    let knight = Navigator::new(Piece::knight(), Board::infinite()).unwrap();
    while let Some(rows) = accepted(table.read_rows()).flatten() {
        assert!(knight.distances(rows.queries()).iter().all(Result::is_ok));
        let good = rows.iter().filter_map(|row| accepted(row.query().map_err(Clone::clone)));
        assert!(good.eq(rows.queries().iter().copied()));
    }
}
