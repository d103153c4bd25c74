//! What a site, a URL or a term covers. Forgetting, rules, exclusions and history must all agree on it.

use penchant::{Action, Event, Item, Kind, Profile, RankOptions, Rule, Selection, SettingsChange, Target};

fn build_profile(item: &Item) -> Profile {
    let mut profile = Profile::default();
    profile.learn([Event::visit(item.clone(), 0)]).unwrap();
    profile
}

fn is_forgotten(item: &Item, selection: Selection) -> bool {
    let mut profile = build_profile(item);
    let listed = profile.history(selection.clone(), 10, None).unwrap().len() as u64;
    let counted = profile.count_forget(selection.clone()).unwrap();
    assert_eq!([listed, counted], [profile.forget(selection).unwrap(); 2], "{item:?}");
    profile.events() == 0
}

fn is_blocked(item: &Item, kind: Target, value: &str) -> bool {
    let mut profile = Profile::default();
    profile.set_rules(vec![Rule { kind, value: value.into(), action: Action::Block }]).unwrap();
    let mut copy = Profile::default();
    copy.import(&profile.export()).unwrap();
    assert_eq!(copy.rules(), profile.rules(), "a stored rule reads back as it is");
    let blocked = profile.rank(std::slice::from_ref(item), &RankOptions::at(0)).unwrap()[0].blocked;
    profile.remove_rules(profile.rules()).unwrap();
    assert!(profile.rules().is_empty());
    blocked
}

fn term_covers(term: &str, text: &str) -> bool {
    let item = if text.starts_with("https:") { Item::page(text, "") } else { Item::page("", text) };
    let forgotten = is_forgotten(&item, Selection { term: Some(term.into()), ..Selection::default() });
    assert_eq!(is_blocked(&item, Target::Word, term), forgotten, "a rule for {term} on {text}");
    // History search also matches prefixes and typos, and has no symbols.
    if forgotten && term.chars().all(char::is_alphabetic) {
        assert_eq!(build_profile(&item).recall(term, 1, 0).len(), 1, "a search for {term} on {text}");
    }
    forgotten
}

fn site_covers(site: &str, item: &Item) -> bool {
    let forgotten = is_forgotten(item, Selection { site: Some(site.into()), ..Selection::default() });
    let mut profile = Profile::default();
    profile.configure(SettingsChange { excluded_sites: Some(vec![site.into()]), ..Default::default() }).unwrap();
    profile.learn([Event::visit(item.clone(), 0)]).unwrap();
    assert_eq!([profile.events() == 0, is_blocked(item, Target::Site, site)], [forgotten; 2], "{site} on {item:?}");
    forgotten
}

fn url_covers(url: &str, item: &Item) -> bool {
    is_forgotten(item, Selection { urls: Some(vec![url.into()]), ..Selection::default() })
}

fn item_at(url: &str) -> Item {
    Item::page(url, "Page")
}

fn item_with_id(id: &str) -> Item {
    Item { id: id.into(), ..Item::default() }
}

/// A term, texts that contain it, and texts that do not.
const TERMS: &[(&str, &[&str], &[&str])] = &[
    (
        "apple",
        &["Apples", "APPLE's pie", "https://apple.example/", "https://a.example/an-apple"],
        &["Applet", "Pineapple"],
    ),
    ("allergy", &["Allergies"], &["Allergen"]),
    ("virus", &["Viruses"], &["Viru"]),
    ("plan", &["Plans"], &["Planes", "Plant"]),
    ("cáncer", &["Los cánceres", "https://a.example/breast%20cancer%20care.pdf"], &["Cancel"]),
    ("Allergie", &["Allergien"], &[]),
    ("cat", &["Cats"], &["International catch"]),
    ("news", &["The News"], &["New bike", "https://a.news/"]),
    ("new", &["New bike"], &["The News"]),
    ("AIDS", &["Living with AIDS"], &["First aid"]),
    ("Mars", &["Mars rover"], &["Mar 3", "Marshall"]),
    (
        "AI",
        &["AI, again", "Two AIs", "AI는", "https://a.example/ai/"],
        &["https://twigg.ai", "Air", "See twigg.ai today"],
    ),
    (
        ".NET",
        &["What's new in .NET 9", "ASP.NET/C# tips", "Why .net?"],
        &["Fishing net", "Go fishing. Net gains", "https://a.net/", "https://a.net.au/", "Mirror at sourceforge.net"],
    ),
    ("example.net", &["https://example.net/a", "Example.NET"], &["https://example.com/"]),
    ("C", &["Plain C."], &["C++", "C#"]),
    ("c++", &["C++20 and C++"], &["C", "C#"]),
    ("covid-19", &["COVID 19", "https://a.example/covid-19-tests"], &["Covid at 19"]),
    ("\"rye\"?", &["Rye"], &[]),
    ("🔴", &["🔴 Live", "Live🔴"], &["🔵 Live", "Live"]),
    ("❤", &["I ❤️ it"], &["I 💔 it"]),
    ("?", &["Why?"], &["Because", "https://a.example/b?c=d"]),
    ("혈당", &["혈당은", "혈당에서는 낮다", "\u{1112}\u{1167}\u{11AF}\u{1103}\u{1161}\u{11BC}"], &["혈압은", "혈당계"]),
    ("암", &["암은"], &["암호"]),
    ("السكري", &["والسكري", "للسكري", "مرض السُّكري"], &["السكرتير"]),
    ("סוכרת", &["הסוכרת", "ולסוכרת"], &["סוכריה"]),
    ("рак", &["Лечение рака", "С раком"], &["Ракета", "Брак", "Ракия"]),
    ("аллергия", &["Без аллергии", "С аллергией"], &["Аллерген"]),
    ("καρκίνος", &["του καρκίνου"], &["καρκινογόνος"]),
    ("望遠鏡", &["天体望遠鏡の選び方"], &["遠鏡を望む"]),
    ("癌", &["乳癌の検査"], &["乳の検査"]),
    ("boxes", &["A box", "Boxes"], &["Boxer"]),
    ("guitars", &["My guitar"], &["Guitarist"]),
    ("cities", &["City"], &["Citizen"]),
    ("раком", &["Рак"], &["Ракета"]),
    ("والسكري", &["السكري"], &[]),
];

