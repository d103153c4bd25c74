//! What is redacted before it is stored, and what stays readable.

mod common;

use common::SeededRng;
use penchant::{Action, Event, HistoryRow, Item, Kind, Profile, Rule, Selection, Target};
use std::io::Read;

const MARKER: &str = "[***]";

fn store_item(item: Item) -> HistoryRow {
    let mut profile = Profile::default();
    profile.learn([Event::visit(item, 0)]).unwrap();
    let mut copy = Profile::default();
    copy.import(&profile.export()).unwrap();
    assert_eq!(copy.export(), profile.export(), "redacting twice changes nothing");
    profile.history(Selection::default(), 1, None).unwrap().remove(0).rows.remove(0)
}

fn store_url(url: &str) -> String {
    store_item(Item::page(url, "")).url.unwrap()
}

fn store_title(title: &str) -> String {
    store_item(Item::page("", title)).title.unwrap()
}

/// The share of `urls` whose path is not redacted.
fn measure_clear_share(urls: &[String]) -> f64 {
    let mut profile = Profile::default();
    profile.learn(urls.iter().map(|url| Event::visit(Item::page(url, ""), 0))).unwrap();
    let history = profile.history(Selection::default(), usize::MAX, None).unwrap();
    let is_redacted = |url: &str| {
        url.split('/').any(|segment| segment == MARKER || (segment.starts_with('~') && segment.len() >= 13))
    };
    history.iter().filter(|entry| !is_redacted(entry.rows[0].url.as_ref().unwrap())).count() as f64 / urls.len() as f64
}

#[test]
fn under_one_in_a_hundred_random_tokens_is_stored_in_clear() {
    const BASE64: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
    let mut rng = SeededRng(1);
    for alphabet in [
        &BASE64[..26],
        &BASE64[..36],
        &BASE64[26..36],
        &BASE64[26..62],
        &BASE64[36..62],
        &BASE64[..62],
        BASE64,
        "0123456789abcdef",
    ] {
        for length in [14, 15, 20] {
            let mut token = || -> String {
                (0..length).map(|_| char::from(alphabet.as_bytes()[rng.below(alphabet.len())])).collect()
            };
            let share =
                measure_clear_share(&(0..2000).map(|_| format!("https://a.example/x/{}", token())).collect::<Vec<_>>());
            println!("{share} of {length} from {alphabet}");
            assert!(share < 0.01, "{share} of {length} from {alphabet}");
        }
    }
}

#[test]
fn urls_of_news_stories_stay_readable() {
    let Ok(file) = std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/pages/stories.json.gz")) else {
        return println!("skipped: ../shared/pages is absent");
    };
    let mut json = String::new();
    flate2::read::GzDecoder::new(file).read_to_string(&mut json).unwrap();
    let stories: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    let share =
        measure_clear_share(&stories.iter().map(|story| story["url"].as_str().unwrap().into()).collect::<Vec<_>>());
    println!("{share} in clear");
    assert!(share > 0.95, "{share}");
}

#[test]
fn credentials_codes_and_numbers_in_a_url_are_redacted() {
    for (url, secret) in [
        ("https://me:hunter2@a.com/", "hunter2"),
        ("me:hunter2@a.com/x", "hunter2"),
        ("me:hunter2@a.com", "hunter2"),
        ("//me:hunter2@a.com", "hunter2"),
        ("a.com/x?token=hunter2", "hunter2"),
        ("a.com/x?id=hunter2", "hunter2"),
        ("/x#hunter2", "hunter2"),
        ("docs/page?hunter2", "hunter2"),
        ("reset/k2mfqzxwplrtnbvc", "k2mfqz"),
        ("https://a.com/x;jsessionid=hunter2", "hunter2"),
        ("https://a.com/u/ann%40example.org", "ann"),
        ("https://a.com/d/1BxiMVs0XRA5nF-MdKvBdBZj_gmUUqptl/edit", "1BxiMV"),
        ("https://a.com/550e8400-e29b-41d4-a716-446655440000", "550e8400"),
        ("https://a.com/s/x7Kq2Zp9Rt", "x7Kq"),
        ("https://wa.me/4915123456789", "4915"),
        ("https://t.me/+4915123456", "4915"),
        ("https://a.com/verify/483920", "483920"),
        ("https://a.com/verify-email/step/483920", "483920"),
        ("https://a.com/confirm?id=483920", "483920"),
        ("https://us02web.zoom.us/j/8412345678", "8412"),
        ("https://meet.google.com/abc-defg-hij", "defg"),
        ("https://discord.gg/aB3xYz9", "aB3x"),
        ("https://a.com/invite/xKqPzW", "xKqP"),
    ] {
        let (url, title) = (store_url(url), store_title(&format!("see {url} now")));
        assert!(!url.contains(secret) && !title.contains(secret) && title.ends_with(" now"), "{url} {title}");
    }
}

