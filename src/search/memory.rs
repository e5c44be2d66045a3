//! What the search keeps from one move to the next.

use std::sync::Arc;

use super::Settings;
use super::history::History;
use super::table::Table;
use crate::eval::Scratch;
use crate::variant::Variant;

#[derive(Default)]
pub struct Memory {
    table: Table,
    /// The size that was last asked for, whether or not it could be had.
    megabytes: u32,
    /// One for each thread.
    threads: Vec<ThreadMemory>,
    /// The game that all this is about.
    variant: Option<Arc<Variant>>,
    /// Whether the evaluations that it holds could use a network.
    network: bool,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct ThreadMemory {
    pub history: History,
    pub scratch: Scratch,
}

impl Memory {
    /// Fits the memory to a game and the settings. The error says that a smaller table is in use.
    pub fn prepare(&mut self, variant: &Arc<Variant>, settings: &Settings) -> Result<(), String> {
        if !self.variant.as_ref().is_some_and(|known| Arc::ptr_eq(known, variant)) {
            self.threads.clear();
            self.clear();
            self.variant = Some(variant.clone());
        }
        if std::mem::replace(&mut self.network, settings.network) != settings.network {
            self.clear();
        }
        self.threads.resize_with(settings.threads.max(1) as usize, || {
            let mut memory = ThreadMemory::default();
            memory.history.reset(variant);
            memory
        });
        let wanted = settings.hash_mb.max(1);
        if std::mem::replace(&mut self.megabytes, wanted) == wanted {
            return Ok(());
        }
        self.table = Table::default();
        let sizes = std::iter::successors(Some(wanted), |size| (*size > 1).then_some(size / 2));
        let mut tables = sizes.filter_map(|size| Some((size, Table::with_megabytes(size)?)));
        let (size, table) = tables.next().expect("there is memory for the smallest hash table");
        self.table = table;
        if size == wanted {
            Ok(())
        } else {
            Err(format!("there is no memory for a hash table of {wanted} MB; using {size} MB"))
        }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if let Some(variant) = self.variant.as_ref().filter(|_| std::mem::take(&mut self.is_used)) {
            self.table.clear();
            for ThreadMemory { history, scratch } in &mut self.threads {
                history.reset(variant);
                scratch.clear();
            }
        }
    }

    pub(super) fn begin_search(&mut self) -> (&Table, &mut [ThreadMemory]) {
        self.is_used = true;
        self.table.begin_search();
        (&self.table, &mut self.threads)
    }
}
