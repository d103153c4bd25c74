//! The model's hyperparameters. The fitted weights are in `weights.rs`, and the field weights in `document/read.rs`.
//!
//! For scale: position 1 of an ordered list is 0.45 log-odds below position 0, and position 9 is 2.05 below.

/// The inputs at which a linear ramp is 0 and 1.
pub type Ramp = (f32, f32);

// Feedback. Weights are in visits.

pub const LIKE_WEIGHT: f32 = 3.0;
/// The dwell times over which an open's weight grows from 0 to 1, and from 1 to 1.5.
pub const READ_SECONDS: Ramp = (2.5, 12.0);
pub const LONG_READ_SECONDS: Ramp = (12.0, 120.0);
/// The weight of a click at position 0, the increase for each position, and the maximum.
pub const CLICK_WEIGHT: [f32; 3] = [0.7, 0.15, 1.5];
/// The nth open of a page has the weight `n^-REPEAT_DECAY_EXPONENT`. At 0 a page that is always open dominates the
/// model; at this value 100 opens weigh about 3.
pub const REPEAT_DECAY_EXPONENT: f32 = 1.25;
pub const HALF_LIFE_DAYS: f32 = 365.0;
/// Clicks for related queries within this time are one search session.
pub const SESSION_MINUTES: f32 = 90.0;
/// A click and a visit to the same page within this time are one open.
pub const PAIRING_MINUTES: f32 = 30.0;

// Term statistics.

/// The prior of a term's rate: the fraction of documents that contain it.
#[derive(Clone, Copy)]
pub struct TermPrior {
    pub rate: f32,
    /// The weight of `rate` against the background's counts, in documents.
    pub background_pseudo_count: f32,
    /// The weight of the background's rate against the person's counts, in visits.
    pub history_pseudo_count: f32,
    /// The term's typical normalised frequency in a document.
    pub frequency: f32,
}

impl TermPrior {
    /// Returns the posterior mean of the rate, given `count` documents with the term among `total`.
    pub fn estimate_rate(&self, count: f32, total: f32) -> f32 {
        (count + self.background_pseudo_count * self.rate) / (total + self.background_pseudo_count)
    }
}

pub const WORD_PRIOR: TermPrior =
    TermPrior { rate: 0.003, background_pseudo_count: 100.0, history_pseudo_count: 12.0, frequency: 1.0 / 3.0 };
/// For URL prefixes. Their lift and that of tags also use it.
pub const URL_PRIOR: TermPrior =
    TermPrior { rate: 0.01, background_pseudo_count: 10.0, history_pseudo_count: 5.0, frequency: 1.0 };

// Evidence. A ramp goes from the value that unrelated documents reach by chance to a value that is clear evidence.

/// The log ratio of rates that a term reaches by chance.
pub const CHANCE_LIFT: f32 = 0.6;
/// The prior rate of the rarest words in a pack.
pub const MIN_WORD_RATE: f32 = 0.001;
/// The history weights over which a single visit to a site stops being evidence.
pub const SINGLE_VISIT_RAMP: Ramp = (8.0, 20.0);
/// For the sum of the title words' lifts, divided by the square root of their number.
pub const WORDS_RAMP: Ramp = (0.15, 0.6);
/// For the cosine to the nearest cluster, minus the list's mean cosine to it.
pub const INTEREST_RAMP: Ramp = (0.17, 0.32);
/// For the soft mean of that cosine over all clusters.
pub const AFFINITY_RAMP: Ramp = (0.0, 0.1);
/// For the fields of `QuerySimilarity`, minus what most results share.
pub const QUERY_WORDS_RAMP: Ramp = (0.04, 0.14);
pub const QUERY_EMBEDDING_RAMP: Ramp = (0.1, 0.35);
pub const QUERY_NEIGHBORS_RAMP: Ramp = (0.03, 0.2);
/// The limit that scaled evidence approaches.
pub const MAX_EVIDENCE: f32 = 11.0;
/// Subtracted from long-term evidence in a search with an ambiguity of 0. It grows from the first value to the second
/// over `LONG_HISTORY_RAMP`, because a longer history matches more results by chance.
pub const UNAMBIGUOUS_EVIDENCE_PENALTY: [f32; 2] = [1.0, 2.5];
pub const LONG_HISTORY_RAMP: Ramp = (8.0, 30.0);
/// The limit of that penalty for site evidence and for pages retrieved by meaning, whose values are lower.
pub const MAX_LIGHT_PENALTY: f32 = 1.5;
/// The factor on site evidence without a query. On a front page, a familiar site says less than the subject does.
pub const SITE_WEIGHT_WITHOUT_QUERY: f32 = 0.5;
/// Weaker evidence is not checked for another word sense.
pub const MIN_CHECKED_EVIDENCE: f32 = 0.2;
/// A match rests on another sense of a word if a topic's cosine to the document, minus that of the matched history, is
/// high on the first ramp, and the topic's cosine to that history is low on the second.
pub const OTHER_SENSE_RAMP: Ramp = (-0.1, 0.0);
pub const RELATED_TOPIC_RAMP: Ramp = (0.15, 0.3);
/// The ambiguity of a search, by the mean pairwise cosine of its results or, without embeddings, by their word overlap.
pub const AMBIGUOUS_COHERENCE_RAMP: Ramp = (0.36, 0.24);
pub const AMBIGUOUS_OVERLAP_RAMP: Ramp = (0.09, 0.045);
/// The numbers of results over which their word overlap becomes informative. In a list of three, two results of one
/// sense already give a high overlap.
pub const OVERLAP_CONFIDENCE_RAMP: Ramp = (2.0, 6.0);
/// The evidence from which a row is marked as fitting.
pub const MIN_FIT_EVIDENCE: f32 = 0.5;

