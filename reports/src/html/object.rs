//! The list of objects with its filters, and each object in full.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use askama::filters::HtmlSafe;

use super::evidence::Evidence;
use super::listing::Listing;
use super::reconciliation::Extracts;
use super::text::{Code, count, slug};
use super::{changes, coverage, summary};
use crate::record::{Entry, Fault, Finding, Place, Record, Report, Sides, Standing, Verdict};

/// How many bytes of scripts a page shows whole. Beyond this a browser is slow to open it.
const ROOM_FOR_SCRIPTS: usize = 10_000_000;
/// How many objects a browser builds as it opens the page. The bodies of the rest are in `<noscript>`, which is only
/// text to a browser that runs scripts, until the page's own unpacks one.
const MOST_UNPACKED: usize = 1000;
const MOST_BUILT: usize = 10;

/// Each filter's name and label.
const FILTERS: [(&str, &str); 5] =
    [("verdict", "Verdict"), ("status", "Status"), ("kind", "Kind"), ("hazard", "Hazard"), ("change", "Change")];

#[derive(Template)]
#[template(path = "objects.html", whitespace = "minimize")]
pub struct Objects<'a> {
    /// Those that need action come first, and so have the first claim on the room for scripts.
    objects: Vec<Object<'a>>,
}

#[derive(Template)]
#[template(path = "object.html", whitespace = "minimize")]
struct Object<'a> {
    entry: &'a Entry,
    listings: Sides<Option<Listing<'a>>>,
    /// For each of [`FILTERS`], the choices that keep this object.
    facets: [BTreeSet<&'a str>; FILTERS.len()],
    is_packed: bool,
}

/// The verdict on one pair of scripts, with its evidence.
#[derive(Template)]
#[template(path = "comparison.html", whitespace = "minimize")]
struct Comparison<'a> {
    report: &'a Report,
}

#[derive(Template)]
#[template(source = r##"<a href="#object-{{ self::slug(name) }}">{{ name }}</a>"##, ext = "html")]
pub struct Link<'a> {
    name: &'a str,
}

impl HtmlSafe for Objects<'_> {}
impl HtmlSafe for Object<'_> {}
impl HtmlSafe for Comparison<'_> {}
impl HtmlSafe for Link<'_> {}

pub fn link(name: &str) -> Link<'_> {
    Link { name }
}

impl<'a> Objects<'a> {
    pub fn of(record: &'a Record) -> Self {
        let mut entries = Vec::from_iter(&record.entries);
        entries.sort_by_key(|entry| (entry.standing() != Standing::Fail, Reverse(entry.standing())));
        let mut room = ROOM_FOR_SCRIPTS;
        let objects = entries.into_iter().enumerate();
        Self { objects: objects.map(|(at, entry)| Object::new(entry, at >= MOST_UNPACKED, &mut room)).collect() }
    }

    /// The name and label of each filter that has a choice, and how many objects each choice keeps.
    fn filters(&self) -> Vec<(&'static str, &'static str, BTreeMap<&'a str, usize>)> {
        let filters = FILTERS.into_iter().enumerate().map(|(index, (name, label))| {
            let mut choices = BTreeMap::new();
            for choice in self.objects.iter().flat_map(|object| &object.facets[index]) {
                *choices.entry(*choice).or_default() += 1;
            }
            (name, label, choices)
        });
        filters.filter(|(_, _, choices)| !choices.is_empty()).collect()
    }

    fn abridged(&self) -> usize {
        let listings = self.objects.iter().flat_map(|it| [&it.listings.original, &it.listings.converted]);
        listings.flatten().filter(|listing| !listing.is_whole()).count()
    }
}

impl<'a> Object<'a> {
    fn new(entry: &'a Entry, is_packed: bool, room: &mut usize) -> Self {
        let faults = faults(entry);
        let listings = entry.scripts.as_ref().map(|script| Some(Listing::new(script.as_ref()?, &faults, room)));
        let facets = [
            BTreeSet::from([verdict(entry)]),
            statuses(entry).chain(entry.needs_action().then_some("needs action")).collect(),
            entry.kind.as_deref().into_iter().collect(),
            coverage::hazards(entry).map(|(hazard, ..)| hazard).collect(),
            changes::kinds(entry).map(|kind| kind.label).collect(),
        ];
        Self { entry, listings, facets, is_packed }
    }

    /// As in `verdict:fail hazard:top-ties`, for the page's script.
    fn facet_words(&self) -> String {
        let filters = FILTERS.iter().zip(&self.facets);
        let words =
            filters.flat_map(|((name, _), choices)| choices.iter().map(move |it| format!("{name}:{}", slug(it))));
        Vec::from_iter(words).join(" ")
    }

