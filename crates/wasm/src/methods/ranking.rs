//! The ranking calls.

use crate::{
    Core,
    input::read,
    now,
    output::{Thrown, to_ts},
    packed::Packed,
};
use js_sys::Float32Array;
use penchant::{Error, Opened, Ranked, Reason, Team, Trial};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct InterestOptions {
    /// Unix milliseconds. Default: now.
    #[tsify(optional)]
    time: Option<i64>,
    /// The search that the item answers.
    #[tsify(optional, type = "string | null")]
    query: Option<String>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "RankOptions")]
pub struct RankOptionsInput {
    /// Unix milliseconds. Default: now.
    #[tsify(optional)]
    time: Option<i64>,
    /// The search that the list answers.
    #[tsify(optional, type = "string | null")]
    query: Option<String>,
    /// Whether the incoming order means something. Default: true.
    #[tsify(optional)]
    ordered: Option<bool>,
    /// From 0 to 1. 0 keeps the source order (rules still hold), 0.5 adds the personal and the positional log-odds, 1
    /// ignores position. Default: 0.5.
    #[tsify(optional)]
    strength: Option<f64>,
    /// The maximum number of positions that the personal score may move an item. Default: no limit.
    #[tsify(optional)]
    max_move: Option<f64>,
    /// Incoming positions whose items stay where they are.
    #[tsify(optional, type = "readonly number[]")]
    fixed: Option<Vec<usize>>,
    /// What happens to items already opened. Default: "auto", which lifts only repeatedly opened items.
    #[tsify(optional)]
    opened: Option<Opened>,
    /// From 0 to 1. 0 orders by score alone; 1 makes interests take turns. Default: 0.
    #[tsify(optional)]
    variety: Option<f64>,
    /// Mix the source order and the personal one by team draft, for `trial`. Default: false.
    #[tsify(optional)]
    interleave: Option<bool>,
    /// Incoming positions to treat as blocked, for example because a block list matches them.
    #[tsify(optional, type = "readonly number[]")]
    blocked: Option<Vec<usize>>,
    /// Whether rows with `fits` precede the other rows. Rules still hold. Default: false.
    #[tsify(optional)]
    fits_first: Option<bool>,
}

pub fn read_rank_options(input: Ts<RankOptionsInput>) -> Result<penchant::RankOptions, Error> {
    let input: RankOptionsInput = read(input, "the options")?;
    let mut options = penchant::RankOptions::at(input.time.unwrap_or_else(now));
    options.query = input.query.unwrap_or_default();
    options.ordered = input.ordered.unwrap_or(options.ordered);
    options.strength = input.strength.map_or(options.strength, |strength| strength as f32);
    options.max_move = input.max_move.map(|max_move| max_move as usize);
    options.fixed = input.fixed.unwrap_or_default();
    options.opened = input.opened.unwrap_or(options.opened);
    options.variety = input.variety.map_or(options.variety, |variety| variety as f32);
    options.interleave = input.interleave.unwrap_or(options.interleave);
    options.blocked = input.blocked.unwrap_or_default();
    options.fits_first = input.fits_first.unwrap_or(options.fits_first);
    Ok(options)
}

/// A list's new order.
#[derive(Serialize, Tsify)]
pub struct Ranking {
    /// Three numbers for each row: `from`, `probability`, and flags (1 for `blocked`, 2 for `fits`).
    #[serde(serialize_with = "serde_wasm_bindgen::preserve::serialize")]
    #[tsify(type = "Float32Array")]
    rows: Float32Array,
    /// One for each row, if the list was interleaved.
    #[serde(skip_serializing_if = "Option::is_none")]
    teams: Option<Vec<Option<Team>>>,
    /// Each row's, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Vec<Vec<Reason>>>,
}

pub fn serialize_ranking(rows: &[Ranked], reasons: Option<Vec<Vec<Reason>>>) -> Ts<Ranking> {
    let get_flags = |row: &Ranked| f32::from(u8::from(row.blocked) | u8::from(row.fits) << 1);
    let numbers: Vec<_> = rows.iter().map(|row| [row.from as f32, row.probability, get_flags(row)]).collect();
    let teams = rows.iter().any(|row| row.team.is_some()).then(|| rows.iter().map(|row| row.team).collect());
    to_ts(&Ranking { rows: numbers.as_flattened().into(), teams, reasons })
}

#[wasm_bindgen]
impl Core {
    pub fn rank(&self, items: &Packed, options: Ts<RankOptionsInput>) -> Result<Ts<Ranking>, Thrown> {
        let (items, options, view) = (items.items()?, read_rank_options(options)?, self.engine.view());
        Ok(serialize_ranking(&self.engine.ranker(&view).rank(&items, &options)?, None))
    }

    pub fn explain(&self, items: &Packed, options: Ts<RankOptionsInput>) -> Result<Ts<Ranking>, Thrown> {
        let (items, options, view) = (items.items()?, read_rank_options(options)?, self.engine.view());
        let (rows, reasons): (Vec<_>, _) = self.engine.ranker(&view).explain(&items, &options)?.into_iter().unzip();
        Ok(serialize_ranking(&rows, Some(reasons)))
    }

    pub fn interest(&self, item: &Packed, options: Ts<InterestOptions>) -> Result<f32, Thrown> {
        let InterestOptions { time, query } = read(options, "the options")?;
        let (item, view) = (item.items()?.pop().unwrap_or_default(), self.engine.view());
        Ok(self.engine.ranker(&view).interest(&item, &query.unwrap_or_default(), time.unwrap_or_else(now)))
    }

    pub fn trial(&self) -> Ts<Trial> {
        to_ts(&self.engine.trial())
    }
}