// Retrieval for a query.

/// The weight of a retrieved page, by the fraction of the query's IDF that it contains.
pub const QUERY_COVERAGE_RAMP: Ramp = (0.6, 0.9);
/// The weight of a retrieved page, by its cosine to the query.
pub const QUERY_COSINE_RAMP: Ramp = (0.15, 0.3);
/// The weight of a page that this query led to in the current session, by the session's total weight.
pub const SESSION_WEIGHT_RAMP: Ramp = (1.5, 2.5);
/// Above this total weight of retrieved pages, more pages do not increase the similarity.
pub const MAX_QUERY_PAGE_WEIGHT: f32 = 8.0;
/// The weight of the similarity that a result gains from other results. 0 turns relevance feedback off.
pub const RELEVANCE_FEEDBACK_WEIGHT: f32 = 2.0;
/// The lower bound on the squared norm of an embedding from which the query's direction is removed.
pub const MIN_RESIDUAL_SQUARED_NORM: f32 = 0.3;
/// The cosine that a result and a retrieved page reach by chance.
pub const CHANCE_NEIGHBOR_COSINE: f32 = 0.15;
/// The most that one retrieved page adds above that cosine.
pub const MAX_NEIGHBOR_EXCESS: f32 = 0.2;

// Graded features, for unordered lists.

/// The latest interaction weighs `1 + RECENCY_BOOST` times as much as an old one. The boost falls to 1/e after
/// `RECENCY_DECAY_COUNT` later interactions.
pub const RECENCY_BOOST: f32 = 12.0;
pub const RECENCY_DECAY_COUNT: f32 = 5.0;
/// Limits the influence of one heavily weighted event, such as a purchase.
pub const MAX_INTERACTION_WEIGHT: f32 = 8.0;
/// The maximum total weight of the interests' centroids, which represent the interactions that are no longer recent.
pub const MAX_OLDER_SHARE: f32 = 0.5;
/// The increase of `WORD_PRIOR.rate` for a word with an IDF of 0.
pub const COMMON_WORD_RATE: f32 = 0.05;
/// `[base, slope, min_rate]`: a word's importance is `base - slope * ln(max(rate, min_rate))`.
pub const WORD_IMPORTANCE: [f32; 3] = [0.4, 0.1, 0.001];
/// Added to the squared norms of a document's words and URL prefixes, so that a short document does not dominate.
pub const WORD_NORM_PADDING: f32 = 0.6;
pub const URL_NORM_PADDING: f32 = 0.3;
/// The numbers of zero vectors that the background mean and the opened mean are averaged with.
pub const BACKGROUND_PSEUDO_COUNT: f32 = 0.5;
pub const OPENED_PSEUDO_COUNT: f32 = 2.0;
/// Of the soft maximum over opened items: 0 gives their mean similarity, and 30 almost the maximum.
pub const INVERSE_TEMPERATURE: f32 = 5.5;
/// A short list underestimates a feature's variance. This value, divided by the list's length, is added to the sum of
/// squares, and `MIN_STANDARD_DEVIATION` is added to the result.
pub const VARIANCE_PRIOR: f32 = 4.0;
pub const MIN_STANDARD_DEVIATION: f32 = 0.05;
/// Maps the mean cosine among a caller's embeddings to the cosine of unrelated ones. A low mean comes from one subject
/// in a centered model, and a very high mean from one subject plus a common component.
pub const BASELINE_CURVE: [(f32, f32); 5] = [(0.0, 0.0), (0.42, 0.18), (0.58, 0.58), (0.77, 0.77), (1.0, 0.84)];