    fn tags(&self) -> impl Iterator<Item = &'static str> {
        changes::kinds(self.entry).map(|kind| kind.label).chain(statuses(self.entry))
    }

    /// What stands beside its name while it is folded.
    fn headline(&self) -> String {
        if let Some(found) = &self.entry.reconciliation {
            return found.headline();
        }
        let issue = self.entry.issues().into_iter().next().map(|issue| issue.message);
        let of_report = |report: &Report| match (report.findings.first(), report.reasons.first()) {
            (Some(finding), _) => finding.message.clone(),
            (_, Some(reason)) => reason.message.clone(),
            _ => format!("no difference in {}", count(report.trials, "dataset")),
        };
        issue.or(self.entry.report.as_ref().map(of_report)).unwrap_or_default()
    }

    /// Each side's title, script and hash.
    fn sides(&self) -> [(&'static str, Option<&Listing<'a>>, Option<&String>); 2] {
        let (listings, hashes) = (&self.listings, &self.entry.hashes);
        [
            ("Original", listings.original.as_ref(), hashes.original.as_ref()),
            ("Converted", listings.converted.as_ref(), hashes.converted.as_ref()),
        ]
    }

    /// As in a job's step or a view of the schema. Of such code, the record has only what the terminal shows.
    fn has_fault_elsewhere(&self) -> bool {
        let Entry { scripts, upstream, .. } = self.entry;
        let is_listed = |place| scripts.as_ref().any(|script| script.iter().any(|it| it.range_of(place).is_some()));
        upstream.is_none() && faults(self.entry).into_iter().any(|place| place.region.is_some() && !is_listed(place))
    }

    fn extracts(&self) -> Option<Extracts<'a>> {
        self.entry.reconciliation.as_ref().map(|found| Extracts { found })
    }

    fn comparison(&self) -> Option<Comparison<'a>> {
        self.entry.report.as_ref().map(|report| Comparison { report })
    }
}

impl Comparison<'_> {
    /// The places of the sites, by hazard, grade and the grade's reason.
    fn sites(&self) -> BTreeMap<(&str, &str, Option<&str>), Vec<&Place>> {
        let mut sites = BTreeMap::<_, Vec<_>>::new();
        for site in &self.report.sites {
            sites.entry((&*site.hazard, &*site.grade, site.why.as_deref())).or_default().push(&site.place);
        }
        sites
    }

    /// The places of the branches, by grade.
    fn branches(&self) -> BTreeMap<&str, Vec<&Place>> {
        let mut branches = BTreeMap::<_, Vec<_>>::new();
        for branch in &self.report.branches {
            branches.entry(&*branch.grade).or_default().push(&branch.place);
        }
        branches
    }

    /// As in "line 2, line 7, views.sql:4".
    fn lines(&self, places: &[&Place]) -> String {
        let label = |place: &&Place| match (&place.file, place.line) {
            (Some(file), Some(line)) if *file == self.report.scripts.original => Some(format!("line {line}")),
            _ => place.label(),
        };
        let mut labels = Vec::from_iter(places.iter().filter_map(label));
        labels.dedup();
        labels.join(", ")
    }

    /// An even spread shows more shapes than the first few, which are sorted.
    fn built(&self) -> impl Iterator<Item = Vec<Code<'_>>> {
        let shown = self.report.built.iter().step_by(self.report.built.len().div_ceil(MOST_BUILT).max(1));
        shown.map(|built| built.text.trim().lines().map(Code).collect())
    }
}

fn verdict(entry: &Entry) -> &'static str {
    entry.verdict().map_or("error", Verdict::name)
}

fn statuses(entry: &Entry) -> impl Iterator<Item = &'static str> + use<> {
    let is_case_of_a_fault = entry.expect != Verdict::Pass;
    let statuses = [
        ("as expected", is_case_of_a_fault && entry.as_expected),
        ("not as expected", is_case_of_a_fault && !entry.as_expected),
        ("nondeterministic", entry.nondeterminism.is_some()),
        ("signed off", entry.standing() == Standing::SignedOff),
        ("stale sign-off", entry.has_stale_sign_off()),
        ("blamed upstream", entry.upstream.is_some()),
        ("edited by hand", entry.edited),
        ("dead code", entry.dead),
    ];
    statuses.into_iter().filter_map(|(status, holds)| holds.then_some(status))
}

/// The code to mark, on either side.
fn faults(entry: &Entry) -> Vec<&Place> {
    let of_reports = entry.report.iter().flat_map(|report| {
        report.findings.iter().flat_map(guilty).chain(report.reasons.iter().map(|reason| &reason.place))
    });
    of_reports.chain(entry.error.iter().map(|error| &error.place)).collect()
}

/// The narrowest places that a finding names.
fn guilty(finding: &Finding) -> Vec<&Place> {
    let causes = Vec::from_iter(finding.causes().map(|cause| &cause.place));
    if causes.is_empty() { vec![finding.slip.as_ref().map_or(&finding.place, |slip| &slip.place)] } else { causes }
}

fn breakage(Fault { table, kind }: &Fault) -> String {
    format!("{table} ({})", kind.replace('-', " "))
}
