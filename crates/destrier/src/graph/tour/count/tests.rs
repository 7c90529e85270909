//! The two methods against each other. No proof answers first here, and neither gives way.

use fastrand::Rng;

use super::question::Question;
use super::{order, subsets, sweep};
use crate::graph::adjacency::Adjacency;
use crate::graph::{Graph, TourKind};
use crate::{Board, Navigator, Offset, Piece};

#[test]
fn the_frontier_agrees_with_subsets() {
    let (mut rng, mut with_tours) = (Rng::with_seed(13), [0, 0]);
    for _ in 0..400 {
        let (width, height) = rng.choice([(2, 2), (3, 3), (4, 3), (2, 7), (4, 4), (9, 1)]).unwrap();
        let board = Board::from_fn(width, height, |_| rng.f64() < 0.1).unwrap();
        let mut leaps: Vec<Offset> =
            (0..rng.u8(4..12)).map(|_| Offset::new(rng.i64(-2..=2), rng.i64(-1..=1))).collect();
        if rng.bool() {
            leaps = leaps.iter().flat_map(|it| [*it, Offset::new(-it.dx, -it.dy)]).collect();
        }
        leaps.retain(|&leap| leap != Offset::default());
        let piece = Piece::from_leaps(leaps.iter().copied()).unwrap();
        let graph = Graph::new(&Navigator::new(piece, board).unwrap());
        let lists = Adjacency::of_board(&graph, "a test").unwrap();
        if lists.len() < 3 {
            continue;
        }
        let start = Some(rng.u32(..lists.len() as u32));
        for (start, kind) in
            [(None, TourKind::Open), (start, TourKind::Open), (None, TourKind::Closed)]
        {
            let question = Question::new(&lists, start, kind);
            let order = order::narrowest(&question, &graph.work()).unwrap().unwrap();
            let count = sweep::count(&graph, &question, &order, usize::MAX).unwrap().unwrap();
            let expected = subsets::count(&graph, &question).unwrap();
            assert_eq!(count, expected, "{graph:?}, {kind:?} from {start:?}");
            with_tours[usize::from(question.is_directed())] += u32::from(count.bits() > 0);
        }
    }
    assert!(with_tours.iter().all(|&cases| cases > 100), "{with_tours:?}");
}
