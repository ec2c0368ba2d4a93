//! Holds the search to a comparison in memory, on random tables, with limits so small that every path is taken.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use arrow::array::{ArrayRef, Float64Array, Int32Array, Int64Array, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use rand::prelude::*;
use rayon::ThreadPoolBuilder;
use sqlparity_reconcile::extract::{self, Format, Pair};
use sqlparity_reconcile::summary::{Rules, Tally};
use sqlparity_reconcile::{Compared, Error, Limits, Options, Progress, Stage, compare};
use sqlparity_reports::record::{Reconciliation, RowCounts};
use tempfile::TempDir;

const TEXTS: [&str; 8] = ["", "a", "a ", "A", "ab", "twelve bytes", "thirteen bytes é", "thirteen bytes è"];

/// An id, a number, two places among the texts, and a number of quarters.
type Row = [Option<i32>; 5];

#[test]
fn the_search_agrees_with_a_naive_comparison() {
    for seed in 0..300 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut sides = random_sides(rng);
        let key = *[&[][..], &[0], &[0], &[2, 0]].choose(rng).unwrap();
        let batch_bytes = *[1, 500, 1 << 20].choose(rng).unwrap();

        let [first, second] = [1, 3].map(|jobs| {
            sides.iter_mut().for_each(|rows| rows.shuffle(rng));
            let files = Files::of(&sides, *[7, 100, 1000].choose(rng).unwrap());
            let limits = Limits {
                last_bucket: *[0, 15, u16::MAX].choose(rng).unwrap(),
                tagged_rows: *[0, 150, usize::MAX].choose(rng).unwrap(),
                sort_bytes: *[2000, 20_000, 1 << 20].choose(rng).unwrap(),
                batch_bytes,
            };
            let options = Options { aggregates: true, limits, ..Options::default() };
            let pool = ThreadPoolBuilder::new().num_threads(jobs).build().unwrap();
            pool.install(|| files.reconcile(key, &options, &|_| ())).unwrap()
        });
        assert_eq!(first, second, "seed {seed}: the order of rows, or the number of threads, matters");

        let (Compared { rows, aggregates }, found) = first;
        let expected = Naive::of(&sides, key);
        assert_eq!(rows, sides.each_ref().map(|rows| rows.len() as u64), "seed {seed}");
        assert_eq!(found.rows, expected.rows, "seed {seed}");
        if let Some(changes) = expected.changes {
            assert_eq!(Vec::from_iter(found.columns.iter().map(|it| it.changed)), changes, "seed {seed}");
        }
        for (rows, found) in sides.iter().zip(&aggregates[1]) {
            let numbers = || rows.iter().filter_map(|row| row[1]);
            let figures = [numbers().reduce(|sum, it| sum + it), numbers().min(), numbers().max()];
            assert_eq!([&found.sum, &found.min, &found.max], figures.map(|it| Some(it?.to_string())).each_ref());
            assert_eq!(found.nulls as usize, rows.len() - numbers().count(), "seed {seed}");
        }
    }
}

/// The right side is the left one with every row moved within the tolerances, so some pairing matches them all.
#[test]
fn a_repeated_key_passes_whenever_some_pairing_is_within_the_tolerances() {
    for seed in 0..150 {
        let rng = &mut StdRng::seed_from_u64(seed);
        // With the smaller batches, the one key has too many rows for a batch, and those of one text do not.
        let (count, ids, texts, batch_bytes) =
            *[(6, 2, 1, 1 << 20), (60, 5, 2, 1 << 20), (400, 1, 1, 1 << 20), (150, 1, 8, 8000)].choose(rng).unwrap();
        // There, rows that are equal cancel, so the sides are kept from sharing any.
        let (step, shift) = if batch_bytes < 1 << 20 { (2, 1) } else { (1, 0) };
        let row = |rng: &mut StdRng| {
            let [id, number, text, quarters] = [ids, 12, texts, 6].map(|end| rng.random_range(0..end));
            [id, number * step, 0, text, quarters].map(Some)
        };
        let left = Vec::from_iter((0..count).map(|_| row(rng)));
        let moved = |&(mut row): &Row| {
            row[1] = row[1].map(|it| it + shift + step * rng.random_range(-1..=1 - shift));
            row[4] = row[4].map(|it| it + rng.random_range(-1..=1));
            row
        };
        let mut right = Vec::from_iter(left.iter().map(moved));
        let options = Options { limits: Limits { batch_bytes, ..Limits::default() }, ..Options::default() };
        let faults = |right: &[Row]| {
            let tolerances = vec![(1, "1".parse().unwrap()), (4, "0.25".parse().unwrap())];
            let rules = Rules { key: vec![0], tolerances, ..Rules::default() };
            let rows = Files::of(&[left.clone(), right.into()], 50).under(rules, &options, &|_| ()).unwrap().1.rows;
            rows.changed + rows.only_left + rows.only_right
        };
        assert_eq!(faults(&right), 0, "seed {seed}");
        right[0][1] = Some(99);
        assert!(faults(&right) > 0, "seed {seed}");
    }
}