#[test]
fn stored_form_does_not_depend_on_a_guessable_secret() {
    let emails = ["ann@example.org", "bob@mail.example"];
    let encoded_emails = ["ann%40example.org", "bob%40mail.example"];
    let cards = ["4111111111111111", "5555-5555-5555-4444"];
    let codes = ["123456", "908172"];
    for (template, secrets) in [
        ("https://a.com/u/{}", emails),
        ("https://a.com/u/{}/orders", encoded_emails),
        ("https://a.com/s?q={}&page=2", encoded_emails),
        ("https://a.com/#/users/{}", emails),
        ("https://a.com/a#to={}", emails),
        ("https://a.com/pay/{}", cards),
        ("https://a.com/pay?n={}", cards),
        ("https://a.com/verify/{}", codes),
        ("https://a.com/reset-password?t={}", codes),
        ("https://a.com/a?code={}", codes),
        ("https://a.com/a?userPin={}", codes),
        ("https://a.com/a?next=%2Fverify%2F{}", codes),
        ("https://a.com/#/verify/{}", codes),
        ("https://wa.me/49151{}", codes),
        ("https://t.me/+49151{}", codes),
        ("{}", emails),
    ] {
        let [first, second] = secrets.map(|secret| {
            let text = template.replace("{}", secret);
            let row = store_item(Item { id: text.clone(), ..Item::page(&text, format!("See {text}")) });
            (row.id, row.url, row.title)
        });
        // A bare email address is not a URL: as one, it is a user name and a host.
        assert_eq!((&first.0, &first.2), (&second.0, &second.2));
        assert!(first.1 == second.1 || template == "{}", "{first:?} {second:?}");
    }
}

#[test]
fn items_with_redacted_identities_differ_by_title() {
    let mut profile = Profile::default();
    let contacts = [("ann@example.org", "Ann"), ("bob@example.org", "Bob")];
    let by_id = contacts.map(|(id, name)| Item { id: id.into(), ..Item::page("", name) });
    let by_url = contacts.map(|(id, name)| Item::page(format!("https://a.com/u/{id}"), name));
    profile
        .learn([&by_id[0], &by_url[0]].map(|item| Event { kind: Kind::Like, ..Event::visit(item.clone(), 0) }))
        .unwrap();
    let is_liked = profile.decisions(&[by_id, by_url].concat()).into_iter().map(|decision| decision.verdict.is_some());
    assert_eq!(Vec::from_iter(is_liked), [true, false, true, false]);
}

#[test]
fn secret_in_a_rule_becomes_the_marker_and_matches_only_a_secret() {
    let mut profile = Profile::default();
    let rule = Rule { kind: Target::Word, value: "from ann@example.org".into(), action: Action::Block };
    profile.set_rules(vec![rule]).unwrap();
    assert_eq!(profile.rules()[0].value, "from [***]");
    let decisions =
        profile.decisions(&["Mail from ann@example.org", "Mail from Ann"].map(|title| Item::page("", title)));
    assert!(decisions[0].rule.is_some() && decisions[1].rule.is_none());
}

#[test]
fn public_page_always_has_a_link() {
    for (path, visitor_parameters) in [
        ("content/550e8400-e29b-41d4-a716-446655440000", ""),
        ("product?sku=AB123", "&utm_source=hunter2&session_token=hunter2x9Qz7Lk3Pw8Rt"),
        ("product?code=4711", ""),
        ("view?token=x9Qz7Lk3Pw8RtYu5", ""),
        ("#/guide", ""),
        ("api.html#open", ":~:text=hunter2"),
        ("ann/repo/commit/9fceb02d0ae598e95dc970b74767f19372d61af8", ""),
        ("lists/2024.1-ann@example.org/", ""),
        ("docs/token/erc20?tab=code", ""),
        ("story", ";jsessionid=hunter2?email=hunter2@example.org#access_token=hunter2"),
    ] {
        let url = format!("https://a.example/{path}");
        let item = Item { is_public: true, ..Item::page(format!("{url}{visitor_parameters}"), "Page") };
        let row = store_item(item.clone());
        assert_eq!(row.link.as_ref(), Some(&url));
        assert!(!row.url.unwrap().contains("hunter2"), "{path}");
        // A later visit without the flag is to the same page, which keeps its link.
        let mut profile = Profile::default();
        profile.learn([Event::visit(item.clone(), 0), Event::visit(Item { is_public: false, ..item }, 1)]).unwrap();
        assert_eq!(Vec::from_iter(profile.recall("page", 9, 1).iter().map(|hit| hit.item.link())), [Some(url)]);
    }
}

#[test]
fn hashes_of_an_earlier_release_identify_their_pages_and_are_not_exported() {
    let mut profile = Profile::default();
    profile.import(include_str!("fixtures/format-2/secrets-export.txt")).unwrap();
    let export = profile.export();
    assert!(!export.contains('~'), "{export}");
    profile.import(&export).unwrap();
    for path in [
        "verify/123456",
        "u/ann@example.org",
        "list?email=ann@example.org",
        "view?q=café",
        "post?ref=rss",
        "content/550e8400-e29b-41d4-a716-446655440000",
    ] {
        let selection = Selection { urls: Some(vec![format!("https://a.example/{path}")]), ..Selection::default() };
        assert_eq!(profile.count_forget(selection).unwrap(), 1, "{path}");
    }
    let mut copy = Profile::default();
    copy.import(&export).unwrap();
    assert_eq!(copy.recall("", 10, 0).len(), 8);
}

