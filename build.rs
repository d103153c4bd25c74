//! Writes the character table that `src/analysis/text/chars.rs` reads, the suffix rules for `src/url/domain.rs`, and a
//! hash of the source that versions snapshots.
//!
//! The Unicode crates' own tables would double the download. This keeps only what folding needs, as runs of
//! characters that share a class and a step to their folded form: 0 for none, else twice the distance from the last
//! folded form plus one.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    hash::{DefaultHasher, Hasher},
    path::Path,
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_script::{Script, UnicodeScript};

include!("src/analysis/text/class.rs");

/// Accents, vowel points, joiners and variation selectors: spellings with and without them are one word.
fn is_ignored(c: char) -> bool {
    matches!(c as u32, 0xAD | 0x300..=0x36F | 0x640 | 0x64B..=0x65F | 0x670 | 0x200C | 0x200D | 0x2060 | 0xFE00..=0xFE0F)
        || (is_combining_mark(c) && c.script() == Script::Hebrew)
}

fn fold_char(c: char) -> String {
    let mut folded = String::new();
    for c in c.nfkd().flat_map(char::to_lowercase).nfkd().filter(|&c| !is_ignored(c)) {
        // Letters that Unicode does not decompose, though people type them without the stroke.
        match c {
            'ß' => folded += "ss",
            'æ' => folded += "ae",
            'œ' => folded += "oe",
            'ς' => folded += "σ",
            'ø' => folded += "o",
            'ł' => folded += "l",
            'đ' | 'ð' => folded += "d",
            'ħ' => folded += "h",
            'ı' => folded += "i",
            _ => folded.push(c),
        }
    }
    folded
}

fn classify_char(c: char) -> CharClass {
    use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    match c.script() {
        _ if is_combining_mark(c) => CharClass::Mark,
        _ if !c.is_alphanumeric() => CharClass::Separator,
        Han => CharClass::Han,
        Hiragana | Katakana | Khmer | Lao | Myanmar | Thai => CharClass::Unspaced,
        _ if c == 'ー' => CharClass::Unspaced,
        _ => CharClass::Letter,
    }
}

/// A character's class, and the offset to its folded form or its length in the expansions.
fn describe_char(code: u32, expansions: &mut String) -> (CharClass, i32) {
    match (code, char::from_u32(code)) {
        // Hangul syllables stay composed.
        (0xAC00..=0xD7A3, _) => (CharClass::Letter, 0),
        // Enclosed and squared signs, and Arabic calligraphic ligatures: many entries that text hardly holds.
        (0x3200..=0x33FF | 0xFC00..=0xFDFF | 0x1EE00..=0x1FFFF, _) | (_, None) => (CharClass::Separator, 0),
        // Historic scripts are letters, with no folding.
        (0x10000..=0x1D3FF, _) => (CharClass::Letter, 0),
        (_, Some(c)) => match fold_char(c).chars().collect::<Vec<_>>()[..] {
            [] => (CharClass::Ignored, 0),
            [one] if matches!(one, '+' | '#') || classify_char(one) != CharClass::Separator => {
                (classify_char(one), one as i32 - code as i32)
            }
            ref many if many.len() > 1 && c.is_alphabetic() => {
                expansions.extend(many);
                (CharClass::Expands, many.iter().map(|c| c.len_utf8() as i32).sum())
            }
            _ => (CharClass::Separator, 0),
        },
    }
}

/// The rules of both suffix lists, in the format of `RULES` in `src/url/domain.rs`.
fn group_suffix_rules() -> String {
    let lists = [include_str!("src/url/public-suffixes.txt"), include_str!("src/url/shared-hosts.txt")];
    let rules = lists.iter().flat_map(|list| list.lines()).filter(|line| !line.starts_with("//"));
    let mut rules_by_tld = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (labels, tld) in rules.filter_map(|rule| rule.rsplit_once('.')) {
        rules_by_tld.entry(tld).or_default().insert(labels);
    }
    rules_by_tld.into_iter().map(|(tld, rules)| format!("{tld} {}\n", Vec::from_iter(rules).join(" "))).collect()
}

fn write_output(file_name: &str, contents: String) {
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join(file_name), contents).unwrap();
}

fn main() {
    write_output("suffix_rules.txt", group_suffix_rules());
    let mut expansions = String::new();
    let chars: Vec<_> = (0..TABLE_END).map(|code| describe_char(code, &mut expansions)).collect();
    // A folded form is written as its distance from the last one, which is mostly 0 or 1 and so compresses well.
    let mut previous_folded = 0;
    let steps: Vec<(CharClass, i32)> = (chars.iter().zip(0..))
        .map(|(&(class, offset), code)| match (class, offset) {
            (CharClass::Expands, length) => (class, length),
            (_, 0) => (class, 0),
            _ => (class, 2 * (code + offset - std::mem::replace(&mut previous_folded, code + offset)) + 1),
        })
        .collect();
    let runs: Vec<_> = steps.chunk_by(|a, b| a == b).collect();
    let column = |select: fn(&[(CharClass, i32)]) -> i32| runs.iter().map(|run| select(run)).collect::<Vec<_>>();
    let columns = [column(|run| run.len() as i32), column(|run| run[0].0 as i32), column(|run| run[0].1)];
    let table = postcard::to_vec(&columns.each_ref().map(Vec::as_slice)).unwrap();
    let source = format!("static RUNS: &[u8] = &{table:?}; static EXPANSIONS: &str = {expansions:?};");
    write_output("chars.rs", source);
    let mut hasher = DefaultHasher::new();
    hash_directory(Path::new("src"), &mut hasher);
    hasher.write(include_bytes!("build.rs"));
    write_output("source_hash.rs", hasher.finish().to_string());
    println!("cargo::rerun-if-changed=src");
}

fn hash_directory(directory: &Path, hasher: &mut DefaultHasher) {
    let mut paths: Vec<_> = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() { hash_directory(&path, hasher) } else { hasher.write(&fs::read(path).unwrap()) }
    }
}