// The networks.

/// The opened weight at which the network's output counts half in a search.
pub const SEARCH_GATE_HALF_WEIGHT: f32 = 1.7;
/// Subtracted from every score in an ordered list. Smaller scores would only reorder the end of the list.
pub const MIN_ORDERED_LOG_ODDS: f32 = 0.15;
/// With the L2 penalty of 1 toward the initial weights, about the last 250 lists have an effect.
pub const LEARNING_RATE: f32 = 0.002;
/// The fraction of the gradient that passes through a score clipped to 0.
pub const CLIPPED_GRADIENT_SHARE: f32 = 0.3;
pub const MOMENTUM: f32 = 0.5;
pub const MAX_DERIVATIVE: f32 = 3.0;
pub const GAIN_LEARNING_RATE: f32 = 0.02;
pub const MIN_GAIN: f32 = 0.3;

// Revisits and repeated queries. The revisit curve is fitted; these values say when it applies.

/// The time constants of `DecayedCounts`.
pub const REVISIT_DECAY_HOURS: [f32; 4] = [5.0, 40.0, 300.0, 3000.0];
/// The log-odds of an item that the person returns to, however long ago they last opened it.
pub const REVISIT_BASE_LOG_ODDS: f32 = 2.5;
/// The open counts over which revisits start to count without a query, and the factor on their log-odds.
pub const REVISIT_RAMP: Ramp = (2.0, 4.0);
pub const REVISIT_WEIGHT: f32 = 0.4;
/// With `Opened::Rise`, the factor on the network's score of an opened item.
pub const RISE_NETWORK_WEIGHT: f32 = 0.05;
/// The factor on a click for each later click for the same query. Near 1 an old choice is never replaced; at 0 one
/// stray click replaces it. At this value a new choice leads after three clicks.
pub const QUERY_CLICK_DECAY: f32 = 0.75;
/// The confidence in a choice, by its decayed clicks: about 0.5 after two clicks and 1 after three.
pub const QUERY_CLICK_RAMP: Ramp = (1.3, 2.3);
pub const SINGLE_CLICK_LOG_ODDS: f32 = 0.05;
/// The same ramp for the clicks on a site for one query word, and the resulting log-odds.
pub const SITE_CLICK_RAMP: Ramp = (2.0, 2.7);
pub const SITE_CLICK_LOG_ODDS: f32 = 2.2;
/// The numbers of skips over which an unopened item is lowered, and the resulting log-odds.
pub const SKIP_RAMP: Ramp = (4.0, 8.0);
pub const SKIP_LOG_ODDS: f32 = -0.8;
/// For an opened item with `Opened::Sink`.
pub const SINK_LOG_ODDS: f32 = -100.0;

// Likes and dislikes.

pub const LIKED_LOG_ODDS: f32 = 1.5;
pub const DISLIKED_LOG_ODDS: f32 = -50.0;
pub const DISLIKED_CONTENT_LOG_ODDS: f32 = -4.0;
pub const DISLIKED_SITE_LOG_ODDS: f32 = -1.5;
/// The weight of the TF-IDF cosine in a pairwise similarity: without embeddings, and added to their cosine.
pub const PAIRWISE_TERM_WEIGHT: [f32; 2] = [1.8, 0.9];
/// The content penalty is the maximum of three ramps: over the similarity to the nearest dislike, over the sum of the
/// similarities above `CHANCE_DISLIKE_SIMILARITY`, and over the number of further dislikes that share one word.
pub const NEAREST_DISLIKE_RAMP: Ramp = (0.35, 0.6);
pub const CHANCE_DISLIKE_SIMILARITY: f32 = 0.15;
pub const DISLIKE_SUM_RAMP: Ramp = (0.26, 0.5);
pub const DISLIKED_WORD_RAMP: Ramp = (0.78, 1.56);
/// Above this number of dislikes, the last two ramps grow with its square root.
pub const REFERENCE_DISLIKE_COUNT: f32 = 5.0;
/// The fraction of the list's mean cosine to a dislike that is subtracted. At 1, a list that is full of the disliked
/// subject would get no penalty.
pub const DISLIKE_CENTERING: f32 = 0.6;
/// The site penalty, by the site's dislikes minus its opens.
pub const DISLIKED_SITE_RAMP: Ramp = (2.0, 5.0);

