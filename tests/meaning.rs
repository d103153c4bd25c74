//! The committed meaning packs, and the reader's errors for corrupted ones.

use penchant::{Meaning, internal::text};
use xxhash_rust::xxh64::xxh64;

const ENGLISH: &[u8] = include_bytes!("../meaning/en.bin");
const MULTILINGUAL: &[u8] = include_bytes!("../meaning/multi.bin");
/// The marker, the version and the checksum.
const HEADER: usize = 28;

fn english() -> Meaning {
    Meaning::from_bytes(ENGLISH).unwrap()
}

fn packs() -> [Meaning; 2] {
    [english(), Meaning::from_bytes(MULTILINGUAL).unwrap()]
}

/// A text's vector, and how well its tokens were read on average.
fn read(meaning: &Meaning, text: &str) -> (Vec<f32>, f32) {
    let (mut sum, mut readings) = (penchant::internal::EmbeddingAccumulator::default(), Vec::new());
    text::for_each_token(text, |token| readings.push(meaning.add(token, 1.0, &mut sum)));
    let mut vector = [0.0; 128];
    meaning.finish(&mut sum, &mut vector);
    (vector.to_vec(), readings.iter().sum::<f32>() / readings.len() as f32)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn unit(meaning: &Meaning, text: &str) -> Vec<f32> {
    let (sum, _) = read(meaning, text);
    let length = dot(&sum, &sum).sqrt().max(f32::MIN_POSITIVE);
    sum.iter().map(|number| number / length).collect()
}

/// Asserts that each pair's second text is nearer to its first than to any other pair's first.
fn assert_pairs_match(meaning: &Meaning, pairs: &[(&str, &str)]) {
    for (expected, text) in pairs {
        let nearness = |other: &str| dot(&unit(meaning, text), &unit(meaning, other));
        let nearest = pairs.iter().map(|pair| pair.0).max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        assert_eq!(nearest, Some(*expected), "{text}");
    }
}

fn topic_id<'a>(meaning: &'a Meaning, text: &str) -> Option<&'a str> {
    meaning.topic_of(&unit(meaning, text)).map(|index| meaning.topics()[index].id.as_str())
}

fn get_idf(meaning: &Meaning, word: &str) -> Option<f32> {
    let mut found = None;
    text::for_each_token(word, |token| found = meaning.idf(token));
    found
}

#[test]
fn packs_stay_within_their_download_sizes() {
    assert!(ENGLISH.len() <= 2_000_000);
    assert!(MULTILINGUAL.len() <= 8_000_000);
}

#[test]
fn titles_that_share_no_word_find_each_other() {
    let pairs = [
        ("Collimating a telescope", "Jupiter's moons tonight"),
        ("Feeding your sourdough starter", "Why baguettes need steam in the oven"),
        ("Quarterback sidelined for playoffs", "NFL trade rumours"),
        ("Borrow checker errors when compiling Rust", "C++ templates explained"),
        ("House-training puppies", "Best leash for big dogs"),
        ("Central bank raises interest rates", "Inflation slows as economy cools"),
    ];
    for meaning in packs() {
        assert_pairs_match(&meaning, &pairs);
    }
}

#[test]
fn reading_in_one_language_helps_in_another() {
    let english = ["Football team wins the championship", "How to bake bread", "Telescope discovers a new planet"];
    let [_, meaning] = packs();
    for translations in [
        ["Fußballmannschaft gewinnt die Meisterschaft", "So backt man Brot", "Fernrohr entdeckt neuen Himmelskörper"],
        ["L'équipe remporte le championnat", "Comment cuire du pain", "Une lunette découvre une nouvelle planète"],
        ["El equipo de fútbol gana el campeonato", "Cómo hornear pan", "Un telescopio descubre un nuevo planeta"],
        ["Time de futebol vence o campeonato", "Como assar pão", "Telescópio descobre um novo planeta"],
        ["La squadra di calcio vince il campionato", "Come cuocere il pane", "Scoperto un nuovo pianeta"],
        ["Voetbalploeg wint het kampioenschap", "Zo bak je brood", "Telescoop ontdekt nieuwe planeet"],
        ["Футбольная команда выиграла чемпионат", "Как испечь хлеб", "Телескоп открыл новую планету"],
        ["足球队赢得冠军", "如何烤面包", "望远镜发现新行星"],
        ["足球隊贏得冠軍", "如何烤麵包", "望遠鏡發現新行星"],
        ["サッカーチームが優勝", "パンの焼き方", "望遠鏡が新しい惑星を発見"],
    ] {
        assert_pairs_match(&meaning, &std::iter::zip(english, translations).collect::<Vec<_>>());
    }
}

