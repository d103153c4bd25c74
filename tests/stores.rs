//! One suite for every store. `cargo test` runs it in memory, and `wasm-pack test` on real IndexedDB.
//! No tab here hears of another's changes until it next reads the store.

mod common;

use common::{
    DAY, SITES, START, SeededRng, compute_ranking,
    tab::{NOW, Tab},
    train_profile,
};
use penchant::{
    Error, ErrorCode, Event, HistoryEntry, Item, Kind, Limits, Selection, SettingsChange,
    internal::{Access, ObjectStore, Reply, Shared, Store, Transaction, ready},
};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

macro_rules! on_every_store {
    ($(async fn $name:ident($store:ident) $body:block)*) => {$(
        #[cfg(not(target_arch = "wasm32"))]
        #[test]
        fn $name() {
            let $store = &common::tab::create_memory_store();
            common::tab::block_on(async $body)
        }

        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen_test::wasm_bindgen_test]
        async fn $name() {
            use penchant_wasm::{database::Database, indexeddb::IndexedDb};
            let database = Database::new(stringify!($name), Default::default());
            let $store = &(Shared::new(IndexedDb(database)) as Shared<dyn Store>);
            $body
        }
    )*};
}

fn keyed_visit(dwell_ms: u32) -> Event {
    let visit = Event::visit(Item::page("https://private.example/", "A private matter"), START);
    Event { key: "page".into(), dwell_ms: vec![Some(dwell_ms)], ..visit }
}

fn select_site(site: &str) -> Option<Selection> {
    Some(Selection { site: Some(site.into()), ..Selection::default() })
}

async fn store_contains(store: &Shared<dyn Store>, text: &str) -> bool {
    let (tx, mut values) = (store.begin(Access::ReadOnly).await.unwrap(), Vec::new());
    for part in [ObjectStore::Journal, ObjectStore::Pages, ObjectStore::State] {
        values.extend(tx.get_range(part, 0, u32::MAX).await.unwrap());
    }
    values.iter().any(|value| String::from_utf8_lossy(value).contains(text))
}

/// Flips a byte in the middle of the part's value at this index.
async fn corrupt_value(store: &Shared<dyn Store>, part: ObjectStore, index: usize) {
    let tx = store.begin(Access::ReadWrite).await.unwrap();
    let key = tx.get_keys(part, 0).await.unwrap()[index];
    let mut value = tx.get_value(part, key).await.unwrap();
    let middle = value.len() / 2;
    value[middle] ^= 0x40;
    tx.put(part, Some(key), &value).await.unwrap();
    tx.commit().await.unwrap();
}

async fn open_filled(store: &Shared<dyn Store>) -> Tab {
    let tab = Tab::open(store).await;
    tab.learn(&SeededRng(1).events(400, "")).await;
    tab
}

/// One tab's way to a store, which takes no writes while it is `is_failing`.
struct FaultyStore {
    store: Shared<dyn Store>,
    is_failing: AtomicBool,
}

fn fail_request<T: 'static>() -> Reply<T> {
    ready(Err(Error::new(ErrorCode::StorageLost, "broken")))
}

impl Store for FaultyStore {
    fn is_durable(&self) -> bool {
        true
    }

    fn begin(&self, access: Access) -> Reply<Box<dyn Transaction>> {
        if access == Access::ReadWrite && self.is_failing.load(Relaxed) {
            fail_request()
        } else {
            self.store.begin(access)
        }
    }

    fn append(&self, bytes: &[u8]) -> Reply<u32> {
        if self.is_failing.load(Relaxed) { fail_request() } else { self.store.append(bytes) }
    }
}

fn wrap_faulty(store: &Shared<dyn Store>) -> Shared<FaultyStore> {
    Shared::new(FaultyStore { store: store.clone(), is_failing: AtomicBool::new(false) })
}

