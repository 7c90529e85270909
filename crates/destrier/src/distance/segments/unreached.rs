//! The lines and segments of one family that a search has not reached yet.

use std::collections::BTreeMap;

use super::band::{Band, Direction, Extent, Family, Interval};
use crate::distance::budget::Budget;
use crate::geometry::Window;
use crate::sort::Sort;
use crate::{Result, Square};

/// What a segment or a band costs to make and keep. This also bounds the memory that they take.
const BAND_STEPS: u64 = 8;

pub(super) struct Unreached {
    pub family: Family,
    bounds: Window,
    /// The lines without a block: the first of each run of neighbours, and its last.
    whole: BTreeMap<i64, i64>,
    /// The segments of the other lines, as a k-d tree. The root of a slice is its middle node, and
    /// the two halves are its subtrees.
    segments: Vec<Node>,
}

struct Node {
    /// It is empty once the segment has been reached.
    segment: Extent,
    /// The extent of the unreached segments of this node and all below it.
    subtree: Extent,
}

impl Unreached {
    pub fn new(
        family: Family,
        bounds: Window,
        blocked: &[Square],
        budget: &Budget,
    ) -> Result<Self> {
        let direction = family.direction;
        budget.spend(blocked.len() as u64)?;
        let mut blocks: Vec<(i64, i64)> = blocked
            .iter()
            .filter(|&&square| family.has(square))
            .map(|&square| (direction.line(square), direction.ruler().line(square)))
            .collect();
        blocks.order();

        let (mut cut_lines, mut segments) = (Vec::new(), Vec::new());
        for on_line in blocks.chunk_by(|a, b| a.0 == b.0) {
            let line = on_line[0].0;
            cut_lines.push(line);
            let stops = on_line.iter().map(|&(_, place)| place);
            for places in between(direction.places(line, bounds), stops, 1) {
                // No move can be made along a single square.
                if places.first < places.last {
                    budget.spend(BAND_STEPS)?;
                    let segment = direction.segment(line, places);
                    segments.push(Node { segment, subtree: segment });
                }
            }
        }
        arrange(&mut segments, direction, 0, budget)?;
        let whole = between(family.on(bounds), cut_lines.into_iter(), family.spacing());
        let whole = whole.map(|lines| (lines.first, lines.last)).collect();
        Ok(Self { family, bounds, whole, segments })
    }

    /// Moves all that meets one of `extents` into `reached`.
    pub fn take<'a>(
        &mut self,
        extents: impl Iterator<Item = &'a Extent>,
        reached: &mut Vec<Band>,
        budget: &Budget,
    ) -> Result<()> {
        let family = self.family;
        let mut crossed = Vec::new();
        for extent in extents {
            let mut found = |extent| reached.push(Band { family, extent });
            let visited = take_segments(&mut self.segments, extent, &mut found);
            budget.spend(1 + visited / 4)?;
            crossed.push(family.among(extent.lines(family.direction)));
        }
        // Spans that touch are joined, or the bands would get thinner with every move.
        crossed.retain(|lines| !lines.is_empty());
        crossed.order();
        crossed.dedup_by(|next, joined| {
            let touches = next.first <= joined.last + family.spacing();
            if touches {
                joined.last = joined.last.max(next.last);
            }
            touches
        });
        for lines in crossed {
            while let Some(taken) = self.take_whole(lines) {
                budget.spend(BAND_STEPS)?;
                reached.push(Band::whole(family, taken, self.bounds));
            }
        }
        Ok(())
    }

    /// Removes the last run of whole lines within `lines`.
    fn take_whole(&mut self, lines: Interval) -> Option<Interval> {
        let (&first, &last) = self.whole.range(..=lines.last).next_back()?;
        let taken = Some(lines.overlap(Interval::new(first, last))).filter(|it| !it.is_empty())?;
        self.whole.remove(&first);
        let spacing = self.family.spacing();
        let rest = [(first, taken.first - spacing), (taken.last + spacing, last)];
        self.whole.extend(rest.into_iter().filter(|(first, last)| first <= last));
        Some(taken)
    }
}

/// The runs that are left of `all`, whose numbers are `spacing` apart, without the rising `stops`.
fn between(
    all: Interval,
    stops: impl Iterator<Item = i64>,
    spacing: i64,
) -> impl Iterator<Item = Interval> {
    let mut next = all.first;
    stops
        .chain([all.last + spacing])
        .map(move |stop| {
            Interval::new(std::mem::replace(&mut next, stop + spacing), stop - spacing)
        })
        .filter(|run| !run.is_empty())
}

/// Orders `nodes` as a tree, split in turn by the segments' lines, their starts and their ends.
fn arrange(nodes: &mut [Node], direction: Direction, depth: u32, budget: &Budget) -> Result<()> {
    if nodes.len() < 2 {
        return Ok(());
    }
    budget.spend(nodes.len() as u64 / 8)?;
    let key = |node: &Node| match depth % 3 {
        0 => node.segment.lines(direction).first,
        1 => node.segment.lines(direction.ruler()).first,
        _ => node.segment.lines(direction.ruler()).last,
    };
    let (before, root, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, key);
    arrange(before, direction, depth + 1, budget)?;
    arrange(after, direction, depth + 1, budget)?;
    root.subtree = root.segment.hull(extent_of(before)).hull(extent_of(after));
    Ok(())
}

fn extent_of(tree: &[Node]) -> Extent {
    tree.get(tree.len() / 2).map_or(Extent::EMPTY, |root| root.subtree)
}

/// Hands over and empties each segment that meets `extent`. Returns the number of nodes visited.
fn take_segments(tree: &mut [Node], extent: &Extent, found: &mut impl FnMut(Extent)) -> u64 {
    let (before, rest) = tree.split_at_mut(tree.len() / 2);
    let Some((root, after)) = rest.split_first_mut() else { return 0 };
    if !root.subtree.meets(extent) {
        return 1;
    }
    if root.segment.meets(extent) {
        found(std::mem::replace(&mut root.segment, Extent::EMPTY));
    }
    let visited = take_segments(before, extent, found) + take_segments(after, extent, found);
    root.subtree = root.segment.hull(extent_of(before)).hull(extent_of(after));
    1 + visited
}
