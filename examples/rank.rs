//! Learns from three pages, then ranks a list that shares no word with them: `cargo run --example rank`.

use penchant::{Event, Item, Limits, Meaning, Profile, RankOptions};
use std::sync::Arc;

fn main() -> Result<(), penchant::Error> {
    let meaning = Meaning::from_bytes(include_bytes!("../meaning/en.bin"))?;
    let mut profile = Profile::new(Some(Arc::new(meaning)), Limits::default());
    let read = ["Collimating a telescope", "Choosing eyepieces", "Observing Saturn's rings"];
    profile.learn(read.map(|title| Event::visit(Item::page("", title), 0)))?;

    let list = ["Mortgage rates fall", "Cheap flights", "Astronomers spot comet"].map(|title| Item::page("", title));
    for (row, reasons) in profile.explain(&list, &RankOptions::at(60_000))? {
        println!("{:.2}  {}  {:?}", row.probability, list[row.from].title, reasons.first().map(|reason| &reason.cause));
    }
    Ok(())
}
