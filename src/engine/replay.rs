//! Brings a transaction's checkpoint to the end of the pages, from the snapshot or by training on them.

use super::{timeline::Checkpoint, transaction::LogTransaction};
use crate::{
    Error, bytes,
    storage::{
        FORMAT,
        backend::{ObjectStore, Tx},
        pages::PageReader,
        state_key,
    },
};

pub fn delete_snapshots(tx: Tx<'_>) -> Result<(), Error> {
    tx.delete(ObjectStore::State, state_key::SNAPSHOTS[0], state_key::SNAPSHOTS[1])
}

impl LogTransaction {
    /// Makes the trainer follow the manifest. Call it after the last edit, and before any training.
    pub fn update_trainer(&mut self) {
        self.trainer.ignored = self.manifest.preferences.collect_ignored_rows();
        self.trainer.quarantine = self.manifest.quarantine.clone();
    }

    /// Loads the checkpoint from the snapshot. Returns false if there is none for these pages and this trainer.
    pub async fn load_snapshot(&mut self) -> Result<bool, Error> {
        let encoded = self.tx.get_value(ObjectStore::State, self.get_snapshot_key()).await?;
        let Some((inputs_hash, body)) = bytes::decode_with_checksum::<u64>(&encoded, FORMAT) else {
            self.corrupted |= !encoded.is_empty();
            return Ok(false);
        };
        // A snapshot from other inputs is not corrupted, but its body need not decode.
        if inputs_hash != self.trainer.hash_inputs(self.manifest.pages.generation) {
            return Ok(false);
        }
        let stored = bytes::take(body).map(|(checkpoint, _)| checkpoint).filter(Checkpoint::is_valid);
        self.corrupted |= stored.is_none();
        let current = stored.filter(|checkpoint| checkpoint.expiry.matches_cutoff(self.trainer.cutoff));
        Ok(current.map(|checkpoint| self.checkpoint = checkpoint).is_some())
    }

    /// Trains the checkpoint on every page.
    pub async fn replay_pages(&mut self) -> Result<(), Error> {
        let mut reader = PageReader::new(self.list_pages().await?);
        while let Some(frames) = reader.read_frames(&*self.tx, &mut self.corrupted).await? {
            frames.iter().for_each(|frame| self.checkpoint.learn(frame, &self.trainer));
        }
        Ok(())
    }

    /// Stores the checkpoint, which must be at the end of the pages.
    pub async fn write_snapshot(&mut self) -> Result<(), Error> {
        if self.manifest.pages.event_count > 0 {
            self.tx.yield_now().await?;
            let snapshot = (self.trainer.hash_inputs(self.manifest.pages.generation), &self.checkpoint);
            let write = self.tx.put(
                ObjectStore::State,
                Some(self.get_snapshot_key()),
                &bytes::encode_with_checksum(&snapshot, FORMAT),
            );
            write.await?;
        }
        Ok(())
    }

    fn get_snapshot_key(&self) -> u32 {
        state_key::SNAPSHOTS[usize::from(self.trainer.meaning.is_some())]
    }
}
