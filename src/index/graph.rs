//! Item-to-item graphs with one byte of data per edge, and the meaning of that byte in each graph.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct Edge {
    pub target: u32,
    pub value: u8,
}

/// The edges of consecutive items, as the file stores them. Separate columns compress better than pairs.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EncodedEdges {
    degrees: Vec<u32>,
    /// The difference between each target and the previous target of the same item.
    target_gaps: Vec<u32>,
    values: Vec<u8>,
}

impl EncodedEdges {
    pub fn new(adjacency_lists: &[Vec<Edge>]) -> Self {
        let mut encoded = Self::default();
        for edges in adjacency_lists {
            let (mut edges, mut previous) = (edges.clone(), 0);
            edges.sort_by_cached_key(|edge| edge.target as u64);
            encoded.degrees.push(edges.len() as u32);
            for Edge { target, value } in edges {
                encoded.target_gaps.push(target - std::mem::replace(&mut previous, target));
                encoded.values.push(value);
            }
        }
        encoded
    }
}

/// Adjacency lists in compressed sparse row form. Items past the last list have no edges.
#[derive(Default)]
pub struct ItemGraph {
    ends: Vec<u32>,
    /// The target in the high 24 bits, and the value in the low 8.
    edges: Vec<u32>,
}

impl ItemGraph {
    /// Appends adjacency lists. Returns `None` if a column is too short or a target is not below `item_count`.
    pub(super) fn extend(&mut self, encoded: &EncodedEdges, item_count: usize) -> Option<()> {
        let mut edges = encoded.target_gaps.iter().zip(&encoded.values);
        for &degree in &encoded.degrees {
            let mut target = 0u32;
            for _ in 0..degree {
                let (&gap, &value) = edges.next()?;
                target = target.checked_add(gap).filter(|&target| (target as usize) < item_count)?;
                self.edges.push(target << 8 | u32::from(value));
            }
            self.ends.push(self.edges.len() as u32);
        }
        Some(())
    }

    pub fn get_edges(&self, item: u32) -> impl Iterator<Item = Edge> {
        let get_end = |item: u32| self.ends.get(item as usize).map_or(self.edges.len(), |&end| end as usize);
        let edges = &self.edges[item.checked_sub(1).map_or(0, get_end)..get_end(item)];
        edges.iter().map(|&edge| Edge { target: edge >> 8, value: edge as u8 })
    }

    pub fn find_edge(&self, source: u32, target: u32) -> Option<Edge> {
        self.get_edges(source).find(|edge| edge.target == target)
    }
}

/// Quantizes the weight of a related item, in (0, 1]. Only a weight of 1 decodes to 1.
pub fn encode_related_weight(weight: f32) -> u8 {
    ((weight * 255.0) as u8).max(1)
}

pub fn decode_related_weight(value: u8) -> f32 {
    f32::from(value) / 255.0
}

/// The value of an edge between two items that the same users chose. Both strengths are in [0, 1].
#[derive(Clone, Copy)]
pub struct LogEdge {
    /// How often the target closely follows the source.
    pub sequence_strength: f32,
    /// How often the two occur in one user's history, in either order.
    pub cooccurrence_strength: f32,
    /// Whether enough users purchased both for the edge to be published on purchases alone.
    pub is_purchased: bool,
}

impl LogEdge {
    /// Stores the square roots of the strengths, in four and three bits.
    pub fn encode(self) -> u8 {
        let quantize = |strength: f32, max_level: f32| (strength.min(1.0).sqrt() * max_level).round() as u8;
        quantize(self.sequence_strength, 15.0) << 4
            | quantize(self.cooccurrence_strength, 7.0) << 1
            | u8::from(self.is_purchased)
    }

    pub fn decode(value: u8) -> Self {
        Self {
            sequence_strength: (f32::from(value >> 4) / 15.0).powi(2),
            cooccurrence_strength: (f32::from(value >> 1 & 7) / 7.0).powi(2),
            is_purchased: value & 1 == 1,
        }
    }
}
