//! A quick, seeded run of corrupted input through the readers. `PENCHANT_FUZZ=100` makes it 100 times as long.

mod common;

use common::{
    START, SeededRng, compute_ranking, list_seeds, mutate,
    tab::{NOW, Tab, block_on, create_memory_store},
    train_profile,
};
use penchant::{
    Action, Event, Item, Profile, Rule, Selection, SettingsChange, Target,
    internal::{Access, FORMAT, ObjectStore, Shared, Store},
};
use xxhash_rust::xxh64::xxh64;

const ODD_VALUES: [&str; 12] =
    ["", "0", "-1", "2047", "19999", "4294967295", "9007199254740991", "-8640000000000000", "%", "%FF%00", "\t", "\n"];

fn sample_export() -> String {
    let mut profile = train_profile(&SeededRng(1).events(12, ""));
    profile.set_rules(vec![Rule { kind: Target::Path, value: "a.example/b".into(), action: Action::Pin }]).unwrap();
    profile.add_interest("canoes").unwrap();
    profile.forget(Selection { term: Some("rye".into()), ..Selection::default() }).unwrap();
    for sites in [vec!["x.example".into(), "y.example".into()], vec!["x.example".into()]] {
        profile.configure(SettingsChange { excluded_sites: Some(sites), personalise: None, paused: None }).unwrap();
    }
    profile.export()
}

fn with_repaired_checksum(export: &str) -> String {
    let lines = export.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with("end\t"));
    let sum = lines.clone().fold(0, |sum, line| xxh64(line.as_bytes(), sum) >> 11);
    format!("{}\nend\tchecksum={sum}\n", lines.collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_corrupted_export_is_refused_whole() {
    let (export, mut profile) = (sample_export(), Profile::default());
    for seed in list_seeds(1000) {
        let mut bytes = export.clone().into_bytes();
        mutate(&mut bytes, &mut SeededRng(seed));
        let text = String::from_utf8_lossy(&bytes);
        if text.split_ascii_whitespace().ne(export.split_ascii_whitespace()) {
            assert!(profile.import(&text).is_err() && profile.events() == 0, "seed {seed}");
        }
    }
}

#[test]
fn an_edited_export_is_refused_or_leaves_a_working_profile() {
    let (export, mut accepted) = (sample_export(), 0);
    for seed in list_seeds(1000) {
        let (mut rng, mut fields) = (SeededRng(seed), export.split('\t').map(String::from).collect::<Vec<_>>());
        for _ in 0..=rng.below(3) {
            let (index, other) = (rng.below(fields.len()), rng.below(fields.len()));
            fields[index] = match rng.below(4) {
                0 => fields[other].clone(),
                _ => format!("{}={}", fields[index].split('=').next().unwrap(), ODD_VALUES[rng.below(12)]),
            };
        }
        let mut profile = Profile::default();
        accepted += u32::from(profile.import(&with_repaired_checksum(&fields.join("\t"))).is_ok());
        assert!(compute_ranking(&profile).iter().all(|&(_, bits)| f32::from_bits(bits).is_finite()), "seed {seed}");
        profile.summary();
        Profile::default().import(&profile.export()).unwrap();
    }
    assert!(accepted > 100, "the edits reach past the checksum");
}

#[test]
fn an_import_is_redacted_and_omits_excluded_sites() {
    let visit = |url| Event::visit(Item { id: String::from(url), ..Item::page("", "TITLE") }, START);
    let export = train_profile(&[visit("https://a.example/ID"), visit("https://b.example/")]).export();
    let edited = export.replace("ID", "?t=hunter2").replace("TITLE", "a.example/#hunter2\turl=//me:hunter2@a.example");
    let mut profile = Profile::default();
    profile.configure(SettingsChange { excluded_sites: Some(vec!["b.example".into()]), ..Default::default() }).unwrap();
    assert_eq!(profile.import(&with_repaired_checksum(&edited)).unwrap().added, 1);
    assert!(!profile.export().contains("hunter2"));
}

/// Damages one value of a copy of `intact`.
async fn copy_with_corruption(intact: &Shared<dyn Store>, rng: &mut SeededRng, repair: bool) -> Shared<dyn Store> {
    let (store, mut values) = (create_memory_store(), Vec::new());
    let (from, to) = (intact.begin(Access::ReadOnly).await.unwrap(), store.begin(Access::ReadWrite).await.unwrap());
    for part in [ObjectStore::Journal, ObjectStore::Pages, ObjectStore::State] {
        for key in from.get_keys(part, 0).await.unwrap() {
            values.push((part, key, from.get_value(part, key).await.unwrap()));
        }
    }
    // The snapshot comes last, and has the most to get wrong.
    let target = rng.below(2 * values.len()).min(values.len() - 1);
    let (part, _, value) = &mut values[target];
    mutate(value, rng);
    if repair {
        repair_checksums(*part, value);
    }
    for (part, key, value) in values {
        to.put(part, (!matches!(part, ObjectStore::Journal)).then_some(key), &value).await.unwrap();
    }
    store
}

fn repair_checksums(part: ObjectStore, value: &mut [u8]) {
    if let (ObjectStore::State, Some((sum, body))) = (part, value.split_first_chunk_mut()) {
        return *sum = xxh64(body, FORMAT).to_le_bytes();
    }
    let mut rest = value.get_mut(usize::from(matches!(part, ObjectStore::Journal))..).unwrap_or_default();
    while let Some((header, after)) = rest.split_first_chunk_mut::<12>() {
        let length = u32::from_le_bytes(header[4..8].try_into().unwrap()) as usize;
        let Some((body, after)) = after.split_at_mut_checked(length) else { return };
        header[8..].copy_from_slice(&xxh64(body, FORMAT - 1).to_le_bytes()[..4]);
        rest = after;
    }
}

#[test]
fn a_corrupted_store_opens_and_works() {
    block_on(async {
        let (intact, events) = (create_memory_store(), SeededRng(2).events(130, ""));
        let tab = Tab::open(&intact).await;
        tab.learn(&events).await;
        tab.0.add_interest("canoes", NOW).await.unwrap();
        tab.forget(Some(Selection { until: Some(START + 1), ..Selection::default() })).await;
        for seed in list_seeds(600) {
            println!("seed {seed}");
            let repair = seed % 4 != 0;
            let tab = Tab::open(&copy_with_corruption(&intact, &mut SeededRng(seed), repair).await).await;
            tab.learn(&[Event::visit(SeededRng(seed).item(), NOW)]).await;
            assert_eq!(tab.compute_ranking().len(), 48);
            tab.0.summary(NOW).await;
            // Whatever the store still holds must survive a backup.
            let (export, mut restored) = (tab.export().await, Profile::default());
            let report = restored.import(&export).unwrap();
            let history = tab.0.history(Selection::default(), usize::MAX, None, NOW).await.unwrap();
            assert_eq!((report.added + report.already_erased) as usize, history.len());
        }
    })
}