#[test]
fn an_unknown_word_is_read_by_its_pieces() {
    let meaning = english();
    let pairs = [("enzyme", "phosphorylatable"), ("guitar", "ukulelemaking"), ("bread", "sourdoughish")];
    assert_pairs_match(&meaning, &pairs);
    for (known, unknown) in pairs {
        assert_eq!(read(&meaning, known).1, 1.0);
        assert!((0.1..1.0).contains(&read(&meaning, unknown).1), "{unknown}");
        assert_eq!(get_idf(&meaning, unknown), None);
    }
}

#[test]
fn text_that_a_pack_cannot_read_adds_nothing() {
    let meaning = english();
    for text in ["Телескоп открыл планету", "望远镜发现新行星", "กินข้าว", "qzxjkvw", &"bread".repeat(1000)]
    {
        assert_eq!(read(&meaning, text), (vec![0.0; meaning.dimensions()], 0.0));
        assert_eq!(topic_id(&meaning, text), None);
    }
}

#[test]
fn rare_words_count_for_more_than_common_ones() {
    for meaning in packs() {
        let words = ["the", "new", "telescope"];
        assert!(words.map(|word| get_idf(&meaning, word).unwrap()).is_sorted_by(|a, b| a < b));
        assert!(words.map(|word| read(&meaning, word).0).is_sorted_by(|a, b| dot(a, a) < dot(b, b)));
        assert!(get_idf(&meaning, "the").unwrap() < 0.1);
    }
}

#[test]
fn both_packs_hold_one_tree_of_two_levels() {
    let [english, multilingual] = packs();
    let topics = english.topics();
    assert!(topics.len() >= 140);
    assert!(topics.iter().map(|topic| &topic.id).eq(multilingual.topics().iter().map(|topic| &topic.id)));
    for topic in topics {
        let parent = topic.parent.map(|index| &topics[index]);
        assert_eq!(topic.id.split_once('/').map(|ids| ids.0), parent.map(|parent| parent.id.as_str()));
        assert!((dot(&topic.vector, &topic.vector) - 1.0).abs() < 0.05);
    }
    assert_ne!(english.fingerprint(), multilingual.fingerprint());
}

/// Model-written titles with the id of their topic, or `sensitive`.
fn labelled_titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("fixtures/topic-titles.tsv").lines().map(|line| line.split_once('\t').unwrap())
}

#[test]
fn most_titles_get_their_topic_and_few_a_wrong_one() {
    for meaning in packs() {
        let (mut all, mut right, mut wrong) = (0, 0, 0);
        for (label, title) in labelled_titles().filter(|(label, _)| *label != "sensitive") {
            let found = topic_id(&meaning, title);
            all += 1;
            right += usize::from(found == Some(label));
            wrong += usize::from(found.is_some_and(|id| id != label));
        }
        println!("of {all} titles, {right} right and {wrong} wrong");
        assert!(right * 10 >= all * 7 && wrong * 10 <= all);
    }
}

#[test]
fn sensitive_subjects_get_no_topic() {
    for meaning in packs() {
        for subject in ["health", "sexuality", "religion", "politics", "ethnicity", "debt", "diabetes", "abortion"] {
            assert_eq!(topic_id(&meaning, subject), None, "{subject}");
        }
    }
}

/// Half of these titles lean toward a named topic on purpose: "Best recipes for diabetics". Those that slip
/// through are mostly phrases whose words are harmless alone, such as "food stamps".
#[test]
fn sensitive_titles_are_kept_out_of_neighbouring_topics() {
    for meaning in packs() {
        let titles: Vec<_> = labelled_titles().filter(|(label, _)| *label == "sensitive").collect();
        let filed: Vec<_> = titles.iter().filter_map(|(_, title)| Some((title, topic_id(&meaning, title)?))).collect();
        println!("of {} sensitive titles, these got a topic: {filed:?}", titles.len());
        assert!(filed.len() * 20 <= titles.len());
    }
}

