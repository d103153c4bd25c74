//! Deletion on a full disk, where a second copy of the log does not fit.

use super::{replay::delete_snapshots, scan::find_pages};
use crate::{
    Error, ErrorCode,
    event::{Record, Tombstones, generate_id},
    storage::{
        backend::{Access, ObjectStore, Store},
        frame::{Frame, Origin},
        manifest::Manifest,
        state_key,
    },
};

/// How often a write is retried after the backend was asked to reclaim space.
const MAX_RETRIES: usize = 20;

/// Runs `write`. While it fails with `StorageFull`, reclaims space and runs it again.
pub async fn retry_with_reclaimed_space(
    store: &dyn Store,
    write: impl AsyncFn() -> Result<(), Error>,
) -> Result<(), Error> {
    for _ in 0..MAX_RETRIES {
        match write().await {
            Err(error) if error.code == ErrorCode::StorageFull => store.reclaim_space().await?,
            result => return result,
        }
    }
    write().await
}

/// Deletes everything except the retained preferences and the tombstones. It writes nothing, so it needs no space.
pub async fn delete_log(store: &dyn Store) -> Result<(), Error> {
    let tx = store.begin(Access::ReadWrite).await?;
    tx.delete(ObjectStore::Journal, 0, u32::MAX)?;
    tx.delete(ObjectStore::Pages, 0, u32::MAX)?;
    tx.delete(ObjectStore::State, state_key::MANIFESTS[0], state_key::MANIFESTS[1])?;
    delete_snapshots(&*tx)?;
    tx.commit().await
}

/// Applies `tombstones` to each page in a separate transaction that leaves the log consistent. The smallest results
/// are written first, because they need the least space and free the most.
pub async fn delete_from_pages(store: &dyn Store, tombstones: &Tombstones) -> Result<(), Error> {
    let mut sizes_and_keys = Vec::new();
    {
        let tx = store.begin(Access::ReadOnly).await?;
        for key in find_pages(&*tx, None, &mut false).await? {
            let filtered = filter_page(&tx.get_value(ObjectStore::Pages, key).await?, tombstones);
            sizes_and_keys.extend(filtered.map(|(page, _)| (page.len(), key)));
        }
    }
    sizes_and_keys.sort_unstable();
    for (_, key) in sizes_and_keys {
        retry_with_reclaimed_space(store, async || replace_page(store, key, tombstones).await).await?;
    }
    Ok(())
}

async fn replace_page(store: &dyn Store, key: u32, tombstones: &Tombstones) -> Result<(), Error> {
    let tx = store.begin(Access::ReadWrite).await?;
    let manifest = Manifest::decode_copies(&Manifest::read_copies(&*tx).await?, &mut false);
    let old_page = tx.get_value(ObjectStore::Pages, key).await?;
    let (Some(mut manifest), Some((page, removed_count))) = (manifest, filter_page(&old_page, tombstones)) else {
        return Ok(());
    };
    let summary = &mut manifest.pages;
    summary.generation = generate_id();
    summary.event_count = summary.event_count.saturating_sub(removed_count);
    summary.byte_count = (summary.byte_count + page.len() as u64).saturating_sub(old_page.len() as u64);
    delete_snapshots(&*tx)?;
    let page_write = tx.put(ObjectStore::Pages, Some(key), &page);
    for write in [page_write].into_iter().chain(manifest.write_copies(&*tx)) {
        write.await?;
    }
    tx.commit().await
}

/// Returns `page` without what `tombstones` cover, and the number of removed events. Returns `None` if it is unchanged.
fn filter_page(page: &[u8], tombstones: &Tombstones) -> Option<(Vec<u8>, u64)> {
    let (mut filtered, mut removed_count, mut changed) = (Vec::new(), 0, false);
    for frame in Frame::decode_all(page, Origin::Accepted, &mut false) {
        let apply_tombstones = |record: &mut Record| {
            let has_rows = tombstones.apply(record);
            record.query_withheld = false;
            has_rows
        };
        match frame.edit(&mut changed, apply_tombstones) {
            Some(frame) => filtered.extend_from_slice(&frame.bytes),
            None => removed_count += 1,
        }
    }
    changed.then_some((filtered, removed_count))
}
