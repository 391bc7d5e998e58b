use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
};

use anyhow::{Context, Result, ensure};

use super::{Record, Study, files, whole};

/// How a study is divided for cross-validation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The folds under `split/CV`.
    #[default]
    Folds,
    /// One fold for each participant, who is wholly left out of its training.
    LeaveOneUserOut,
    /// New listeners and unseen tracks. Participants and tracks are each dealt into ten groups, and each pair of
    /// groups is a fold whose training has neither those participants nor those tracks.
    Unseen,
}

const UNSEEN_GROUPS: usize = 10;

/// Indexes into [`Study::records`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// What a model may learn from.
    pub train: Vec<usize>,
    /// What it is scored on.
    pub test: Vec<usize>,
}

impl Study {
    /// The folds of this study, which was loaded from `folder`.
    pub fn folds(&self, folder: &Path, protocol: Protocol) -> Result<Vec<Fold>> {
        match protocol {
            Protocol::Folds => self.listed_folds(folder),
            Protocol::LeaveOneUserOut => {
                let listeners = self.listeners();
                ensure!(listeners.len() > 1, "leaving one user out needs at least two users");
                let without = |listener| {
                    let (test, train) = (0..self.records.len()).partition(|&at| self.records[at].listener == listener);
                    Fold { train, test }
                };
                Ok(listeners.into_iter().map(without).collect())
            }
            Protocol::Unseen => Ok(self.unseen_folds()),
        }
    }

    fn unseen_folds(&self) -> Vec<Fold> {
        let listeners = self.listeners();
        let rated: BTreeSet<_> = self.records.iter().map(|record| record.track).collect();
        let mut heard = HashSet::new();
        let place = |record: &Record| {
            let ranks = [listeners.partition_point(|&id| id < record.listener), rated.range(..record.track).count()];
            (ranks.map(|rank| rank % UNSEEN_GROUPS), heard.insert((record.listener, record.track)))
        };
        let places: Vec<_> = self.records.iter().map(place).collect();
        let fold = |number: usize| {
            let groups = [number / UNSEEN_GROUPS, number % UNSEEN_GROUPS];
            let all = || 0..places.len();
            Fold {
                train: all().filter(|&at| places[at].0[0] != groups[0] && places[at].0[1] != groups[1]).collect(),
                // A track that the listener rated before is not unseen.
                test: all().filter(|&at| places[at] == (groups, true)).collect(),
            }
        };
        (0..UNSEEN_GROUPS * UNSEEN_GROUPS).map(fold).filter(|fold| !fold.test.is_empty()).collect()
    }

    fn listed_folds(&self, folder: &Path) -> Result<Vec<Fold>> {
        let name = |number: usize, part: &str| format!("split/CV/fold{number}_{part}.npy");
        // Fold 0 is always read, so that a folder without it gets an error that names the file.
        let numbers = (0..).take_while(|&number| number == 0 || folder.join(name(number, "test")).exists());
        let read = |number| {
            let train = self.listed_records(folder, &name(number, "train"))?;
            let test = self.listed_records(folder, &name(number, "test"))?;
            let trained_on: HashSet<_> = train.iter().collect();
            ensure!(!test.iter().any(|at| trained_on.contains(at)), "fold {number} tests records that it trains on");
            Ok(Fold { train, test })
        };
        numbers.map(read).collect()
    }

    fn listed_records(&self, folder: &Path, name: &str) -> Result<Vec<usize>> {
        let (_, ids) = files::npy(folder, name)?;
        ensure!(!ids.is_empty(), "{name} lists no records");
        let find = |id| whole::<usize>(id).and_then(|id| self.records.binary_search_by_key(&id, |x| x.id).ok());
        let indexes = ids.into_iter().map(|id| find(id).with_context(|| format!("{name}: there is no record {id}")));
        let mut indexes = indexes.collect::<Result<Vec<_>>>()?;
        indexes.sort_unstable();
        Ok(indexes)
    }
}