#[test]
fn sensitive_titles_in_other_languages_get_no_topic() {
    let [_, meaning] = packs();
    assert_eq!(topic_id(&meaning, "Brot und Kuchen backen"), Some("food/baking"));
    for title in [
        "Rezepte für Diabetiker",
        "Voyager enceinte",
        "Cómo pagar las deudas del coche",
        "Música para o culto da igreja",
        "Бег при депрессии",
        "癌症患者的食谱",
        "選挙の投票アプリ",
    ] {
        assert_eq!(topic_id(&meaning, title), None, "{title}");
    }
}

#[test]
fn the_error_for_a_refused_file_names_the_cause() {
    let changed = |offset: usize| {
        let mut bytes = ENGLISH.to_vec();
        bytes[offset] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (&b""[..], "not a meaning pack"),
        (b"<!doctype html><title>404</title>", "not a meaning pack"),
        (&changed(16), "another format version"),
        (&changed(1_000_000), "damaged"),
        (&ENGLISH[..18], "cut short"),
        (&ENGLISH[..ENGLISH.len() - 1], "cut short"),
    ] {
        let error = Meaning::from_bytes(bytes).err().unwrap();
        assert_eq!(error.code, penchant::ErrorCode::InvalidMeaning);
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_pack_loads_from_an_odd_address() {
    let shifted = [&[0], ENGLISH].concat();
    assert_eq!(read(&Meaning::from_bytes(&shifted[1..]).unwrap(), "telescope"), read(&english(), "telescope"));
}

/// The sections of the English pack, with few buckets and rows, so that damage often lands on what matters.
fn small_sections() -> Vec<Vec<u8>> {
    let mut rest = &ENGLISH[HEADER..];
    let mut take = |max_length: usize| {
        let length = u32::from_le_bytes(rest.split_off(..4).unwrap().try_into().unwrap()) as usize;
        rest.split_off(..length).unwrap()[..length.min(max_length)].to_vec()
    };
    [48 * 1000, usize::MAX, 32 * 1000, usize::MAX, usize::MAX].map(&mut take).to_vec()
}

#[test]
fn damage_behind_a_valid_checksum_never_panics() {
    let mut draws = 0_u64;
    let mut below = |limit: usize| {
        draws += 1;
        xxh64(&draws.to_le_bytes(), 7) as usize % limit
    };
    let (whole, mut accepted, rounds) = (small_sections(), 0, 2000);
    for _ in 0..rounds {
        let mut sections = whole.clone();
        let section = &mut sections[below(whole.len())];
        match below(4) {
            0 => section.truncate(below(section.len())),
            1 => section.truncate([0, 32, 48, 128][below(4)]),
            2 => section.fill_with(|| below(256) as u8),
            _ => (0..20).for_each(|_| {
                let offset = below(section.len());
                section[offset] = [0, b'\n', b'/', 0x80, 0xFF][below(5)];
            }),
        }
        let mut body = Vec::new();
        for section in &sections {
            let lie = [1, u32::MAX, 1 << 31].get(below(100)).unwrap_or(&0);
            body.extend((section.len() as u32 ^ lie).to_le_bytes());
            body.extend(section);
        }
        let file = [&ENGLISH[..HEADER - 8], &xxh64(&body, 0).to_le_bytes(), &body].concat();
        let Ok(meaning) = Meaning::from_bytes(&file) else { continue };
        accepted += 1;
        let vector = unit(&meaning, "the telescope sourdoughish 北京 of a new game");
        assert!(vector.iter().all(|number| number.is_finite()));
        let topics = meaning.topics();
        assert!(meaning.topic_of(&vector).is_none_or(|index| index < topics.len()));
        assert!(topics.iter().filter_map(|topic| topic.parent).all(|index| topics[index].parent.is_none()));
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} files were accepted");
}