#[test]
fn words_slugs_and_public_ids_stay() {
    for path in [
        "2024/10-best-sourdough-tips/",
        "API/getElementsByTagName",
        "wiki/Internationalization",
        "wiki/Krankenversicherung",
        "questions/11227809/why-is-it-faster",
        "rtx-4090-vs-rx-7900-xtx",
        "join/our-team",
        "j-brooke/FracturedJson/sqlite_kdbx",
        "web/20240517093000/",
        "news/articles/cgld65x396go",
        "dp/B08N5WRWNW",
    ] {
        assert_eq!(store_url(&format!("https://a.com/{path}")), format!("https://a.com/{path}"));
    }
}

#[test]
fn secrets_in_a_title_become_the_marker() {
    for (before, secret, after) in [
        ("Inbox (3) - ", "ann.lee+news@example.org", " - Mail"),
        ("From <", "ann@example.org", ">."),
        ("请联系", "ann@example.org", "谢谢"),
        ("Token: ", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl", ", valid"),
        ("Card ", "4111 1111 1111 1111", " 2027"),
        ("Card:", "3782-822463-10005", "."),
        ("Card ", "5555555555554444", ""),
        ("Card ", "4111\u{A0}1111\u{A0}1111\u{A0}1111", ""),
        // As storage format 2 stored an email address.
        ("Inbox - ", "~947b03236620", " - Mail"),
        ("Key sk-", "x7Kq2Zp9RtLm4Vb8Nc3Hd6Jf", ""),
        ("详情请看example.com/a", "?token=hunter2", "了解更多"),
        ("详情请看https://example.com/s", "?q=糖尿病", "。谢谢"),
        ("详情请看example.com/reset/", "k2mfqzxwplrtnbvc", "了解更多"),
        ("<a href=\"https://a.com/s", "?token=hunter2", "\">Link</a>"),
        ("a.com/s", "?q=breast cancer&token=abc", ""),
    ] {
        let title = store_title(&[before, secret, after].concat());
        let separator = if secret.starts_with('?') { "?" } else { "" };
        assert_eq!(title, format!("{before}{separator}{MARKER}{after}"));
    }
    for title in [
        "ASP.NET/C# tips",
        "C#/F# or TCP/IP?",
        "Node.js/Deno, and Amazon.com/Prime",
        "Node.jsとは?初心者向け解説",
        "北京/上海",
        "//go:fix inline",
        "<img src=x><b>Bold</b> claims",
        "Why x=1/2 and a/b=c",
        "react@19.0 and logo@2x.png by @ann",
        "2019 2020 2021 2022, ISBN 9780306406157",
        "Donaudampfschifffahrtsgesellschaft",
    ] {
        assert_eq!(store_title(title), title);
    }
}

#[test]
fn page_has_a_link_unless_that_needs_a_secret() {
    for (url, link) in [
        ("https://tube.example/watch?v=dQw4w9WgXcQ&si=hunter2#t", Some("https://tube.example/watch?v=dQw4w9WgXcQ")),
        ("https://news.example/item?id=42", Some("https://news.example/item?id=42")),
        ("a.example/a-long-title?from=hunter2", Some("https://a.example/a-long-title")),
        ("/docs/intro", Some("/docs/intro")),
        ("https://a.example/view?doc=hunter2", None),
        ("https://a.example/verify/483920", None),
    ] {
        let row = store_item(Item::page(url, ""));
        assert_eq!(row.link.as_deref(), link);
        assert!(!row.url.unwrap().contains("hunter2"));
    }
}

#[test]
fn page_is_the_same_whether_its_query_was_stored_hashed_or_in_clear() {
    let mut profile = Profile::default();
    // As format 1 stored watch?v=a.
    let urls = [
        "https://tube.example/watch?~947b03236620",
        "https://tube.example/watch?v=a",
        "https://tube.example/watch?v=b",
    ];
    profile.learn(urls.map(|url| Event::visit(Item::page(url, ""), 0))).unwrap();
    let same_as = |url: &str| profile.count_forget(Selection { urls: Some(vec![url.into()]), ..Selection::default() });
    assert_eq!(urls.map(|url| same_as(url).unwrap()), [2, 2, 1]);
}

#[test]
fn redacted_secret_is_never_shown_as_a_word() {
    let mut profile = Profile::default();
    let page = |n| Item::page(format!("https://a.example/{n}"), "Sourdough by ann@example.org");
    profile.learn((0..9).map(|n| Event::visit(page(n), n))).unwrap();
    let summary = profile.summary();
    let labels: Vec<_> = summary.words.iter().chain(&summary.interests).map(|shown| &shown.label).collect();
    assert!(
        !labels.is_empty() && labels.iter().all(|label| !label.contains(|c: char| c.is_numeric() || c == '*')),
        "{labels:?}"
    );
}
