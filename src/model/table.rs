//! A hash map with a maximum size. It is plain bytes, so it is copied, saved and loaded with `memcpy`.

use bytemuck::{Pod, zeroed_vec};
use serde::{Deserialize, Serialize};

/// A value of the map. The zeroed value stands for an absent key.
pub trait Entry: Pod {
    /// A full map evicts the entries with the lowest priority.
    fn retention_priority(&self) -> u32;
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct BoundedHashMap<E: Entry> {
    /// Odd, or 0 for an empty slot. They are stored apart from the entries so that a miss reads little memory.
    #[serde(with = "crate::bytes::plain")]
    keys: Vec<u32>,
    #[serde(with = "crate::bytes::plain")]
    entries: Vec<E>,
    entry_count: usize,
    max_slots: usize,
}

/// Returns the index of the slot that holds `key`, or of the empty slot where it would be inserted.
#[inline(always)]
fn find_slot(keys: &[u32], key: u32) -> usize {
    let mask = keys.len() - 1;
    let mut slot = (key >> 8) as usize & mask;
    while keys[slot] != key | 1 && keys[slot] != 0 {
        slot = (slot + 1) & mask;
    }
    slot
}

impl<E: Entry> BoundedHashMap<E> {
    /// `max_slots` is a power of two. Five eighths of them are used.
    pub fn new(max_slots: usize) -> Self {
        Self { keys: vec![0; 64], entries: zeroed_vec(64), entry_count: 0, max_slots }
    }

    pub fn is_valid(&self) -> bool {
        let (size, entry_count) = (self.keys.len(), self.keys.iter().filter(|&&key| key != 0).count());
        size.is_power_of_two()
            && self.max_slots.is_power_of_two()
            && (64..=self.max_slots).contains(&size)
            && (self.entries.len(), self.entry_count) == (size, entry_count)
            && entry_count < size / 4 * 3
    }

    #[inline(always)]
    pub fn find(&self, key: u32) -> Option<&E> {
        let slot = find_slot(&self.keys, key);
        self.entries.get(slot).filter(|_| self.keys[slot] != 0)
    }

    #[inline(always)]
    pub fn get(&self, key: u32) -> E {
        self.find(key).copied().unwrap_or_else(E::zeroed)
    }

    pub fn entry(&mut self, key: u32) -> &mut E {
        let mut index = find_slot(&self.keys, key);
        if self.keys[index] == 0 {
            if 8 * self.entry_count >= 5 * self.keys.len() {
                self.evict_entries();
                index = find_slot(&self.keys, key);
            }
            self.keys[index] = key | 1;
            self.entry_count += 1;
        }
        &mut self.entries[index]
    }

    pub fn entries(&self) -> &[E] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [E] {
        &mut self.entries
    }

    /// Doubles the capacity or, at `max_slots`, evicts the third of the entries with the lowest priority.
    #[cold]
    fn evict_entries(&mut self) {
        // The key breaks ties, so that exactly a third is evicted.
        let rank = |key: u32, entry: &E| u64::from(entry.retention_priority()) << 32 | u64::from(key);
        let size = self.max_slots.min(2 * self.keys.len());
        let keys = std::mem::replace(&mut self.keys, vec![0; size]);
        let entries = std::mem::replace(&mut self.entries, zeroed_vec(size));
        let occupied = || keys.iter().zip(&entries).filter(|(key, _)| **key != 0);
        let mut min_rank = 0;
        if size == keys.len() {
            let mut ranks: Vec<u64> = occupied().map(|(&key, entry)| rank(key, entry)).collect();
            ranks.sort_unstable();
            min_rank = ranks[ranks.len() / 3];
        }
        self.entry_count = 0;
        for (&key, entry) in occupied().filter(|&(&key, entry)| rank(key, entry) >= min_rank) {
            let index = find_slot(&self.keys, key);
            (self.keys[index], self.entries[index]) = (key, *entry);
            self.entry_count += 1;
        }
    }
}
