//! Reads a replay task: gzipped JSON with `items`, and `people` whose events index into them.

use crate::task::{Histories, ReplayStep};
use penchant::{Event, Item};
use serde::Deserialize;
use std::{error::Error, fs::File, io::Read, path::Path};

#[derive(Deserialize)]
struct TaskFile {
    items: Vec<TaskItem>,
    people: Vec<Vec<TaskEvent>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct TaskItem {
    id: String,
    url: String,
    #[serde(deserialize_with = "deserialize_lossy")]
    title: String,
    #[serde(deserialize_with = "deserialize_lossy")]
    text: String,
    tags: Vec<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct TaskEvent {
    time: i64,
    item: Option<usize>,
    items: Vec<usize>,
    clicked: Vec<usize>,
    dwell_ms: Vec<Option<u32>>,
    query: String,
    ordered: bool,
    shown: bool,
}

/// A text that was truncated within a surrogate pair is not a valid string, but it can be read as bytes.
fn deserialize_lossy<'de, D: serde::Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    Ok(String::from_utf8_lossy(&serde_bytes::ByteBuf::deserialize(text)?).into_owned())
}

pub fn read_histories(path: &Path) -> Result<Histories, Box<dyn Error>> {
    let mut json = String::new();
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    flate2::read::GzDecoder::new(file).read_to_string(&mut json)?;
    let TaskFile { items, people } = serde_json::from_str(&json)?;
    let get_item = |&index: &usize| {
        let TaskItem { id, url, title, text, tags } = &items[index];
        Item { id: id.clone(), text: text.clone(), tags: tags.clone(), ..Item::page(url, title) }
    };
    let convert_event = |TaskEvent { time, item, items, clicked, dwell_ms, query, ordered, shown }| {
        let create_visit = |index: &usize| ReplayStep { event: Event::visit(get_item(index), time), is_learned: true };
        if let Some(index) = item {
            return vec![create_visit(&index)];
        }
        // A list that was not shown is only evaluated. Its opened item is then learned as a visit.
        let visit = clicked.first().filter(|_| !shown).map(|&row| create_visit(&items[row]));
        let event =
            Event { query, ordered, dwell_ms, ..Event::list(items.iter().map(get_item).collect(), clicked, time) };
        [ReplayStep { event, is_learned: shown }].into_iter().chain(visit).collect()
    };
    Ok(people.into_iter().map(|events| events.into_iter().flat_map(convert_event).collect()).collect())
}
