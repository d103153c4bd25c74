//! Scales days to [0.1, 0.9], and splits them 6:4:1 into training, validation and evaluation sets.

use super::days::{FACTOR_COUNT, UserDay};
use crate::Random;

/// The maximum number of days in one fit. Each fit draws its own sample.
const MAX_DAYS: usize = 11_000;

#[derive(Clone, Copy)]
pub struct RegressionExample {
    pub inputs: [f32; FACTOR_COUNT],
    pub target: f32,
}

pub fn mean_target(examples: &[RegressionExample]) -> f32 {
    examples.iter().map(|example| example.target).sum::<f32>() / examples.len() as f32
}

/// A network that has been fitted.
pub trait Regressor {
    fn predict(&self, examples: &[RegressionExample]) -> Vec<f32>;

    /// The slope of the prediction along each factor, averaged over `examples`.
    fn gradient(&self, examples: &[RegressionExample]) -> [f32; FACTOR_COUNT];

    /// The mean squared error.
    fn error(&self, examples: &[RegressionExample]) -> f32 {
        let squares = self
            .predict(examples)
            .into_iter()
            .zip(examples)
            .map(|(prediction, example)| (prediction - example.target).powi(2));
        squares.sum::<f32>() / examples.len() as f32
    }
}

/// The minimum, mean and maximum of a column's known values.
#[derive(Clone, Copy)]
pub struct MinMaxScaler {
    min: f32,
    mean: f32,
    max: f32,
}

impl MinMaxScaler {
    pub fn fit(values: impl Iterator<Item = f32>) -> Option<Self> {
        let (mut min, mut max, mut sum, mut count) = (f32::MAX, f32::MIN, 0.0, 0.0);
        for value in values {
            (min, max, sum, count) = (min.min(value), max.max(value), sum + f64::from(value), count + 1.0);
        }
        (count > 0.0).then(|| Self { min, mean: (sum / count) as f32, max })
    }

    pub fn range(&self) -> f32 {
        self.max - self.min
    }

    /// An unknown value counts as the mean.
    fn apply(&self, value: Option<f32>) -> f32 {
        if self.range() > 0.0 { 0.1 + 0.8 * (value.unwrap_or(self.mean) - self.min) / self.range() } else { 0.5 }
    }
}

pub struct DataSplit {
    pub training: Vec<RegressionExample>,
    pub validation: Vec<RegressionExample>,
    pub evaluation: Vec<RegressionExample>,
}

impl DataSplit {
    /// A user's days stay in one set, so that a network cannot score by recognising people. A factor without a scale
    /// is held in the middle of the range.
    pub fn new(
        days: &[UserDay],
        scales: &[Option<MinMaxScaler>; FACTOR_COUNT],
        target: MinMaxScaler,
        random: &mut Random,
    ) -> Self {
        let mut people: Vec<_> = days.chunk_by(|a, b| a.user == b.user).collect();
        random.shuffle(&mut people);
        let example = |day: &UserDay| RegressionExample {
            inputs: std::array::from_fn(|index| scales[index].map_or(0.5, |scale| scale.apply(day.factors[index]))),
            target: target.apply(Some(day.target)),
        };
        let mut training = Vec::new();
        for person in people {
            let start = training.len();
            training.extend(person.iter().map(example));
            random.shuffle(&mut training[start..]);
            if training.len() >= MAX_DAYS {
                training.truncate(MAX_DAYS);
                break;
            }
        }
        let count = training.len();
        let evaluation = training.split_off(count * 10 / 11);
        Self { validation: training.split_off(count * 6 / 11), training, evaluation }
    }
}
