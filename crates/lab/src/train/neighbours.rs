//! Item-to-item neighbours from co-occurrence in users' sequences.

use super::sequences::{MIN_USERS, SequenceView};
use crate::InteractionKind;
use penchant::internal::{Edge, LogEdge};

pub const MAX_NEIGHBOURS: usize = 128;
/// Two items co-occur if they are at most this many events apart in one user's sequence.
const WINDOW_EVENTS: usize = 60;
/// A co-occurrence at this distance counts half.
const COOCCURRENCE_HALF_DISTANCE: f32 = 15.0;
/// In the sequence strength, the weight of an item that precedes the source relative to one that follows it.
const BACKWARD_WEIGHT: f32 = 0.5;
/// Added to each item's number of users in the cosine's denominator, which shrinks the strengths of rare items.
const PSEUDO_COUNT: f32 = 5.0;
/// The fraction of the edges whose strength is stored without clipping.
const UNCLIPPED_FRACTION: f64 = 0.998;

#[derive(Clone, Copy, Default)]
struct PairSums {
    user_count: u32,
    purchaser_count: u32,
    sequence: f32,
    cooccurrence: f32,
}

/// Returns each item's strongest edges, the strongest first. Every pair is shared by at least `MIN_USERS` users.
pub fn find_neighbours(view: &SequenceView, report_progress: impl Fn(f32)) -> Vec<Vec<Edge>> {
    let user_counts = view.count_users();
    let mut occurrences: Vec<Vec<(u32, u32)>> =
        user_counts.iter().map(|&count| Vec::with_capacity(count as usize)).collect();
    for (choices, user) in view.users.iter().zip(0..) {
        choices.iter().zip(0..).for_each(|(choice, position)| occurrences[choice.item as usize].push((user, position)));
    }
    let (mut sums, mut targets, mut lists) = (vec![PairSums::default(); view.item_count], Vec::new(), Vec::new());
    for (source, occurrences) in occurrences.into_iter().enumerate() {
        report_progress(source as f32 / view.item_count as f32);
        for (user, position) in occurrences {
            let (choices, position) = (view.users[user as usize], position as usize);
            let window = position.saturating_sub(WINDOW_EVENTS)..choices.len().min(position + WINDOW_EVENTS + 1);
            for other in window.filter(|&other| other != position) {
                let (target, distance) = (choices[other].item, other.abs_diff(position) as f32);
                let (pair, kind) = (&mut sums[target as usize], choices[position].kind.min(choices[other].kind));
                if pair.user_count == 0 {
                    targets.push(target);
                }
                pair.user_count += 1;
                pair.purchaser_count += u32::from(kind == InteractionKind::Purchase);
                pair.sequence += kind.weight() * if other > position { 1.0 } else { BACKWARD_WEIGHT } / distance;
                pair.cooccurrence += kind.weight() / (1.0 + distance / COOCCURRENCE_HALF_DISTANCE);
            }
        }
        let to_edge = |target: u32| {
            let pair = std::mem::take(&mut sums[target as usize]);
            let norm = [source, target as usize]
                .map(|item| user_counts[item] as f32 + PSEUDO_COUNT)
                .iter()
                .product::<f32>()
                .sqrt();
            let edge = LogEdge {
                sequence_strength: pair.sequence / norm,
                cooccurrence_strength: pair.cooccurrence / norm,
                is_purchased: pair.purchaser_count >= MIN_USERS,
            };
            (pair.user_count >= MIN_USERS).then_some((target, edge))
        };
        let mut edges: Vec<(u32, LogEdge)> = targets.drain(..).filter_map(to_edge).collect();
        let get_strength = |edge: &LogEdge| 2.0 * edge.sequence_strength + edge.cooccurrence_strength;
        edges.sort_unstable_by(|a, b| get_strength(&b.1).total_cmp(&get_strength(&a.1)).then(a.0.cmp(&b.0)));
        lists.push(edges[..edges.len().min(MAX_NEIGHBOURS)].to_vec());
    }
    quantize_edges(lists)
}

/// Scales each kind of strength to [0, 1], and encodes it.
fn quantize_edges(lists: Vec<Vec<(u32, LogEdge)>>) -> Vec<Vec<Edge>> {
    let find_scale = |get_strength: fn(&LogEdge) -> f32| {
        let mut strengths: Vec<f32> = lists.iter().flatten().map(|(_, edge)| get_strength(edge)).collect();
        let position = (UNCLIPPED_FRACTION * strengths.len() as f64) as usize;
        if strengths.is_empty() { 1.0 } else { strengths.select_nth_unstable_by(position, f32::total_cmp).1.recip() }
    };
    let (sequence_scale, cooccurrence_scale) =
        (find_scale(|edge| edge.sequence_strength), find_scale(|edge| edge.cooccurrence_strength));
    let encode = |(target, mut edge): (u32, LogEdge)| {
        edge.sequence_strength *= sequence_scale;
        edge.cooccurrence_strength *= cooccurrence_scale;
        Edge { target, value: edge.encode() }
    };
    lists.into_iter().map(|edges| edges.into_iter().map(encode).collect()).collect()
}