#[test]
fn rows_that_exchange_a_cell_differ() {
    let row = |id, number| [Some(id), Some(number), None, None, None];
    let files = Files::of(&[vec![row(1, 10), row(2, 20)], vec![row(1, 20), row(2, 10)]], 10);
    let one_sum = Options { limits: Limits { last_bucket: 0, ..Limits::default() }, ..Options::default() };
    assert_eq!(files.reconcile(&[0], &one_sum, &|_| ()).unwrap().1.rows.changed, 2);
}

#[test]
fn each_stage_runs_to_its_end_and_equal_sides_need_only_one() {
    let all = [Stage::Scanning, Stage::Fetching, Stage::Comparing];
    for (right_rows, stages) in [(50, &all[..1]), (49, &all)] {
        let (files, ended) = (Files::of(&[numbered(50), numbered(right_rows)], 10), Mutex::new(Vec::new()));
        let note = |it: Progress| ended.lock().unwrap().extend((it.done == it.total).then_some(it.stage));
        files.reconcile(&[0], &Options::default(), &note).unwrap();
        let mut ended = ended.into_inner().unwrap();
        ended.dedup();
        assert_eq!(ended, stages);
    }
}

#[test]
fn the_temporary_folder_is_needed_only_for_many_rows_and_is_left_empty() {
    let files = Files::of(&[numbered(500), Vec::new()], 100);
    let temp = files.folder.path().join("temp");
    let roomy = Options { temp: temp.clone(), ..Options::default() };
    let cramped = Options { limits: Limits { sort_bytes: 4000, ..Limits::default() }, ..roomy.clone() };
    let only_left = |options| files.reconcile(&[], options, &|_| ()).map(|(_, found)| found.rows.only_left);

    assert_eq!(only_left(&roomy).unwrap(), 500);
    let message = only_left(&cramped).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot sort the differing rows in {}", temp.display())), "{message}");
    fs::create_dir(&temp).unwrap();
    assert_eq!(only_left(&cramped).unwrap(), 500);
    assert_eq!(fs::read_dir(temp).unwrap().count(), 0);
}

#[test]
fn a_file_that_is_put_right_after_the_scan_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["left.csv", "right.csv"].map(|name| folder.path().join(name));
    fs::write(&paths[0], "id,v\n1,a\n").unwrap();
    fs::write(&paths[1], "id,v\n1,b\n").unwrap();
    let files = Files { folder, paths };
    let overwrite = |it: Progress| {
        if (it.stage, it.done) == (Stage::Fetching, 0) {
            fs::copy(&files.paths[0], &files.paths[1]).unwrap();
        }
    };
    assert!(matches!(files.reconcile(&[0], &Options::default(), &overwrite), Err(Error::Unstable)));
}

fn numbered(count: i32) -> Vec<Row> {
    (0..count).map(|id| [Some(id), None, None, None, None]).collect()
}

/// The right side is the left one, with no edits, a few, or some in every row.
fn random_sides(rng: &mut StdRng) -> [Vec<Row>; 2] {
    let ids = *[1, 5, 200, i32::MAX].choose(rng).unwrap();
    let variety = *[2, TEXTS.len() as i32].choose(rng).unwrap();
    let cell = |rng: &mut StdRng, column: usize| {
        let range = [0..ids, -variety..variety, 0..variety, 0..variety, -1..1][column].clone();
        (!rng.random_ratio(1, if ids > 200 && column == 0 { 500 } else { 6 })).then(|| rng.random_range(range))
    };
    let count = *[0, 1, 2, 30, 300].choose(rng).unwrap();
    let left: Vec<Row> = (0..count).map(|_| std::array::from_fn(|column| cell(rng, column))).collect();
    let share = *[0.0, 0.01, 0.2, 1.0].choose(rng).unwrap();
    let mut right = Vec::new();
    for mut row in left.iter().copied() {
        match rng.random_bool(share).then(|| rng.random_range(0..9)) {
            Some(column @ 0..5) => row[column] = cell(rng, column),
            Some(5) => row.swap(2, 3),
            Some(6) => continue,
            Some(7) => right.extend(vec![row; rng.random_range(1..5)]),
            Some(_) => right.push(std::array::from_fn(|column| cell(rng, column))),
            None => {}
        }
        right.push(row);
    }
    if rng.random() { [left, right] } else { [right, left] }
}

