//! The two-level tree of named topics, and the unnamed centroids that keep sensitive subjects out of it.

use crate::math::vector::{DIMENSIONS, Vector, dot};
use bytemuck::{Pod, Zeroable};

/// The lowest cosine at which a text is assigned to a topic.
const MIN_TOPIC_COSINE: f32 = 0.3;
/// A text gets no topic if its cosine to a sensitive centroid reaches this share of its cosine to the best topic.
const MAX_SENSITIVE_RATIO: f32 = 0.8;
/// Nor if the residual after removing the topic has this cosine to one, as in "recipes for diabetics".
const MAX_RESIDUAL_COSINE: f32 = 0.28;

/// A named subject that a person can add or mute.
pub struct Topic {
    /// The same in every pack: `"sport"`, `"sport/tennis"`.
    pub id: String,
    /// In English.
    pub name: String,
    /// The index of the broader topic, if this is a narrow one.
    pub parent: Option<usize>,
    /// The unit vector of a typical text on the topic.
    pub vector: Vector,
}

/// The unit vector of a topic or of a sensitive subject as the file stores it, in 256ths.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StoredCentroid([i8; DIMENSIONS]);

pub struct TopicTree {
    pub topics: Vec<Topic>,
    sensitive_centroids: Vec<Vector>,
}

impl TopicTree {
    /// `labels` has an id and a name for each topic, each ended by a line feed. The remaining centroids are sensitive.
    pub fn new(centroids: &[StoredCentroid], mut labels: &[u8]) -> Option<Self> {
        let mut tree = Self { topics: Vec::new(), sensitive_centroids: Vec::new() };
        let mut last_root = None;
        for centroid in centroids {
            let vector = centroid.0.map(|component| f32::from(component) / 256.0);
            if labels.is_empty() {
                tree.sensitive_centroids.push(vector);
                continue;
            }
            let (id, name) = (take_line(&mut labels)?, take_line(&mut labels)?);
            let parent = if id.contains('/') { Some(last_root?) } else { None };
            last_root = parent.or(Some(tree.topics.len()));
            tree.topics.push(Topic { id, name, parent, vector });
        }
        labels.is_empty().then_some(tree)
    }

    pub fn classify(&self, unit: &[f32]) -> Option<usize> {
        let (mut best, mut best_cosine) = (None, MIN_TOPIC_COSINE);
        for (index, topic) in self.topics.iter().enumerate().filter(|(_, topic)| topic.parent.is_some()) {
            let cosine = dot(&topic.vector, unit);
            if cosine > best_cosine {
                (best, best_cosine) = (Some((index, &topic.vector)), cosine);
            }
        }
        let (index, topic) = best?;
        // Without a lower bound, quantisation noise would dominate the residual of a text that is close to the topic.
        let residual_norm = (1.0 - best_cosine * best_cosine).max(0.25).sqrt();
        let is_distant = |sensitive: &Vector| {
            let cosine = dot(sensitive, unit);
            cosine < MAX_SENSITIVE_RATIO * best_cosine
                && cosine - best_cosine * dot(sensitive, topic) < MAX_RESIDUAL_COSINE * residual_norm
        };
        self.sensitive_centroids.iter().all(is_distant).then_some(index)
    }
}

fn take_line(bytes: &mut &[u8]) -> Option<String> {
    let line = bytes.split_off(..=bytes.iter().position(|&byte| byte == b'\n')?)?;
    Some(str::from_utf8(&line[..line.len() - 1]).ok()?.into())
}
