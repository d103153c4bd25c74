//! Fits both networks on repeated random splits, and estimates the effect of each factor.

use super::{
    days::{AnalysisTarget, FACTOR_COUNT, FACTOR_NAMES, TARGET_FACTOR_COUNT, UserDay},
    perceptron::Perceptron,
    radial::RadialBasisNetwork,
    sample::{DataSplit, MinMaxScaler, Regressor, mean_target},
};
use crate::{Host, Random};
use serde::Serialize;

const FIT_COUNT: usize = 12;
/// Fewer would leave under five days to evaluate on.
const MIN_DAYS: usize = 55;
/// Each fit trains on about half of the days, so the spread between fits is about the standard error of their mean.
/// A threshold of three keeps false positives rare among nine factors.
const MIN_Z_SCORE: f32 = 3.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Study {
    target: AnalysisTarget,
    days: usize,
    fits: usize,
    /// Why nothing was fitted, if nothing was.
    not_fitted: Option<&'static str>,
    /// With all nine factors.
    errors: Option<PredictionErrors>,
    /// With those that are part of the target held constant.
    independent_errors: Option<PredictionErrors>,
    factors: Vec<Factor>,
}

/// The mean and standard deviation over fits.
#[derive(Clone, Copy, Serialize)]
struct Estimate {
    mean: f32,
    spread: f32,
}

impl Estimate {
    fn from_fits(fits: &[FitResult], value: impl Fn(&FitResult) -> f32) -> Self {
        let mean = fits.iter().map(&value).sum::<f32>() / fits.len() as f32;
        let squares: f32 = fits.iter().map(|fit| (value(fit) - mean).powi(2)).sum();
        Self { mean, spread: (squares / (fits.len() - 1) as f32).sqrt() }
    }
}

/// Mean squared errors on the evaluation days, on the scale of [0.1, 0.9].
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct PredictionErrors {
    mean: Estimate,
    perceptron: Estimate,
    radial: Estimate,
    /// Whether the perceptron's lead over predicting the mean is more than twice its standard error.
    beats_mean: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum FactorVerdict {
    Positive,
    Negative,
    CannotTell,
    /// The log lacks its column.
    Missing,
    /// It is the same on every day.
    Constant,
    PartOfTarget,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Factor {
    name: &'static str,
    verdict: FactorVerdict,
    /// The perceptron's gradient with the factors that are part of the target held constant, unless this is one.
    gradient: Option<Estimate>,
    /// The same in the target's own units for one unit of the factor.
    per_unit: Option<f32>,
    radial_gradient: Option<Estimate>,
    /// The perceptron's gradient among all nine, as the study had them.
    nine_factor_gradient: Option<Estimate>,
}

/// One split: the errors of the mean, the perceptron and the radial network, and the two networks' gradients.
struct FitResult {
    errors: [f32; 3],
    gradients: [[f32; FACTOR_COUNT]; 2],
}

impl FitResult {
    fn new(split: &DataSplit, random: &mut Random) -> Self {
        let (perceptron, radial) = (Perceptron::fit(split, random), RadialBasisNetwork::fit(split));
        let DataSplit { training, evaluation, .. } = split;
        let mean = mean_target(training);
        let baseline =
            evaluation.iter().map(|example| (example.target - mean).powi(2)).sum::<f32>() / evaluation.len() as f32;
        Self {
            errors: [baseline, perceptron.error(evaluation), radial.error(evaluation)],
            gradients: [perceptron.gradient(training), radial.gradient(training)],
        }
    }
}

fn summarize_errors(fits: &[FitResult]) -> PredictionErrors {
    let [mean, perceptron, radial] = [0, 1, 2].map(|index| Estimate::from_fits(fits, |fit| fit.errors[index]));
    let improvement = Estimate::from_fits(fits, |fit| fit.errors[0] - fit.errors[1]);
    PredictionErrors {
        mean,
        perceptron,
        radial,
        beats_mean: improvement.mean > 2.0 * improvement.spread / (fits.len() as f32).sqrt(),
    }
}

/// Records and ranks count clicks. Conditioning on them hides or reverses the effect of every other factor, so the
/// other factors are estimated in a second round of fits, without those two.
pub fn run_study(days: &[UserDay], target: AnalysisTarget, has_unclicked_rows: bool, host: &dyn Host) -> Study {
    let all: [_; FACTOR_COUNT] =
        std::array::from_fn(|index| MinMaxScaler::fit(days.iter().filter_map(|day| day.factors[index])));
    let mut independent = all;
    independent[..TARGET_FACTOR_COUNT].fill(None);
    let target_scale = MinMaxScaler::fit(days.iter().map(|day| day.target)).filter(|scale| scale.range() > 0.0);
    let fitted = match target_scale {
        _ if matches!(target, AnalysisTarget::Ctr) && !has_unclicked_rows => {
            Err("every row is clicked, and click-through rate needs the unclicked rows too")
        }
        _ if days.len() < MIN_DAYS => Err("there are fewer than 55 person-days"),
        None => Err("the target is the same on every day"),
        Some(target) => Ok([(0, all), (FIT_COUNT, independent)].map(|(done, scales)| {
            let fit = |seed: usize| {
                host.progress(done + seed, 2 * FIT_COUNT);
                let random = &mut Random::new(seed);
                FitResult::new(&DataSplit::new(days, &scales, target, random), random)
            };
            (0..FIT_COUNT).map(fit).collect::<Vec<_>>()
        })),
    };
    let rounds = fitted.as_ref().ok();
    let [errors, independent_errors] = [0, 1].map(|round| rounds.map(|rounds| summarize_errors(&rounds[round])));

    let factor = |index: usize| {
        let (range, round) = (all[index].map(|scale| scale.range()), usize::from(index >= TARGET_FACTOR_COUNT));
        let estimate = |round: usize, network: usize| {
            rounds
                .filter(|_| range > Some(0.0))
                .map(|rounds| Estimate::from_fits(&rounds[round], |fit| fit.gradients[network][index]))
        };
        let gradient = estimate(round, 0);
        let significant = gradient.filter(|estimate| estimate.mean.abs() > MIN_Z_SCORE * estimate.spread);
        let verdict = match (range, significant.filter(|_| independent_errors.is_some_and(|errors| errors.beats_mean)))
        {
            (None, _) => FactorVerdict::Missing,
            (Some(0.0), _) => FactorVerdict::Constant,
            _ if index < TARGET_FACTOR_COUNT => FactorVerdict::PartOfTarget,
            (_, None) => FactorVerdict::CannotTell,
            (_, Some(estimate)) if estimate.mean > 0.0 => FactorVerdict::Positive,
            _ => FactorVerdict::Negative,
        };
        let per_unit = gradient.and_then(|estimate| Some(estimate.mean * target_scale?.range() / range?));
        let (radial_gradient, nine_factor_gradient) = (estimate(round, 1), estimate(0, 0));
        Factor { name: FACTOR_NAMES[index], verdict, gradient, per_unit, radial_gradient, nine_factor_gradient }
    };
    Study {
        target,
        days: days.len(),
        fits: rounds.map_or(0, |_| FIT_COUNT),
        not_fitted: fitted.as_ref().err().copied(),
        errors,
        independent_errors,
        factors: (0..FACTOR_COUNT).map(factor).collect(),
    }
}
