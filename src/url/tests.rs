use super::*;
use proptest::prelude::*;

#[test]
fn finds_the_registrable_domain() {
    for (url, expected) in [
        ("https://WWW.Example.com:8080/a", "example.com"),
        ("docs.example.com", "example.com"),
        ("//user:pw@a.b.example.com./", "example.com"),
        ("https://a.b.unlisted/", "b.unlisted"),
        ("http://news.bbc.co.uk", "bbc.co.uk"),
        ("https://www.gov.uk", "www.gov.uk"),
        ("a.b.pages.dev", "b.pages.dev"),
        ("alice.substack.com", "alice.substack.com"),
        ("a.b.c.kobe.jp", "b.c.kobe.jp"),
        ("a.city.kobe.jp", "city.kobe.jp"),
        ("a.b.公司.cn", "b.xn--55qx5d.cn"),
        ("s3.amazonaws.com", "s3.amazonaws.com"),
        ("http://192.168.1.20/", "192.168.1.20"),
        ("http://[::1]:81/", "[::1]"),
        ("/docs/intro", ""),
        ("intro.html", ""),
    ] {
        assert_eq!(ParsedUrl::new(url).registrable_domain(), expected, "{url}");
    }
}

#[test]
fn every_listed_suffix_separates_its_registrants() {
    for rule in include_str!("public-suffixes.txt").lines().filter(|line| !line.starts_with(['/', '!'])) {
        let domain = format!("registrant.{}", rule.replace('*', "any"));
        assert_eq!(domain::find_registrable_domain(&format!("sub.{domain}")), domain);
    }
}

#[test]
fn normalizes_as_the_standard_does() {
    for (input, expected) in [
        (r"https://a.example\@b.example/", "https://a.example/@b.example/"),
        ("HTTPS://ＥＸＡＭＰＬＥ。com:443/x/../y", "https://example.com/y"),
        ("https://Straße.de/?q=café", "https://xn--strae-oqa.de/?q=caf%C3%A9"),
        ("http://0x7f.1/a/%2e%2E/b", "http://127.0.0.1/b"),
        ("https:a.example/\tb", "https://a.example/b"),
        ("München.de/a", "xn--mnchen-3ya.de/a"),
        (r"\\A.example\b", "//a.example/b"),
        ("/x/../y", "/y"),
        ("/.//a.example", "/.//a.example"),
        ("../x/./y", "../x/y"),
        ("?q=é", "?q=%C3%A9"),
        ("app://Host/a", "app://host/a"),
    ] {
        assert_eq!(ParsedUrl::new(input).as_str(), expected);
    }
    assert_eq!(ParsedUrl::new(r"https://a b\@c.example/").host(), "a b");
}

const SCHEME: &str = r"https://|https://|https://|http://|HTTP://|https:|https:/|https:\\\\|ftp://";
const HOST: &str =
    r"(u:p@)?(([a-z]{1,5}|[a-z]{1,5}|www|xn--caf-dma|É|Ａ|%41|1|0x1|_)\.){1,3}(com|com|org|1|010|0xf)\.?";
const PORT: &str = "|||:|:80|:443|:0080|:8080|:65535";
const REST: &str = r#"(/|/|[a-z]{1,4}|[a-z]{1,4}|[a-z]{1,4}|/\.|/\.\.|%2e|%41|é|[ -~]|[?#\\\t]){0,8}"#;

fn decode_path(path: &str) -> Vec<u8> {
    percent_decode_str(path.trim_prefix("/")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn absolute_urls_match_the_url_crate(scheme in SCHEME, host in HOST, port in PORT, rest in REST) {
        let input = format!("{scheme}{host}{port}{rest}");
        let actual = ParsedUrl::new(&input);
        if let Ok(expected) = url::Url::parse(&input) {
            prop_assert_eq!(actual.full_host(), expected.host_str().unwrap().trim_end_matches('.'));
            prop_assert_eq!(actual.port(), expected.port().map_or_default(|port| format!(":{port}")));
            prop_assert_eq!(decode_path(actual.full_path()), decode_path(expected.path()));
            prop_assert_eq!(actual.query(), &expected[url::Position::AfterPath..url::Position::AfterQuery]);
            prop_assert_eq!(actual.fragment(), &expected[url::Position::AfterQuery..]);
        }
    }

    #[test]
    fn absolute_paths_match_the_url_crate(rest in REST) {
        let input = format!("/a{rest}");
        let (actual, expected) = (ParsedUrl::new(&input), url::Url::parse(&format!("https://a.example{input}")).unwrap());
        prop_assert_eq!(actual.host(), "");
        prop_assert_eq!(decode_path(&actual.full_path().replacen("/.//", "//", 1)), decode_path(expected.path()));
        prop_assert_eq!(actual.query(), &expected[url::Position::AfterPath..url::Position::AfterQuery]);
    }

    #[test]
    fn any_input_has_components(input in r"([:/@.?#\\\[\]]|www\.|https://|\PC){0,12}") {
        let url = ParsedUrl::new(&input);
        let parts = [url.scheme(), url.full_host(), url.port(), url.full_path(), url.query(), url.fragment()];
        prop_assert!(parts.concat().len() <= url.as_str().len() && url.full_host().ends_with(url.registrable_domain()));
    }
}
