//! Registrable domains, by the Public Suffix List (<https://publicsuffix.org/list/>).

use memchr::{memchr_iter, memrchr_iter};
use publicsuffix::{List, Psl};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

/// One line for each top-level domain: its name, then its rules without that name, separated by spaces. `build.rs`
/// writes it from the two lists in this directory.
const RULES: &str = include_str!(concat!(env!("OUT_DIR"), "/suffix_rules.txt"));

/// The rules of each top-level domain. They are parsed on first use, so the first `rank` does not wait for all 9,000.
static RULES_BY_TLD: LazyLock<FxHashMap<&str, (&str, OnceLock<List>)>> = LazyLock::new(|| {
    let line_ends = memchr_iter(b'\n', RULES.as_bytes());
    let lines = line_ends.scan(0, |start, end| Some(&RULES[std::mem::replace(start, end + 1)..end]));
    lines.filter_map(|line| line.split_once(' ')).map(|(tld, rules)| (tld, (rules, OnceLock::new()))).collect()
});

fn parse_rules(tld: &str, rules: &str) -> List {
    let lines = rules.replace(' ', &format!(".{tld}\n"));
    format!("// BEGIN ICANN DOMAINS\n{lines}.{tld}").parse().expect("the bundled suffix list is valid")
}

/// The public suffix of `host` plus one label, or all of `host` if it has no more. `host` is in lower case and Punycode.
pub fn find_registrable_domain(host: &str) -> &str {
    let mut dots = memrchr_iter(b'.', host.as_bytes());
    let (Some(last_dot), Some(previous_dot)) = (dots.next(), dots.next()) else { return host };
    let tld = &host[last_dot + 1..];
    match RULES_BY_TLD.get(tld) {
        Some((rules, list)) => {
            let domain = list.get_or_init(|| parse_rules(tld, rules)).domain(host.as_bytes());
            domain.map_or(host, |domain| &host[host.len() - domain.as_bytes().len()..])
        }
        // An IPv4 address.
        None if tld.starts_with(|c: char| c.is_ascii_digit()) => host,
        None => &host[previous_dot + 1..],
    }
}
