//! Reorders a ranking to satisfy the caller's options.

use crate::{Team, analysis::text::combine_hashes, math::sort::argsort_descending};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap};

/// At `variety` 1, the log-odds that an item loses for each better item of its interest.
const REPEAT_PENALTY: f32 = 8.0;
/// Keeps a penalised item above disliked and sunk ones.
const MAX_PENALTY: f32 = 30.0;

/// Lowers each score for every better item of the same interest, so that the interests alternate.
pub fn diversify_ranking(scores: &mut [f32], find_interest: impl Fn(usize) -> Option<u64>, variety: f32) {
    let mut counts = FxHashMap::<u64, f32>::default();
    for item in argsort_descending(scores) {
        if let Some(interest) = find_interest(item) {
            let count = counts.entry(interest).or_default();
            scores[item] -= f32::min(REPEAT_PENALTY * variety * variety * *count, MAX_PENALTY);
            *count += 1.0;
        }
    }
}

/// Returns the order closest to `preferred` in which fixed items keep their position and no item moves by more than
/// `max_move`. Items are identified by their incoming position.
pub fn limit_moves(preferred: &[usize], is_fixed: &[bool], max_move: usize) -> Vec<usize> {
    let count = preferred.len();
    let mut ranks = vec![0; count];
    preferred.iter().enumerate().for_each(|(rank, &item)| ranks[item] = rank);
    let movable: Vec<usize> = (0..count).filter(|&item| !is_fixed[item]).collect();
    // For each free position, the item whose deadline it is. Of two items with one deadline, the first goes earlier.
    let (mut deadlines, mut last) = (vec![None; movable.len()], movable.len());
    for &item in movable.iter().rev().filter(|&&item| Some(&item.saturating_add(max_move)) < movable.last()) {
        last = last.min(movable.partition_point(|&position| position <= item.saturating_add(max_move))) - 1;
        deadlines[last] = Some(item);
    }
    let (mut order, mut is_placed) = ((0..count).collect::<Vec<_>>(), vec![false; count]);
    let (mut eligible, mut remaining) = (BinaryHeap::new(), movable.iter().peekable());
    for (&position, deadline) in movable.iter().zip(deadlines) {
        while let Some(&item) = remaining.next_if(|&&item| item <= position.saturating_add(max_move)) {
            eligible.push(Reverse(ranks[item]));
        }
        let best = std::iter::from_fn(|| eligible.pop().map(|Reverse(rank)| preferred[rank]));
        order[position] = deadline.into_iter().chain(best).find(|&item| !is_placed[item]).unwrap_or(position);
        is_placed[order[position]] = true;
    }
    order
}

/// Team-draft interleaving (Radlinski, Kurup and Joachims, 2008) of the source order and the `personal` order, without
/// the fixed items. `seed` decides which team picks first in each round. An item that both would pick has no team.
pub fn interleave_team_draft(
    personal: &[usize],
    is_fixed: &[bool],
    seed: u32,
    teams: &mut [Option<Team>],
) -> Vec<usize> {
    let mut is_placed = is_fixed.to_vec();
    let mut order: Vec<usize> = (0..is_fixed.len()).filter(|&item| is_fixed[item]).collect();
    let (mut source_cursor, mut personal_cursor, mut pending_team) = (0, 0, None);
    while order.len() < personal.len() {
        source_cursor += is_placed[source_cursor..].iter().take_while(|&&is_placed| is_placed).count();
        personal_cursor += personal[personal_cursor..].iter().take_while(|&&item| is_placed[item]).count();
        let picks = [source_cursor, personal[personal_cursor]];
        let team = pending_team.unwrap_or(combine_hashes(seed, order.len() as u32) as usize >> 31);
        if pending_team.is_some() || picks[0] != picks[1] {
            teams[picks[team]] = Some([Team::Source, Team::Personal][team]);
            pending_team = pending_team.is_none().then_some(1 - team);
        }
        is_placed[picks[team]] = true;
        order.push(picks[team]);
    }
    order
}