#[test]
fn a_term_covers_its_inflections_and_no_other_word() {
    let mut failures = Vec::new();
    for (term, own, unrelated) in TERMS {
        failures.extend(own.iter().filter(|text| !term_covers(term, text)).map(|text| format!("{term} misses {text}")));
        failures.extend(
            unrelated.iter().filter(|text| term_covers(term, text)).map(|text| format!("{term} matches {text}")),
        );
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_rule_is_a_phrase_and_a_term_to_forget_is_words_in_any_order() {
    let item = Item::page("", "York's new bridge");
    assert!(is_forgotten(&item, Selection { term: Some("new york".into()), ..Selection::default() }));
    assert!(!is_blocked(&item, Target::Word, "new york") && is_blocked(&item, Target::Word, "new bridge"));
}

#[test]
fn a_search_takes_the_starts_of_words_only_when_no_event_holds_them_whole() {
    let mut profile = Profile::default();
    profile
        .learn(
            [("Mars", 1), ("Marshall", 2), ("Why?", 3)].map(|(title, time)| Event::visit(Item::page("", title), time)),
        )
        .unwrap();
    let search_times = |search: &str| -> Vec<i64> {
        let selection = Selection { search: Some(search.into()), ..Selection::default() };
        profile.history(selection, 10, None).unwrap().iter().map(|entry| entry.time).collect()
    };
    assert_eq!(
        [search_times("mars"), search_times("mar"), search_times("?"), search_times("🍞"), search_times(" ")],
        [&[1][..], &[2, 1], &[3], &[], &[3, 2, 1]]
    );
}

#[test]
fn a_site_covers_its_subdomains_and_no_other_host() {
    for (site, own, unrelated) in [
        (
            "www.gov.uk",
            &["https://www.gov.uk/tax", "gov.uk"][..],
            &["https://tfl.gov.uk/", "https://www.metoffice.gov.uk/"][..],
        ),
        ("https://WWW.tumblr.com/", &["https://www.tumblr.com/a"], &["https://alice.tumblr.com/"]),
        (
            "example.com",
            &["https://www.example.com", "//a.b.example.com:8080/"],
            &["https://badexample.com/", "/example.com"],
        ),
        (
            "obsidian.md",
            &["obsidian.md", "Help.Obsidian.md/a", "https://obsidian.md"],
            &["notes/obsidian.md", "readme.md"],
        ),
        ("münchen.de", &["https://xn--mnchen-3ya.de/"], &["https://munchen.de/"]),
    ] {
        assert!(own.iter().all(|url| site_covers(site, &item_at(url))), "{site}");
        assert!(!unrelated.iter().any(|url| site_covers(site, &item_at(url))), "{site}");
    }
    assert!(site_covers("a.example", &item_with_id("https://a.example/1")));
    let with_path = Selection { site: Some("motors.example/cars".into()), ..Selection::default() };
    assert!(Profile::default().forget(with_path).unwrap_err().message.contains("path"));
}

#[test]
fn a_url_covers_its_spellings_and_no_other_page() {
    assert!(url_covers("https://x.example/a", &item_at("/a")) && url_covers("/a", &item_at("https://x.example/a")));
    assert!(url_covers("x.example/a b", &item_at("https://x.example/a%20b#top")));
    assert!(url_covers("https://obsidian.md/", &item_at("obsidian.md")));
    assert!(
        !url_covers("https://x.example/a", &item_at("https://y.example/a"))
            && !url_covers("https://x.example/a", &item_at("/b"))
    );
    assert!(
        !url_covers("https://x.example/42", &item_with_id("42"))
            && !url_covers("https://x.example/Dune", &Item::page("", "Dune"))
    );
    for unrelated in [
        item_at(""),
        item_at("#top"),
        item_at("?utm_source=a"),
        item_with_id("#7"),
        Item::page("", "#1 hit"),
        Item::page("", "?"),
    ] {
        assert!(!url_covers("https://x.example/", &unrelated) && !url_covers("/", &unrelated), "{unrelated:?}");
    }
    assert!(!url_covers("#top", &item_at("https://x.example/")));
}

#[test]
fn ranking_history_search_and_forget_agree_on_which_urls_are_one_page() {
    for (first, second, is_same) in [
        ("/clinic", "https://site.example/clinic", true),
        (r"https://a.example\@b.example/", "https://a.example/@b.example/", true),
        (r"https://a.example\@b.example/", "https://b.example/", false),
        ("http://localhost:3000/a", "http://localhost:8080/a", false),
        ("https://a.example:443/a", "http://a.example/a", true),
        ("https://a.example/x/../y", "https://a.example/y", true),
        ("https://a.example/?q=café", "https://a.example/?q=caf%C3%A9", true),
        ("https://ａ.ｅｘａｍｐｌｅ/a", "https://a.example/a", true),
        ("https://a.example/post?ref=rss", "https://a.example/post", true),
        ("https://a.example/post?pk_campaign=feed&pk_kwd=x", "https://a.example/post", true),
        ("https://a.example/file?ref=main", "https://a.example/file?ref=dev", false),
        ("https://a.example/docs/index.html", "https://a.example/docs/", true),
        ("https://a.example/docs.html", "https://www.a.example/docs", true),
        ("https://a.example/é/?utm_source=x&b=1&a=2", "a.example/%C3%A9?a=2&b=1", true),
        ("https://a.example/watch?v=a", "https://a.example/watch?v=b", false),
        ("https://a.example/#/inbox", "https://a.example/#/sent", false),
    ] {
        for (stored, given) in [(first, second), (second, first)].map(|(a, b)| (item_at(a), item_at(b))) {
            let mut profile = build_profile(&stored);
            profile.learn([Event { kind: Kind::Like, ..Event::visit(stored.clone(), 1) }]).unwrap();
            let is_liked = profile.decisions(std::slice::from_ref(&given))[0].verdict.is_some();
            profile.learn([Event::visit(given.clone(), 2)]).unwrap();
            let is_one_hit = profile.recall("", 10, 3).len() == 1;
            assert_eq!([is_liked, is_one_hit, url_covers(&given.url, &stored)], [is_same; 3], "{first} {second}");
        }
    }
}

#[test]
fn a_url_covers_the_page_as_format_2_stored_it() {
    let hash = |text: &str| -> String {
        let digits = format!("{:012x}", xxhash_rust::xxh64::xxh64(text.as_bytes(), 0) & ((1 << 48) - 1));
        digits.chars().rev().collect()
    };
    for (prefix, hashed_part) in
        [("?", "q=café"), ("?", "ref=rss"), ("?", "email=ann@example.org"), ("/", "ann@example.org")]
    {
        let stored = item_at(&format!("https://a.example/p{prefix}~{}", hash(hashed_part)));
        let given = item_at(&format!("https://a.example/p{prefix}{hashed_part}"));
        let mut profile = Profile::default();
        profile.learn([Event { kind: Kind::Like, ..Event::visit(stored.clone(), 0) }]).unwrap();
        assert_eq!(profile.decisions(std::slice::from_ref(&given))[0].verdict, Some(Kind::Like), "{hashed_part}");
        assert!(url_covers(&given.url, &stored), "{hashed_part}");
    }
}

#[test]
fn a_path_rule_covers_what_lies_below_it_or_with_a_query_one_page() {
    let covers = |value, url| is_blocked(&item_at(url), Target::Path, value);
    assert!(
        covers("a.example/docs", "https://www.a.example/docs/x?y=1")
            && !covers("a.example/docs", "https://a.example/docs2")
    );
    assert!(covers("a.example/item?id=1", "https://a.example/item?id=1&utm_source=x"));
    assert!(!covers("a.example/item?id=1", "https://a.example/item?id=2"));
    assert!(covers("a.example/?doc=x", "https://a.example?doc=x") && !covers("a.example/?doc=x", "https://a.example/"));
    assert!(covers("a.example/Pok%C3%A9mon", "https://a.example/Pokémon"));
    assert!(
        covers("http://intranet/docs", "http://intranet/docs/a")
            && covers("https://obsidian.md/help", "https://obsidian.md/help")
    );
}
