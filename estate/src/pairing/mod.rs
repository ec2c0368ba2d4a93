//! Finds each object's conversion: by its file's path, and then by its name.

mod needs;
mod pieces;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(crate) use needs::prelude;
pub(crate) use pieces::Piece;
use pieces::Role;
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_harness::Names;

use crate::config::Config;
use crate::inventory::{Inventory, Kind, ObjectId};

#[derive(Clone, Debug)]
pub(crate) struct ConvertedFile {
    /// Within the conversions' folder. It is matched with the originals' paths.
    pub path: String,
    /// As reports name it.
    pub name: String,
    pub text: Result<String, String>,
    pub edited: bool,
    pub difference: Option<String>,
}

#[derive(Default)]
pub(crate) struct Pairing {
    files: Vec<ConvertedFile>,
    pieces: Vec<Piece>,
    /// For each object.
    pairs: Vec<Pair>,
    /// The pieces that stand for no original, such as a converter's own macros, by the first word of their names.
    helpers: BTreeMap<String, Vec<usize>>,
    /// The files that each stand for one object, and are plain scripts.
    scripted_files: BTreeSet<usize>,
}

#[derive(Clone, Copy, Default)]
struct Pair {
    /// The converted file that corresponds to the object's.
    file: Option<usize>,
    /// What is tested.
    script: Option<usize>,
    /// What creates the object for those that use it. A routine that became a plain script has none.
    definition: Option<usize>,
}

impl Pairing {
    /// `paths` are those of the inventory's files, within the originals.
    pub fn new(
        inventory: &Inventory,
        paths: &[String],
        files: Vec<ConvertedFile>,
        config: &Config,
        names: &Names,
    ) -> Self {
        let (mut pairs, roles) = pair_files(inventory, paths, &files);
        let mut residents = vec![Vec::new(); files.len()];
        pairs.iter().enumerate().for_each(|(id, pair)| pair.file.into_iter().for_each(|it| residents[it].push(id)));
        let made = |file: usize, targets: &[&ObjectName]| made_by_script(inventory, &residents[file], targets, names);
        let pieces = pieces::cut(&files, &roles, &made, config);
        let mut by_file = vec![Vec::new(); files.len()];
        pieces.iter().enumerate().for_each(|(at, piece)| by_file[piece.file].push(at));

        let mut is_taken = vec![false; pieces.len()];
        let everywhere = (Vec::from_iter(0..pairs.len()), Vec::from_iter(0..pieces.len()));
        for (ids, candidates) in residents.iter().zip(&by_file).chain([(&everywhere.0, &everywhere.1)]) {
            let unpaired = ids.iter().filter(|&&id| pairs[id].definition.is_none());
            let free = candidates.iter().filter(|&&at| !is_taken[at]);
            let (ids, sources): (Vec<ObjectId>, Vec<&ObjectName>) =
                unpaired.filter_map(|&id| Some((id, inventory.objects[id].declared.as_ref()?))).unzip();
            let (free, targets): (Vec<usize>, Vec<&ObjectName>) =
                free.filter_map(|&at| Some((at, pieces[at].declared.as_ref()?))).unzip();
            for (id, found) in ids.into_iter().zip(names.match_tables(&sources, &targets)) {
                pairs[id].definition = found.map(|at| free[at]);
                pairs[id].definition.into_iter().for_each(|piece| is_taken[piece] = true);
            }
        }
        for (object, pair) in inventory.objects.iter().zip(&mut pairs) {
            let takes_rest = |&file: &usize| object.kind.is_script() || roles[file] == Role::Whole;
            let in_file = pair.file.filter(takes_rest).map_or(&[][..], |file| &by_file[file]);
            let rest = in_file.iter().copied().find(|&at| pieces[at].declared.is_none());
            pair.script = rest.filter(|_| object.kind != Kind::Table).or(pair.definition);
        }
        let mut helpers = BTreeMap::<_, Vec<_>>::new();
        for (at, piece) in pieces.iter().enumerate().filter(|&(at, _)| !is_taken[at]) {
            piece.name_words().take(1).for_each(|word| helpers.entry(word).or_default().push(at));
        }
        let scripts = pairs.iter().filter(|pair| pair.script.is_some() && pair.definition.is_none());
        let scripted_files = scripts.filter_map(|pair| pair.file).filter(|&file| roles[file] == Role::Whole).collect();
        Self { files, pieces, pairs, helpers, scripted_files }
    }

