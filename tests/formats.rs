//! Every released format keeps its fixtures for good. A failure here calls for an upgrade step, never for new fixtures.

mod common;

use common::{
    START, SeededRng,
    tab::{NOW, Tab, block_on},
};
use penchant::{
    Error, ErrorCode, Event, Profile,
    internal::{Access, FORMAT, MemoryStore, ObjectStore, Shared, Store, ready},
};
use std::{
    io::Read,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

fn read_fixture(version: u8, name: &str) -> String {
    let path = format!("{}/tests/fixtures/format-{version}/{name}.gz", env!("CARGO_MANIFEST_DIR"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

/// The stored fixture, and how many more requests it request_budget. Like Firefox when a tab closes, it keeps all that it was
/// sent before that.
async fn load_store(version: u8) -> (Shared<dyn Store>, Shared<AtomicU32>) {
    let request_budget = Shared::new(AtomicU32::new(u32::MAX));
    let budget = request_budget.clone();
    let store = MemoryStore::new(Shared::new(move || {
        let counted = budget.try_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        ready(counted.map(drop).map_err(|_| Error::new(ErrorCode::StorageLost, "the tab has closed")))
    }));
    let tx = store.begin(Access::ReadWrite).await.unwrap();
    let values: Vec<(String, u32, String)> = serde_json::from_str(&read_fixture(version, "stored.json")).unwrap();
    for (part, key, text) in values {
        let (part, key) = match &*part {
            "journal" => (ObjectStore::Journal, None),
            "pages" => (ObjectStore::Pages, Some(key)),
            _ => (ObjectStore::State, Some(key)),
        };
        tx.put(part, key, &text.chars().map(|c| c as u8).collect::<Vec<_>>()).await.unwrap();
    }
    (Shared::new(store), request_budget)
}

/// The sorted lines of an export, without the header, the checksum, the excluded sites and the hashes in URLs.
fn summarize(export: &str) -> Vec<Vec<&str>> {
    let strip_hash = |field| str::split(field, ['~', '[']).next().unwrap();
    let mut lines: Vec<Vec<_>> = export.lines().map(|line| line.split('\t').map(strip_hash).collect()).collect();
    lines.retain(|fields| !["penchant", "end", "exclude"].contains(&fields[0]));
    lines.sort();
    lines
}

#[test]
fn a_stored_profile_of_each_format_holds_what_its_export_does() {
    for version in 1..=FORMAT as u8 {
        let (export, mut imported) = (read_fixture(version, "export.txt"), Profile::default());
        imported.import(&export).unwrap();
        assert!(summarize(&imported.export()) == summarize(&export), "format {version}");
        // Format 2 exported one event with the time that a clock rollback had moved it to, and stored both times.
        let expected = export.replace("time=1752591999999", "time=1787152000000");
        block_on(async {
            let store = load_store(version).await.0;
            for _ in 0..2 {
                let tab = Tab::open(&store).await;
                assert!(summarize(&tab.export().await) == summarize(&expected), "format {version}");
                assert_eq!(tab.get_problem(), None);
                assert_eq!(tab.0.view().state.settings.excluded_sites, ["bank.example"]);
                // An export omits the sort time that this event has in format 3.
                if version < 3 {
                    assert_eq!(tab.compute_ranking(), common::compute_ranking(&imported), "format {version}");
                }
            }
        });
    }
}

#[test]
fn an_upgrade_that_is_killed_at_any_request_loses_nothing() {
    block_on(async {
        let export = Tab::open(&load_store(1).await.0).await.export().await;
        for requests in 0.. {
            let (store, request_budget) = load_store(1).await;
            // Twice, since the second try starts from what the first left.
            let mut finished = true;
            for _ in 0..2 {
                request_budget.store(requests, Relaxed);
                finished &= Tab::open(&store).await.events() > 0;
            }
            request_budget.store(u32::MAX, Relaxed);
            let tab = Tab::open(&store).await;
            assert_eq!((tab.get_problem(), tab.export().await), (None, export.clone()), "after {requests} requests");
            tab.learn(&[Event::visit(SeededRng(1).item(), START)]).await;
            tab.0.refresh(NOW).await;
            let pages =
                store.begin(Access::ReadOnly).await.unwrap().get_range(ObjectStore::Pages, 0, u32::MAX).await.unwrap();
            assert!(pages.iter().all(|page| page.starts_with(b"\xF5pe\x03")) && tab.events() == 204);
            if finished {
                return assert!(requests > 10, "the upgrade was cut short many times");
            }
        }
    });
}