// Added interests and topic rules.

/// For a document that fully matches an added interest: without a query, and with one.
pub const ADDED_INTEREST_LOG_ODDS: [f32; 2] = [7.0, 3.0];
/// A subject similarity is the cosine of the item plus that of its closest word. A lower threshold catches more of a
/// muted topic, and more items outside it.
pub const MIN_TOPIC_SIMILARITY: f32 = 0.8;
pub const ADDED_INTEREST_RAMP: Ramp = (0.82, 1.05);
/// An item with a lower cosine, or a word with a lower IDF, is not examined.
pub const MIN_SUBJECT_COSINE: f32 = 0.08;
pub const MIN_SUBJECT_WORD_IDF: f32 = 0.45;
/// The word cosine that an item gets for containing the topic's name.
pub const TOPIC_NAME_COSINE: f32 = 0.6;

// The source's order.

/// A row's log-odds are `-POSITION_SLOPE * ln(1 + position / POSITION_KNEE)`, fitted to the clicks of two search logs.
pub const POSITION_SLOPE: f32 = 1.4;
pub const POSITION_KNEE: f32 = 2.7;
/// With the engine's scores, they are `SCORE_SLOPE * ln(score / first score)`: half the score equals position 9.
pub const SCORE_SLOPE: f32 = 3.0;
/// The fraction of the position effect that is due to examination. The rest is due to the source's relevance estimate.
/// Logs of one ranker cannot separate the two.
pub const EXAMINATION_SHARE: f32 = 0.5;
/// The fraction of a title's words that a navigational query contains.
pub const MIN_NAVIGATIONAL_TITLE_SHARE: f32 = 0.75;
/// The click confidence that passes the target of a navigational query.
pub const MIN_OVERRIDE_CONFIDENCE: f32 = 0.9;
/// The query evidence with which a result that also contains the query passes it.
pub const MIN_OTHER_SENSE_EVIDENCE: f32 = 0.5;
/// The log-odds by which query evidence must beat the first result, and the list lengths over which that applies.
pub const FIRST_RESULT_MARGIN: f32 = 2.0;
pub const FIRST_RESULT_MARGIN_RAMP: Ramp = (4.0, 10.0);
/// The log-odds of opening no row. They matter only in a short or poor list.
pub const NO_CLICK_LOG_ODDS: f32 = -2.5;

// Interests.

/// The fraction of a point's squared norm that is its embedding, if it has one. The rest is its terms.
pub const CLUSTER_EMBEDDING_SHARE: f32 = 0.7;
/// The cosines at which a point joins a cluster and at which two clusters merge: without embeddings, and with them.
pub const MIN_JOIN_COSINE: [f32; 2] = [0.1, 0.25];
pub const MIN_MERGE_COSINE: [f32; 2] = [0.22, 0.45];
/// Shrinks the cosine to a cluster of few pages, which is more often high by chance.
pub const CLUSTER_PSEUDO_COUNT: f32 = 0.5;
/// A cluster is an interest with this fraction of the opened weight, or with this many of the last 64 pages.
pub const MIN_INTEREST_SHARE: f32 = 0.035;
pub const MIN_INTEREST_RECENT_PAGES: u32 = 6;
/// An interest needs two pages, or three in a history of more pages than this.
pub const LONG_HISTORY_PAGES: usize = 30;
/// With this fraction of the opened weight, one page is enough.
pub const DOMINANT_INTEREST_SHARE: f32 = 0.35;
/// The fraction of an interest's titles that a label word must occur in, and the cosine that a topic needs to be the
/// label. The first value of each is tried first.
pub const MIN_LABEL_WORD_SHARE: [f32; 2] = [0.6, 0.2];
pub const MIN_LABEL_TOPIC_COSINE: [f32; 2] = [0.72, 0.5];

// Reasons.

/// An interest is a reason if the item's cosine exceeds `MIN_JOIN_COSINE` by this margin.
pub const INTEREST_REASON_MARGIN: f32 = 0.08;
/// The pairwise similarity from which an opened item is a reason: as the only reason, and beside another.
pub const MIN_REASON_SIMILARITY: [f32; 2] = [0.3, 0.42];