    /// The object's conversion, or why it has none.
    pub fn of(&self, id: ObjectId) -> Result<&Piece, String> {
        self.pairs[id].script.map(|at| &self.pieces[at]).ok_or_else(|| match self.file_of(id) {
            Some(ConvertedFile { text: Err(cause), .. }) => format!("it has no conversion: {cause}"),
            Some(ConvertedFile { name, .. }) => {
                format!("it has no conversion: {name} holds nothing that stands for it")
            }
            None => "it has no conversion: no converted file has its path, and nothing converted has its name".into(),
        })
    }

    /// The file in which its conversion is, or should be.
    pub fn file_of(&self, id: ObjectId) -> Option<&ConvertedFile> {
        let Pair { file, script, .. } = self.pairs[id];
        script.map(|at| self.pieces[at].file).or(file).map(|at| &self.files[at])
    }

    pub fn is_defined(&self, id: ObjectId) -> bool {
        self.pairs[id].definition.is_some()
    }
}

/// Gives each object its converted file, and says what each of those stands for.
fn pair_files(inventory: &Inventory, paths: &[String], files: &[ConvertedFile]) -> (Vec<Pair>, Vec<Role>) {
    let mut owners = vec![None; paths.len()];
    let mut is_taken = vec![false; files.len()];
    let keys: [fn(&str) -> String; 3] = [str::to_owned, without_extension, stem];
    for key in keys {
        let free = unique(files.iter().enumerate().filter(|it| !is_taken[it.0]).map(|(at, it)| (key(&it.path), at)));
        let unpaired = unique(paths.iter().enumerate().filter(|it| owners[it.0].is_none()).map(|it| (key(it.1), it.0)));
        for (original, &file) in unpaired.iter().filter_map(|(key, &original)| Some((original, free.get(key)?))) {
            (owners[original], is_taken[file]) = (Some(file), true);
        }
    }
    // A routine from a file of several may have become a file of its own.
    let free = unique(files.iter().enumerate().filter(|it| !is_taken[it.0]).map(|(at, it)| (stem(&it.path), at)));
    let routines = inventory.objects.iter().enumerate().filter(|(_, object)| is_routine(object.kind));
    let spellings = routines.filter_map(|(id, object)| Some((id, object.declared.as_ref()?))).flat_map(|(id, name)| {
        [name.object.to_string(), format!("{}.{}", name.schema, name.object)].map(|it| (it.to_lowercase(), id))
    });
    let mut pairs =
        Vec::from_iter(inventory.objects.iter().map(|it| Pair { file: owners[it.file], ..Pair::default() }));
    for (name, id) in unique(spellings) {
        pairs[id].file = free.get(&name).copied().or(pairs[id].file);
    }

    let mut kinds = vec![Vec::new(); files.len()];
    for (object, pair) in inventory.objects.iter().zip(&pairs).filter(|(object, _)| object.made_by.is_none()) {
        pair.file.into_iter().for_each(|file| kinds[file].push(object.kind));
    }
    let role = |(kinds, is_taken): (&Vec<Kind>, bool)| match kinds[..] {
        [only] if only.is_script() || is_routine(only) => Role::Whole,
        _ if kinds.iter().any(|kind| kind.is_script()) || (kinds.is_empty() && !is_taken) => Role::Mixed,
        _ => Role::Definitions,
    };
    (pairs, kinds.iter().zip(is_taken).map(role).collect())
}

/// The places of the targets whose originals, among these, a script makes.
fn made_by_script(inventory: &Inventory, ids: &[ObjectId], targets: &[&ObjectName], names: &Names) -> Vec<usize> {
    let objects = ids.iter().map(|&id| &inventory.objects[id]);
    let (makers, sources): (Vec<_>, Vec<_>) =
        objects.filter_map(|it| Some((it.made_by, it.declared.as_ref()?))).unzip();
    makers.into_iter().zip(names.match_tables(&sources, targets)).filter_map(|(maker, at)| maker.and(at)).collect()
}

/// Whether its conversion may be a plain script or query.
fn is_routine(kind: Kind) -> bool {
    matches!(kind, Kind::View | Kind::Procedure | Kind::Function | Kind::Macro)
}

/// The values whose key no other has.
fn unique(entries: impl Iterator<Item = (String, usize)>) -> BTreeMap<String, usize> {
    let mut found = BTreeMap::new();
    for (key, value) in entries {
        found.entry(key).and_modify(|shared| *shared = None).or_insert(Some(value));
    }
    found.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn without_extension(path: &str) -> String {
    Path::new(path).with_extension("").to_string_lossy().to_lowercase()
}

fn stem(path: &str) -> String {
    without_extension(path.rsplit('/').next().unwrap_or(path))
}
