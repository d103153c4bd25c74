//! Spherical k-means over people, with a minimum size for each group.

use super::interactions::DIMENSIONS;
use crate::{Host, Random};
use penchant::internal::{Centroids, SparsePoint};

pub const MIN_GROUP_SIZE: usize = 20;
const MAX_GROUPS: usize = 12;
/// The centres are fitted to this many people. Everyone then joins the nearest.
const SAMPLE_SIZE: usize = 2000;
const RESTART_COUNT: usize = 3;
const PASS_COUNT: usize = 8;

/// The members of each group, the largest first. There must be at least `MIN_GROUP_SIZE` people, in no meaningful order.
pub fn cluster_users(people: usize, point: impl Fn(usize) -> Vec<(usize, f32)>, host: &dyn Host) -> Vec<Vec<usize>> {
    let sample: Vec<_> = (0..people.min(SAMPLE_SIZE)).map(&point).collect();
    let max_groups = (sample.len() / MIN_GROUP_SIZE).min(MAX_GROUPS);
    let counts: Vec<_> = (max_groups.min(2)..=max_groups).flat_map(|count| [count; RESTART_COUNT]).collect();
    let restarts = counts.iter().enumerate().map(|(seed, &count)| {
        host.progress(counts.len() + seed, 2 * counts.len());
        let mut groups = Clustering::fit(&sample, count, &mut Random::new(seed));
        (groups.score_leave_one_out(&sample), groups)
    });
    let (_, mut groups) = restarts.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a try");
    for person in sample.len()..people {
        groups.assignments.push(find_nearest(&groups.similarities(&point(person))));
    }
    let mut members = vec![Vec::new(); groups.centres.count()];
    groups.assignments.iter().enumerate().for_each(|(person, &group)| members[group].push(person));
    members.sort_by_key(|members| people - members.len());
    members
}

fn find_nearest(similarities: &[f32]) -> usize {
    penchant::internal::argsort_descending(similarities)[0]
}

struct Clustering {
    centres: Centroids,
    /// Each person's group.
    assignments: Vec<usize>,
}

impl Clustering {
    fn fit(points: &[Vec<(usize, f32)>], count: usize, random: &mut Random) -> Self {
        let mut assignments: Vec<_> = (0..points.len()).map(|person| person % count).collect();
        random.shuffle(&mut assignments);
        let mut groups = Self { centres: Centroids::new(count, DIMENSIONS), assignments };
        points.iter().enumerate().for_each(|(person, point)| groups.add_to_centroid(person, point, 1.0));
        for _ in 0..PASS_COUNT {
            for (person, point) in points.iter().enumerate() {
                let similarities = groups.similarities_without(person, point);
                if groups.centres.weights[groups.assignments[person]] > 2.0 {
                    groups.reassign(person, point, find_nearest(&similarities));
                }
            }
        }
        (0..count).for_each(|group| groups.fill_to_min_size(group, points));
        groups
    }

    /// Brings `group` up to `MIN_GROUP_SIZE` with the users who lose the least similarity by moving, from larger groups.
    fn fill_to_min_size(&mut self, group: usize, points: &[Vec<(usize, f32)>]) {
        let size = |groups: &Self, group: usize| groups.centres.weights[group] as usize;
        if size(self, group) >= MIN_GROUP_SIZE {
            return;
        }
        let gain = |(person, point): (usize, &Vec<_>)| {
            let similarities = self.similarities_without(person, point);
            similarities[group] - similarities[self.assignments[person]]
        };
        for person in penchant::internal::argsort_descending(&points.iter().enumerate().map(gain).collect::<Vec<_>>()) {
            if size(self, group) < MIN_GROUP_SIZE && size(self, self.assignments[person]) > MIN_GROUP_SIZE {
                self.reassign(person, &points[person], group);
            }
        }
    }

    /// The sum of each user's leave-one-out similarity to their group. It falls for small groups, so it also selects
    /// the number of groups.
    fn score_leave_one_out(&mut self, points: &[Vec<(usize, f32)>]) -> f32 {
        points
            .iter()
            .enumerate()
            .map(|(person, point)| self.similarities_without(person, point)[self.assignments[person]])
            .sum()
    }

    fn dots(&self, point: &SparsePoint) -> Vec<f32> {
        let mut dots = vec![0.0; self.centres.count()];
        self.centres.compute_dot_products(point, &mut dots);
        dots
    }

    fn add_to_centroid(&mut self, person: usize, point: &SparsePoint, weight: f32) {
        self.centres.add_point(self.assignments[person], point, &self.dots(point), weight);
    }

    fn reassign(&mut self, person: usize, point: &SparsePoint, group: usize) {
        if group != self.assignments[person] {
            self.add_to_centroid(person, point, -1.0);
            self.assignments[person] = group;
            self.add_to_centroid(person, point, 1.0);
        }
    }

    /// Leave-one-out similarities. Vectors are so sparse that a user's own contribution would dominate their centroid.
    fn similarities_without(&mut self, person: usize, point: &SparsePoint) -> Vec<f32> {
        self.add_to_centroid(person, point, -1.0);
        let similarities = self.similarities(point);
        self.add_to_centroid(person, point, 1.0);
        similarities
    }

    /// The projection of `point` on each centroid, after the mean of all users is subtracted from both.
    fn similarities(&self, point: &SparsePoint) -> Vec<f32> {
        let (centres, dots) = (&self.centres, self.dots(point));
        let (groups, people) = (0..centres.count(), centres.weights.iter().sum::<f32>());
        let with_mean =
            |group: usize| groups.clone().map(|other| centres.get_dot_product(group, other)).sum::<f32>() / people;
        let (point_mean, mean_mean) =
            (dots.iter().sum::<f32>() / people, groups.clone().map(with_mean).sum::<f32>() / people);
        let project = |group: usize| {
            let (size, group_mean) = (centres.weights[group], with_mean(group));
            let square = centres.get_dot_product(group, group) - size * (2.0 * group_mean - size * mean_mean);
            (dots[group] - group_mean - size * (point_mean - mean_mean)) / square.max(1e-3).sqrt()
        };
        groups.clone().map(project).collect()
    }
}