struct Naive {
    rows: RowCounts,
    /// For each column, unless there was a choice of partners.
    changes: Option<[u64; 5]>,
}

impl Naive {
    fn of([left, right]: &[Vec<Row>; 2], key: &[usize]) -> Self {
        let mut unmatched = [Vec::new(), right.clone()];
        for row in left {
            match unmatched[1].iter().position(|other| other == row) {
                Some(at) => _ = unmatched[1].swap_remove(at),
                None => unmatched[0].push(*row),
            }
        }
        let mut by_key = BTreeMap::<Vec<_>, [Vec<Row>; 2]>::new();
        for (side, rows) in unmatched.iter().enumerate() {
            for row in rows {
                let key = if key.is_empty() { row.to_vec() } else { key.iter().map(|&column| row[column]).collect() };
                by_key.entry(key).or_default()[side].push(*row);
            }
        }
        let (mut rows, mut changes) = (RowCounts::default(), Some([0; 5]));
        for [lefts, rights] in by_key.values() {
            let pairs = lefts.len().min(rights.len());
            rows.changed += pairs as u64;
            rows.only_left += (lefts.len() - pairs) as u64;
            rows.only_right += (rights.len() - pairs) as u64;
            match (&lefts[..], &rights[..], &mut changes) {
                ([left], [right], Some(changes)) => {
                    (0..5).for_each(|at| changes[at] += u64::from(left[at] != right[at]))
                }
                _ if pairs > 0 => changes = None,
                _ => {}
            }
        }
        Self { rows, changes }
    }
}

struct Files {
    folder: TempDir,
    paths: [PathBuf; 2],
}

impl Files {
    fn of(sides: &[Vec<Row>; 2], group_rows: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["left.parquet", "right.parquet"].map(|name| folder.path().join(name));
        paths.iter().zip(sides).for_each(|(path, rows)| write(path, rows, group_rows));
        Self { folder, paths }
    }

    fn reconcile(
        &self,
        key: &[usize],
        options: &Options,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(Compared, Reconciliation), Error> {
        self.under(Rules { key: key.into(), samples: 5, ..Rules::default() }, options, progress)
    }

    fn under(
        &self,
        rules: Rules,
        options: &Options,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(Compared, Reconciliation), Error> {
        let format = &Format::default();
        let reading = extract::Options { left: format, right: format, declared: None, ignored: &[] };
        let pair = Pair::open(&self.paths[0], &self.paths[1], reading)?;
        let mut tally = Tally::new(&pair.columns, rules)?;
        Ok((compare(&pair, &mut tally, options, progress)?, tally.finish()?))
    }
}

fn write(path: &Path, rows: &[Row], group_rows: usize) {
    let cells = |column: usize| rows.iter().map(move |row| row[column]);
    let texts = |column| Arc::new(StringArray::from_iter(cells(column).map(|cell| Some(TEXTS[cell? as usize]))));
    let columns: [(_, ArrayRef); 5] = [
        ("id", Arc::new(Int64Array::from_iter(cells(0).map(|cell| cell.map(i64::from))))),
        ("number", Arc::new(Int32Array::from_iter(cells(1)))),
        ("first", texts(2)),
        ("second", texts(3)),
        ("float", Arc::new(Float64Array::from_iter(cells(4).map(|cell| Some(f64::from(cell?) / 4.0))))),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = ArrowWriter::try_new(File::create(path).unwrap(), batch.schema(), None).unwrap();
    for start in (0..rows.len()).step_by(group_rows) {
        writer.write(&batch.slice(start, group_rows.min(rows.len() - start))).unwrap();
        writer.flush().unwrap();
    }
    writer.close().unwrap();
}