on_every_store! {
    async fn unsaved_events_outlast_another_tabs_forget_unless_it_covers_them(store) {
        let given = |text: &str| Some(text.to_owned());
        let (all, urls) = (Selection::default, |url: &str| Some(vec![url.to_owned()]));
        for (what, kept) in [
            (Selection { site: given("other.example"), ..all() }, 2),
            (Selection { site: given("private.example"), ..all() }, 0),
            (Selection { site: given("private.example"), keep_likes: true, ..all() }, 1),
            (Selection { term: given("canoe"), ..all() }, 2),
            (Selection { term: given("Matter"), ..all() }, 0),
            (Selection { urls: urls("private.example/other"), ..all() }, 2),
            (Selection { urls: urls("private.example"), ..all() }, 0),
            (Selection { item: Some(Item::page("private.example/other", "")), ..all() }, 2),
            (Selection { item: keyed_visit(0).items.pop(), ..all() }, 0),
            (Selection { until: Some(START), ..all() }, 2),
            (Selection { since: Some(START), ..all() }, 0),
        ] {
            let faulty = wrap_faulty(store);
            let tab = Tab::open(&(faulty.clone() as Shared<dyn Store>)).await;
            tab.forget(None).await;
            faulty.is_failing.store(true, Relaxed);
            let visit = Event { key: String::new(), ..keyed_visit(0) };
            tab.learn(&[Event { kind: Kind::Like, ..visit.clone() }, visit]).await;
            Tab::open(store).await.forget(Some(what.clone())).await;
            tab.0.refresh(NOW).await;
            assert_eq!((tab.events(), tab.get_problem()), (kept, Some("storage-lost")), "{what:?}");
            faulty.is_failing.store(false, Relaxed);
            tab.0.refresh(NOW).await;
            assert_eq!((Tab::open(store).await.events(), tab.get_problem()), (kept, None), "{what:?}");
        }
    }

    async fn an_event_over_the_quota_is_not_reported_as_stored(store) {
        let limits = Limits { max_bytes: 10_000, ..Limits::default() };
        let tab = Tab::with_limits(&(wrap_faulty(store) as Shared<dyn Store>), limits).await;
        let mut rng = SeededRng(6);
        assert!(tab.learn(&[Event::visit(rng.item(), START)]).await);
        let likes: Vec<_> = (0..80).map(|_| Event { kind: Kind::Like, ..Event::visit(rng.item(), START) }).collect();
        assert!(tab.learn(&likes).await);
        for count in [1, 100] {
            assert!(!tab.learn(&vec![Event::visit(rng.item(), NOW); count]).await);
            assert_eq!((tab.events(), tab.get_problem()), (80, Some("cap-reached")));
        }
    }

    async fn once_the_clock_is_put_right_learning_only_appends_again(store) {
        let tab = Tab::open(store).await;
        let ahead = SeededRng(7).events(400, "").into_iter().map(|event| Event { time: event.time + 400 * DAY, ..event });
        tab.learn(&ahead.collect::<Vec<_>>()).await;
        for n in 0..6 {
            tab.learn(&[Event::visit(SeededRng(n).item(), NOW + n as i64)]).await;
        }
        // Any other change leaves one entry.
        assert_eq!(store.begin(Access::ReadOnly).await.unwrap().get_keys(ObjectStore::Journal, 0).await.unwrap().len(), 6);
        assert_eq!((tab.events(), tab.compute_ranking()), (406, Tab::open(store).await.compute_ranking()));
    }

    async fn a_click_on_an_excluded_site_takes_the_query_out_of_the_store(store) {
        let (tab, items) = (Tab::open(store).await, vec![keyed_visit(0).items.remove(0), SeededRng(4).item()]);
        let change = SettingsChange { excluded_sites: Some(vec!["private.example".into()]), ..Default::default() };
        tab.0.configure(change, NOW).await.unwrap();
        for (clicked, held) in [(vec![], true), (vec![0], false), (vec![], false)] {
            let list = Event::list(items.clone(), clicked, START);
            tab.learn(&[Event { key: "list".into(), query: "secret".into(), ..list }]).await;
            assert_eq!(store_contains(store, "secret").await, held);
        }
    }

    async fn history_pages_match_one_listing(store) {
        let tab = Tab::open(store).await;
        tab.learn(&SeededRng(8).events(900, "")).await;
        for search in [None, Some("rye"), Some("teles")] {
            let selection = Selection { search: search.map(Into::into), ..Selection::default() };
            let mut paged: Vec<HistoryEntry> = Vec::new();
            loop {
                let after = paged.last().map(|entry| entry.cursor.clone());
                let page = tab.0.history(selection.clone(), 70, after.as_deref(), NOW).await.unwrap();
                if page.is_empty() {
                    break;
                }
                paged.extend(page);
            }
            assert!(paged.len() > 140);
            assert_eq!(paged, tab.0.history(selection, usize::MAX, None, NOW).await.unwrap());
        }
    }

    async fn a_quarantine_reaches_other_tabs_and_outlasts_a_reopening(store) {
        let (tab, other) = (open_filled(store).await, Tab::open(store).await);
        let before = tab.compute_ranking();
        tab.0.quarantine(select_site(SITES[0]).unwrap(), NOW).await.unwrap();
        other.0.refresh(NOW).await;
        assert_ne!(tab.compute_ranking(), before);
        for reader in [&other, &Tab::open(store).await] {
            assert_eq!(reader.compute_ranking(), tab.compute_ranking());
            assert!(!reader.export().await.contains(SITES[0]));
        }
        other.0.release_quarantine(NOW).await.unwrap();
        assert_eq!(Tab::open(store).await.compute_ranking(), before);
    }

    async fn journal_keys_are_never_used_twice(store) {
        let first = store.append(b"a").await.unwrap();
        let tx = store.begin(Access::ReadWrite).await.unwrap();
        tx.delete(ObjectStore::Journal, 0, u32::MAX).unwrap();
        assert_eq!(tx.put(ObjectStore::Journal, None, b"b").await.unwrap(), first + 1);
        assert_eq!(tx.get_range(ObjectStore::Journal, 0, u32::MAX).await.unwrap(), [b"b"]);
        tx.commit().await.unwrap();
    }

    async fn alternating_tabs_agree_with_each_other_and_a_new_one(store) {
        let (events, tabs) = (SeededRng(2).events(240, ""), [Tab::open(store).await, Tab::open(store).await]);
        for (turn, some) in events.chunks(8).enumerate() {
            tabs[turn % 2].learn(some).await;
        }
        tabs[0].0.refresh(NOW).await;
        for tab in [&tabs[0], &tabs[1], &Tab::open(store).await] {
            assert_eq!((tab.events(), tab.get_problem(), tab.compute_ranking()), (240, None, compute_ranking(&train_profile(&events))));
        }
    }

    async fn the_journal_moves_into_pages_however_often_it_is_rewritten(store) {
        let mut events = SeededRng(3).events(300, "");
        events.sort_by_key(|event| event.time);
        for (day, some) in events.chunks(20).enumerate() {
            let tab = Tab::open(store).await;
            tab.learn(some).await;
            let change = SettingsChange { personalise: Some(day % 2 == 1), ..SettingsChange::default() };
            tab.0.configure(change, NOW).await.unwrap();
        }
        assert!(!store.begin(Access::ReadOnly).await.unwrap().get_keys(ObjectStore::Pages, 0).await.unwrap().is_empty());
    }

    async fn forgetting_leaves_no_trace_in_the_store(store) {
        let tab = open_filled(store).await;
        assert!(store_contains(store, SITES[0]).await);
        tab.forget(select_site(SITES[0])).await;
        assert!(!store_contains(store, SITES[0]).await && store_contains(store, SITES[1]).await);
    }

    async fn a_late_dwell_does_not_undo_another_tabs_forget_or_wipe(store) {
        for what in [None, select_site("private.example")] {
            let stale = Tab::open(store).await;
            stale.learn(&[keyed_visit(1000)]).await;
            Tab::open(store).await.forget(what).await;
            for dwell_ms in [5000, 9000] {
                stale.learn(&[keyed_visit(dwell_ms)]).await;
                assert!(stale.events() == 0 && !store_contains(store, "private").await);
            }
        }
    }

    async fn a_list_sent_again_does_not_bring_back_a_forgotten_row(store) {
        let (stale, items) = (Tab::open(store).await, vec![keyed_visit(0).items.remove(0), SeededRng(4).item()]);
        let list = |clicked| Event { key: "list".into(), ..Event::list(items.clone(), clicked, START) };
        stale.learn(&[list(vec![])]).await;
        Tab::open(store).await.forget(select_site("private.example")).await;
        stale.learn(&[list(vec![1])]).await;
        assert!(stale.export().await.contains("row=1\topened=yes") && !store_contains(store, "private").await);
    }

    async fn a_tab_that_has_not_heard_of_a_pause_stores_nothing(store) {
        let stale = [Tab::open(store).await, Tab::open(store).await];
        let pause = SettingsChange { paused: Some(true), ..SettingsChange::default() };
        Tab::open(store).await.0.configure(pause, NOW).await.unwrap();
        for (tab, count) in stale.iter().zip([1, 200]) {
            tab.learn(&SeededRng(5).events(count, "")).await;
            assert!(tab.events() == 0 && !store_contains(store, "example").await);
        }
    }

    async fn a_corrupted_manifest_or_snapshot_costs_nothing_and_is_reported_once(store) {
        let before = open_filled(store).await.compute_ranking();
        for index in 1..4 {
            corrupt_value(store, ObjectStore::State, index).await;
            let tab = Tab::open(store).await;
            assert_eq!((tab.get_problem(), tab.compute_ranking()), (Some("damaged-data"), before.clone()));
            assert_eq!(Tab::open(store).await.get_problem(), None);
        }
    }

    async fn a_corrupted_record_costs_one_event(store) {
        open_filled(store).await;
        for (part, left) in [(ObjectStore::Journal, 399), (ObjectStore::Pages, 398)] {
            corrupt_value(store, part, 0).await;
            let tab = Tab::open(store).await;
            tab.export().await;
            assert_eq!((tab.get_problem(), tab.events()), (Some("damaged-data"), left));
        }
    }
}
