//! A caller's own vectors, in place of a pack.

use super::*;

#[test]
fn an_items_own_vector_stands_in_for_a_pack() {
    let near = |axis: usize, id: usize| {
        let values: Vec<f32> =
            (0..384).map(|n| ((n * (axis + 3)) as f32).sin() + 0.3 * ((n * n * id) as f32).cos()).collect();
        Item { id: id.to_string(), vector: Embedding::new(&values).unwrap(), ..Item::default() }
    };
    let mut profile = Profile::default();
    profile.learn((1..4).map(|id| Event::visit(near(7, id), id as i64))).unwrap();
    assert_eq!(
        get_order(&profile, &(0..8).map(|axis| near(axis, 10 + axis)).collect::<Vec<_>>(), &RankOptions::at(DAY))[0],
        7
    );
}

/// Items of one model: each vector has a part `common` to all, a part for its subject, and the rest by itself.
struct Embedder<D> {
    common: f32,
    axes: Vec<Vec<f32>>,
    rng: D,
    made: usize,
}

fn embedder(common: f32) -> Embedder<impl FnMut() -> f32> {
    let mut rng = create_rng();
    let axes = (0..40).map(|_| (0..384).map(|_| rng() - 0.5).collect()).collect();
    Embedder { common, axes, rng, made: 0 }
}

impl<D: FnMut() -> f32> Embedder<D> {
    /// `subject` counts from 1.
    fn item(&mut self, subject: usize) -> Item {
        let [shared, topic, own] = [self.common, 0.6 * (1.0 - self.common), 0.4 * (1.0 - self.common)].map(f32::sqrt);
        let value = |index: usize| {
            shared * self.axes[0][index] + topic * self.axes[subject][index] + own * ((self.rng)() - 0.5)
        };
        let vector = Embedding::new(&(0..384).map(value).collect::<Vec<_>>()).unwrap();
        self.made += 1;
        Item { id: self.made.to_string(), vector, ..Item::default() }
    }

    /// Seven on other subjects, and last one on `subject`.
    fn list(&mut self, subject: usize) -> Vec<Item> {
        (10..17).chain([subject]).map(|subject| self.item(subject)).collect()
    }
}

#[test]
fn a_part_that_all_vectors_share_is_no_likeness() {
    for (common, subjects) in [(0.0, 1), (0.55, 3), (0.75, 1), (0.75, 3)] {
        let (mut model, mut profile) = (embedder(common), Profile::default());
        profile.learn((0..20).map(|n| Event::visit(model.item(1 + n % subjects), n as i64))).unwrap();
        let unrelated: Vec<f32> = (20..40).map(|subject| profile.interest(&model.item(subject), "", DAY)).collect();
        let usual = unrelated.iter().sum::<f32>() / 20.0;
        assert!((usual - 0.5).abs() < 0.1, "{common}: {unrelated:?}");
        assert!(profile.interest(&model.item(1), "", DAY) > usual + 0.1, "{common}");
        assert_eq!(get_order(&profile, &model.list(1), &RankOptions::at(DAY)), [7, 0, 1, 2, 3, 4, 5, 6], "{common}");
        assert_eq!(get_order(&profile, &model.list(30), &RankOptions::at(DAY)), [0, 1, 2, 3, 4, 5, 6, 7], "{common}");
        assert_eq!(profile.summary().interests.len(), subjects, "{common}");
    }
}

#[test]
fn one_dislike_counts_against_its_own_subject_alone() {
    for common in [0.0, 0.75] {
        let (mut model, mut profile) = (embedder(common), Profile::default());
        profile.learn([Event { kind: Kind::Dislike, ..Event::visit(model.item(1), 0) }]).unwrap();
        let rows = profile.explain(&model.list(1), &feed_options(DAY)).unwrap();
        let blamed: Vec<_> = rows.iter().filter(|(_, reasons)| !reasons.is_empty()).map(|(row, _)| row.from).collect();
        assert_eq!(blamed, [7], "{common}");
    }
}
