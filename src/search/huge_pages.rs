//! Memory for tables that are read at random, where finding the page costs as much as reading it.

const HUGE_PAGE: usize = 2 << 20;

/// A table of default values, on huge pages where the system has them. `None` if the memory cannot be had.
pub fn table<T: Default>(length: usize) -> Option<Vec<T>> {
    let mut table = Vec::new();
    // The spare room lets the table's end lie on a whole huge page too.
    table.try_reserve_exact(length.checked_add(HUGE_PAGE / size_of::<T>())?).ok()?;
    #[cfg(all(feature = "cli", target_os = "linux"))]
    advise(table.spare_capacity_mut());
    table.resize_with(length, T::default);
    Some(table)
}

#[cfg(all(feature = "cli", target_os = "linux"))]
fn advise<T>(memory: &mut [T]) {
    use nix::sys::mman::{MmapAdvise, madvise};

    let skipped = memory.as_ptr().align_offset(HUGE_PAGE);
    let Some(aligned) = memory.get_mut(skipped..) else { return };
    let bytes = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies inside memory that is ours alone, and this advice changes how it is
    // backed but never what it holds. docs/performance.md has the gain.
    let advised = unsafe {
        madvise(std::ptr::NonNull::from(aligned).cast(), bytes, MmapAdvise::MADV_HUGEPAGE)
    };
    advised.unwrap_or_else(|error| log::debug!("no huge pages: {error}"));
}
