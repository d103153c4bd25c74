//! The person's explicit decisions about items, for showing the state of buttons.

use super::Ranker;
use crate::{Item, Kind, Rule, analysis::document::Documents};
use serde::Serialize;

/// What the person has decided about one item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Decision {
    /// The rule that decides it, which may name a parent site, a word or a topic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// The latest like or dislike of this item.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = "\"like\" | \"dislike\""))]
    pub verdict: Option<Kind>,
}

impl Ranker<'_> {
    /// Returns one decision for each item, even while personalisation is off.
    pub fn decisions(&self, items: &[Item]) -> Vec<Decision> {
        let documents = Documents::analyze(&items.iter().collect::<Vec<_>>(), self.meaning, true);
        let pairs = items.iter().zip(&documents.docs);
        let decisions = pairs.map(|(item, document)| {
            let is_liked = self.model.statistics.items.get_rating(document.key);
            Decision {
                rule: self.rule_index.find_rule(item, documents.content(document).1, self.meaning).cloned(),
                verdict: is_liked.map(|is_liked| if is_liked { Kind::Like } else { Kind::Dislike }),
            }
        });
        decisions.collect()
    }
}
