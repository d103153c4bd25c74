//! One call to `recommend`.
//!
//! Rows are chosen in stages of fixed, growing size, each from its own shortlist. So the first rows cost little, and
//! the order does not depend on `limit` or `offset`.

use super::{
    duplicates::ItemContent,
    eligibility::{Eligibility, ItemFilter},
    options::RecommendOptions,
    reasons::RecommendationExplainer,
    request::Request,
    selection::{MmrSelector, Reservation, ShortlistEntry},
    shortlist::{DeferredItems, Shortlist},
    user::UserContext,
};
use crate::{
    Error, Ranked, Reason,
    event::{DAY, MAX_TIME},
    index::Catalogue,
    rank::Ranker,
};

const FIRST_STAGE_ROWS: usize = 12;
const STAGE_GROWTH: usize = 3;
/// One row in this many explores, starting with the row at `FIRST_EXPLORING_ROW`.
const EXPLORATION_PERIOD: usize = 50;
const FIRST_EXPLORING_ROW: usize = 8;
/// A row with this term cosine, or this embedding cosine, to a secondary query counts as one of that query's rows.
const SERVING_COSINES: (f32, f32) = (0.2, 0.45);

struct SelectedRow {
    item: u32,
    score: f32,
    reasons: Vec<Reason>,
}

/// The state that carries over from one stage to the next.
struct Pipeline<'a> {
    request: &'a Request<'a>,
    explainer: RecommendationExplainer<'a>,
    eligibility: Eligibility<'a>,
    deferred: DeferredItems,
    rows: Vec<SelectedRow>,
    /// Parallel to `rows`.
    row_contents: Vec<ItemContent>,
    /// The number of rows that serve each secondary query.
    served_counts: Vec<usize>,
}

impl Ranker<'_> {
    pub fn recommend(
        &self,
        catalogue: &Catalogue,
        options: &RecommendOptions,
        filter: Option<&dyn ItemFilter>,
    ) -> Result<Vec<(Ranked, Vec<Reason>)>, Error> {
        options.validate()?;
        let user = UserContext::new(self, catalogue, options.time.clamp(-MAX_TIME, MAX_TIME).div_euclid(DAY));
        let current = catalogue.keys.find_by_url(&options.current);
        let request = Request::new(catalogue, &user, options, current.first().copied());
        let mut eligibility = Eligibility::new(catalogue, &user, options, filter);
        for item in options.like.iter().filter_map(|item| catalogue.find_item(item)).chain(current) {
            eligibility.close_variants(item);
            eligibility.add_language_of(item);
        }
        user.recent.iter().filter_map(|recent| recent.item.index).for_each(|item| eligibility.add_language_of(item));

        let mut pipeline = Pipeline {
            request: &request,
            explainer: RecommendationExplainer::new(&request),
            eligibility,
            deferred: DeferredItems::default(),
            rows: Vec::new(),
            row_contents: Vec::new(),
            served_counts: vec![0; request.secondary_queries.len()],
        };
        pipeline.run_stages(options.offset + options.limit);

        let rows = pipeline.rows.split_off(options.offset.min(pipeline.rows.len()));
        let mean_score = rows.iter().map(|row| row.score).sum::<f32>() / rows.len() as f32;
        let probabilities = self.compute_probabilities(rows.iter().map(|row| row.score - mean_score).collect());
        let to_ranked = |(row, probability): (SelectedRow, f32)| {
            (Ranked { from: row.item as usize, probability, blocked: false, fits: false, team: None }, row.reasons)
        };
        Ok(rows.into_iter().zip(probabilities).map(to_ranked).collect())
    }
}

impl Pipeline<'_> {
    fn run_stages(&mut self, row_count: usize) {
        let (mut stage_end, mut scale) = (FIRST_STAGE_ROWS, 1);
        while self.rows.len() < row_count {
            let shortlist = self.request.build_shortlist(&mut self.eligibility, &mut self.deferred, scale);
            self.select_rows(&shortlist, stage_end.min(row_count));
            if self.rows.len() == stage_end {
                stage_end *= STAGE_GROWTH;
            } else if shortlist.is_exhaustive && std::mem::replace(&mut self.deferred.are_due, true) {
                break;
            }
            scale = (scale * STAGE_GROWTH).min(self.request.catalogue.len().max(1));
        }
    }

    /// Appends rows from `shortlist` until there are `row_count`, or it has no more.
    fn select_rows(&mut self, shortlist: &Shortlist, row_count: usize) {
        let entries = &shortlist.entries;
        let (mut selector, mut selected) = (MmrSelector::new(entries, self.request.policy.diversity), Vec::new());
        while self.row_contents.len() < row_count
            && let Some(choice) = self.choose_entry(entries, &mut selector)
        {
            let entry = &entries[choice.0];
            self.count_served_queries(entry);
            self.eligibility.close_variants(entry.item);
            self.row_contents.push(entry.content.clone());
            selected.push(choice);
        }
        selector.iter_duplicates().for_each(|item| self.eligibility.close(item));
        for (&(index, _), reasons) in selected.iter().zip(self.explainer.explain_rows(shortlist, &selected)) {
            self.rows.push(SelectedRow { item: entries[index].item, score: entries[index].score, reasons });
        }
    }

    /// Returns the index of the next row's entry, and whether it was chosen to explore. Every second row goes to the
    /// secondary query that has the fewest rows, if one has fewer than it is guaranteed.
    fn choose_entry(&self, entries: &[ShortlistEntry], selector: &mut MmrSelector) -> Option<(usize, bool)> {
        let is_open =
            |entry: &ShortlistEntry| !self.eligibility.is_closed(entry.item) && !self.deferred.is_lowered(entry.item);
        let (best, row) = (selector.find_best(&self.row_contents, is_open)?, self.row_contents.len());
        let mut find_reserved = |reservation| {
            let is_reserved =
                |entry: &ShortlistEntry| entry.reservation == Some(reservation) && entry.tier == entries[best].tier;
            selector.find_best(&self.row_contents, |entry| is_reserved(entry) && is_open(entry))
        };
        if row % EXPLORATION_PERIOD == FIRST_EXPLORING_ROW {
            return Some(find_reserved(Reservation::Exploration).map_or((best, false), |index| (index, true)));
        }
        let is_owed_row = |&query: &usize| {
            let row_share = self.request.secondary_queries[query].row_share;
            row % 2 == 1 && row_share.is_some_and(|share| self.served_counts[query] <= (share * row as f32) as usize)
        };
        let mut owed_queries: Vec<usize> = (0..self.served_counts.len()).filter(is_owed_row).collect();
        owed_queries.sort_by_cached_key(|&query| self.served_counts[query] as u64);
        Some((
            owed_queries.into_iter().find_map(|query| find_reserved(Reservation::Query(query))).unwrap_or(best),
            false,
        ))
    }

    fn count_served_queries(&mut self, entry: &ShortlistEntry) {
        for (index, (query, count)) in self.request.secondary_queries.iter().zip(&mut self.served_counts).enumerate() {
            let features = query.scorer.extract_features(entry.item);
            let is_similar =
                features.term_cosines[3] > SERVING_COSINES.0 || features.content_cosines[3] > SERVING_COSINES.1;
            *count += usize::from(is_similar || entry.reservation == Some(Reservation::Query(index)));
        }
    }
}
