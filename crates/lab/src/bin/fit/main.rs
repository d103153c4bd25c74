//! Refits `src/model/weights.rs` to the replay tasks in a directory: `npm run fit -- DIRECTORY`.
//! With `--ablate` it also prints the metrics without each group of features.

mod optimize;
mod read;
mod task;
mod variants;

use optimize::{WeightDecay, fit_network, fit_revisit_weights};
use penchant::{Meaning, internal::Network};
use std::{convert::identity, env, error::Error, fs, path::Path};
use task::{FitTask, Histories, evaluate_network};
use variants::{order_feeds, remove_restricted, remove_visit_text};

/// A display name, a log, a transformation of it, and its weight in the loss.
type TaskSource = (&'static str, &'static str, fn(Histories) -> Histories, usize);

/// `news` and `films` are licensed for research only, so they are only evaluated.
const UNORDERED_TASKS: &[TaskSource] = &[
    ("news", "news", identity, 0),
    ("articles", "articles", identity, 8),
    ("links", "links", identity, 8),
    ("films", "films", identity, 0),
    ("papers", "papers", identity, 2),
];
/// In a log whose name ends in "aside", the histories are unrelated to the clicks.
const ORDERED_TASKS: &[TaskSource] = &[
    ("long", "search-long", identity, 12),
    ("aside", "search-aside", remove_restricted, 12),
    ("en", "search-en", identity, 2),
    ("zh", "search-zh", identity, 4),
    ("senses", "search-senses", identity, 4),
    ("senses-titles", "search-senses", remove_visit_text, 4),
    ("senses-aside", "search-senses-aside", identity, 4),
    ("papers", "papers", order_feeds, 2),
    ("links", "links", order_feeds, 2),
];

/// The prefixes of the input names that `--ablate` leaves out, one at a time.
const ABLATIONS: [&str; 6] = ["words", "site", "meaning", "query", "context", "hidden"];

/// Prints each task's AUC on the held-out people and, in parentheses, the fraction of lists whose first row changed.
fn print_metrics(heading: &str, labels: &[String], tasks: &[FitTask], network: &Network) {
    println!("{heading}");
    for (label, task) in labels.iter().zip(tasks).filter(|(_, task)| !task.held_out.is_empty()) {
        let metrics = evaluate_network(network, &task.held_out);
        println!("  {label}: {:.3} ({:.2})", metrics.auc, metrics.new_top);
    }
}

fn format_weights(name: &str, weights: &[f32]) -> String {
    let lines: String = weights.chunks(14).map(|line| format!("    {line:.3?},\n").replace(['[', ']'], "")).collect();
    format!("\n#[rustfmt::skip]\npub static {name}: [f32; {}] = [\n{lines}];\n", weights.len())
}

fn main() -> Result<(), Box<dyn Error>> {
    let directory = env::args().nth(1).ok_or("usage: fit DIRECTORY [--ablate]")?;
    let ablations = if env::args().any(|argument| argument == "--ablate") { &ABLATIONS[..] } else { &[] };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pack = Meaning::from_bytes(&fs::read(root.join("meaning/en.bin"))?)?;
    let read_log = |log: &str| read::read_histories(&Path::new(&directory).join(format!("{log}.json.gz")));

    let mut code =
        String::from("//! The fitted initial weights. Written by `npm run fit`.\n#![allow(clippy::approx_constant)]\n");
    code += &format_weights("REVISIT", &fit_revisit_weights(&FitTask::new(&read_log("returns")?, None, 1)));
    let unordered_decay = WeightDecay { hidden: 0.002, linear: 0.12 };
    for (name, sources, packs, decay) in [
        ("ORDERED", ORDERED_TASKS, &[None, Some(&pack)][..], WeightDecay { hidden: 0.0003, linear: 0.005 }),
        ("UNORDERED_WORDS", UNORDERED_TASKS, &[None], unordered_decay),
        ("UNORDERED_EMBEDDINGS", UNORDERED_TASKS, &[Some(&pack)], unordered_decay),
    ] {
        let (is_ordered, mut tasks) = (name == "ORDERED", Vec::new());
        for &(label, log, transform, weight) in sources {
            let histories = transform(read_log(log)?);
            for &meaning in packs {
                let label = format!("{label}{}", if meaning.is_some() { " with the pack" } else { "" });
                let mut task = FitTask::new(&histories, meaning, weight);
                if log.ends_with("aside") {
                    task.use_source_targets();
                }
                tasks.push((label, task));
            }
        }
        let (labels, tasks): (Vec<_>, Vec<_>) = tasks.into_iter().unzip();
        let network = fit_network(is_ordered, &tasks, &decay, |_| false);
        print_metrics(name, &labels, &tasks, &network);
        code += &format_weights(name, &network.weights);
        for prefix in ablations {
            let ablated = fit_network(is_ordered, &tasks, &decay, |input| input.starts_with(prefix));
            print_metrics(&format!("{name} without {prefix}"), &labels, &tasks, &ablated);
        }
    }
    fs::write(root.join("src/model/weights.rs"), code)?;
    Ok(())
}
