//! The search for witnesses, on targets that random data seldom or never hits.

use std::ops::Range;

use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::plan::ProbeKind;
use sqlparity_emulation::{Dataset, Outcome, Outcomes, Runner, Script};
use sqlparity_generators::{Aim, Effort, Generator, Grade, Hints, aim, check_legal};

use super::{returns_rows, schema, script, shown};

const SHOP: &str = "
    CREATE TABLE region (id int PRIMARY KEY, name varchar(20) NOT NULL UNIQUE);
    CREATE TABLE customer (id int IDENTITY PRIMARY KEY, region_id int NOT NULL REFERENCES region, tier char(1), born date);
    CREATE TABLE product (sku varchar(8) PRIMARY KEY, kind varchar(10), weight int);
    CREATE TABLE sale (id int PRIMARY KEY, customer_id int NOT NULL REFERENCES customer, status varchar(10),
        placed datetime NOT NULL, shipped datetime, CHECK (shipped >= placed));
    CREATE TABLE line (sale_id int REFERENCES sale, sku varchar(8) REFERENCES product,
        qty int NOT NULL CHECK (qty BETWEEN 1 AND 99), price decimal(9,2) NOT NULL, PRIMARY KEY (sale_id, sku));";

const FIVE_TABLES: &str = "
    FROM region r JOIN customer c ON c.region_id = r.id JOIN sale s ON s.customer_id = c.id
    JOIN line l ON l.sale_id = s.id JOIN product p ON p.sku = l.sku
    WHERE r.name = 'North' AND c.tier = 'G' AND s.status IN ('paid', 'sent') AND YEAR(s.placed) = 2019
        AND p.kind LIKE 'tool%' AND p.weight BETWEEN 70 AND 75 AND l.qty > 40";

const SEEDS: Range<u64> = 0..2;
/// Enough for what is not hard to find.
const QUICK: Effort = Effort(15);

pub fn search(script: &Script, seed: u64, effort: Effort) -> Aim {
    let generator = Generator::new(script.schema(), &Hints::for_script(script)).unwrap();
    aim(&generator, script, seed, effort, &tells_apart)
}

/// Minds the order of rows only where the original fixes it wholly.
fn tells_apart(_: &Dataset, original: &Outcomes, mutant: &Outcomes) -> bool {
    let same = |own: &Outcome, other: &Outcome| {
        let tables = |outcome: &Outcome| {
            let written = outcome.tables.iter().filter_map(|table| table.rows.clone());
            shown(&Dataset { tables: outcome.results.iter().map(|it| it.rows.clone()).chain(written).collect() })
        };
        let is_in_order = own.results.iter().zip(&other.results).all(|(own, other)| {
            own.tie_ends.as_ref().is_none_or(|ends| ends.len() < own.rows.len()) || own.rows == other.rows
        });
        own.errors.is_empty() == other.errors.is_empty() && tables(own) == tables(other) && is_in_order
    };
    mutant.iter().any(|other| !original.iter().any(|own| same(own, other)))
}

/// For every seed, each wrong version of the script differs from it on one of the first 40 datasets.
#[track_caller]
fn check_caught(ddl: &str, sql: &str, edits: &[(&str, &str)]) {
    check_caught_with(SEEDS, ddl, sql, edits);
}

#[track_caller]
pub fn check_caught_with(seeds: Range<u64>, ddl: &str, sql: &str, edits: &[(&str, &str)]) {
    let schema = schema(ddl);
    let original = script(&schema, sql);
    for seed in seeds {
        let aim = search(&original, seed, Effort::default());
        aim.witnesses.iter().for_each(|witness| check_legal(&schema, &witness.data).unwrap());
        assert_eq!(graded(&aim, Grade::Unexercised), Vec::<&str>::new(), "seed {seed}");
        for (right, wrong) in edits {
            assert!(sql.contains(right), "{right}");
            let (mut own, mut other) =
                (Runner::new(&original), Runner::new(&script(&schema, &sql.replace(right, wrong))));
            let mut first = aim.witnesses.iter().take(40).map(|witness| &witness.data);
            let is_caught = first.any(|data| tells_apart(data, &own.outcomes(data), &other.outcomes(data)));
            assert!(is_caught, "seed {seed} missed `{wrong}` for `{right}`");
        }
    }
}

fn graded(aim: &Aim, grade: Grade) -> Vec<&'static str> {
    aim.sites.iter().filter(|site| site.1 == grade).map(|(site, _)| site.hazard.name).collect()
}

fn grades_of(sql: &str, hazard: &str) -> Vec<Grade> {
    let aim = search(&script(&schema(SHOP), sql), 0, QUICK);
    aim.sites.iter().filter(|(site, _)| site.hazard.name == hazard).map(|site| site.1).collect()
}

#[test]
fn finds_a_tie_behind_a_selective_filter_over_five_tables() {
    check_caught(
        SHOP,
        &format!("SELECT s.id, RANK() OVER (ORDER BY l.price) AS place {FIVE_TABLES}"),
        &[("RANK", "DENSE_RANK"), ("> 40", ">= 40"), ("AND 75", "AND 74"), (", 'sent'", ""), ("c.tier = 'G'", "1 = 1")],
    );
}

#[test]
fn finds_groups_of_nine_ten_and_eleven() {
    let edits = [(">= 10", ">= 9"), (">= 10", "> 10"), (">= 10", "= 10")];
    check_caught(SHOP, &format!("SELECT c.id {FIVE_TABLES} GROUP BY c.id HAVING COUNT(*) >= 10"), &edits);
    check_caught(SHOP, "SELECT sale_id FROM line GROUP BY sale_id HAVING COUNT(DISTINCT price) >= 10", &edits);
}

#[test]
fn finds_a_sum_on_its_boundary() {
    let edits = [("> 1000", ">= 1000"), ("> 1000", "> 1001")];
    check_caught(SHOP, "SELECT sku FROM line GROUP BY sku HAVING SUM(price) > 1000 AND COUNT(*) > 2", &edits);
    // No fewer than eleven rows make the sum.
    check_caught(SHOP, "SELECT sku FROM line GROUP BY sku HAVING SUM(qty) > 1000", &edits);
}

#[test]
fn finds_one_particular_date() {
    check_caught(
        SHOP,
        "SELECT s.id FROM sale s JOIN customer c ON c.id = s.customer_id
         WHERE DATEADD(day, 45, c.born) = '1987-03-14' AND CAST(s.placed AS date) = '2021-11-05'",
        &[
            ("45", "44"),
            ("11-05", "11-06"),
            ("= '2021-11-05'", "IN ('2021-11-05', '2021-11-04')"),
            ("= '1987", ">= '1987"),
        ],
    );
}

#[test]
fn brings_a_rare_awkward_value_through_joins_and_filters() {
    // The Thursday of a week lies in that week's ISO year.
    let iso_year = "YEAR(DATEADD(day, 3 - DATEDIFF(day, '1900-01-01', s.placed) % 7, s.placed))";
    let sql = "SELECT TOP 3 s.id, YEAR(s.placed) FROM sale s JOIN customer c ON c.id = s.customer_id
               WHERE c.tier = 'G' AND s.status = 'paid' AND s.placed >= '2023-06-01' ORDER BY s.id DESC";
    check_caught_with(0..4, SHOP, sql, &[("YEAR(s.placed)", iso_year)]);
}

#[test]
fn finds_boundaries_that_take_two_columns() {
    check_caught(
        SHOP,
        "SELECT s.id FROM sale s JOIN line l ON l.sale_id = s.id
         WHERE DATEDIFF(day, s.placed, s.shipped) > 30 AND l.qty * l.price >= 500 AND l.qty > 3",
        &[("> 30", ">= 30"), ("> 30", "> 31"), (">= 500", "> 500"), (">= 500", ">= 499")],
    );
}

#[test]
fn finds_a_quotient_that_a_float_rounds_the_other_way() {
    check_caught(
        "CREATE TABLE score (hits int, tries int)",
        "SELECT CAST(1.0 * hits / NULLIF(tries, 0) AS decimal(18,2)) FROM score",
        &[("1.0 * hits / NULLIF(tries, 0)", "ROUND(1e0 * hits / NULLIF(tries, 0) * 100, 0) / 100")],
    );
}

#[test]
fn joins_with_the_one_seeded_row_that_passes() {
    let rows: Vec<String> = (1..=60).map(|number| format!("({}, 'n{number}')", number * 37)).collect();
    check_caught(
        &format!(
            "CREATE TABLE code (id int, name varchar(5)); INSERT code VALUES {};
             CREATE TABLE item (code int, size int)",
            rows.join(", ")
        ),
        "SELECT size FROM item JOIN code ON code.id = item.code WHERE name + '!' = 'n53!' AND size > 5",
        &[("> 5", ">= 5")],
    );
}

#[test]
fn reaches_nested_branches() {
    let sql = "DECLARE @lines int = (SELECT COUNT(*) FROM line), @most int = (SELECT MAX(qty) FROM line);
        IF @lines = 7 BEGIN
            IF @most * 3 = 171 BEGIN
                IF EXISTS (SELECT 1 FROM product WHERE weight - @most = 1000) SELECT 'deep' AS place;
            END
        END";
    let (script, deep) = (script(&schema(SHOP), sql), sql.find("SELECT 'deep'").unwrap());
    for seed in SEEDS {
        let mut reached = search(&script, seed, Effort::default()).reached.into_iter();
        assert!(reached.any(|it| it.kind == ProbeKind::Statement && it.span.range().start == deep), "seed {seed}");
    }
}

#[test]
fn grades_each_site() {
    assert_eq!(grades_of("SELECT born FROM customer ORDER BY born", "null-order"), [Grade::Witnessed]);
    assert_eq!(grades_of("SELECT id FROM customer ORDER BY id", "null-order"), [Grade::Inert]);
    assert_eq!(grades_of("SELECT ABS(qty) FROM line", "dropped-call"), [Grade::Masked]);
    assert_eq!(grades_of("SELECT ABS(price) FROM line WHERE qty > 99", "dropped-call"), [Grade::Unexercised]);
}

#[test]
fn is_a_pure_function_of_the_seed() {
    let script = script(&schema(SHOP), "SELECT tier, MAX(born) FROM customer WHERE region_id > 3 GROUP BY tier");
    let (one, other) = (search(&script, 5, QUICK), search(&script, 5, QUICK));
    assert_eq!((&one.witnesses, &one.sites), (&other.witnesses, &other.sites));

    let mut used = one.variations();
    let in_turn: Vec<Dataset> = (0..20).map(|number| used.dataset(1, number)).collect();
    assert_eq!(in_turn[19], other.variations().dataset(1, 19));
}

#[test]
fn variations_are_legal_and_pass_a_selective_filter() {
    let script = script(&schema(SHOP), &format!("SELECT s.id {FIVE_TABLES}"));
    let (mut variations, mut runner) = (search(&script, 0, QUICK).variations(), Runner::new(&script));
    let datasets: Vec<Dataset> = (0..200).map(|number| variations.dataset(0, number)).collect();
    datasets.iter().for_each(|data| check_legal(script.schema(), data).unwrap());
    assert!(datasets.iter().filter(|data| returns_rows(&runner.run(data))).count() > 60);
}

#[test]
fn hazards_come_first_and_shrink_to_fixtures() {
    let aim = search(&script(&schema(SHOP), "SELECT weight FROM product WHERE sku > 'a' ORDER BY weight"), 0, QUICK);
    assert!(!aim.witnesses[0].flips[0].hazard.is_slip());

    let minimal = aim.minimal(&tells_apart);
    let kept: Vec<Flip> = minimal.iter().flat_map(|witness| witness.flips.clone()).collect();
    let mut witnessed = aim.witnesses.iter().flat_map(|witness| &witness.flips);
    assert!(witnessed.all(|flip| kept.contains(flip) != flip.hazard.is_slip()));
    assert!(minimal.iter().all(|witness| witness.data.row_count() <= witness.flips.len() + 1));
}

#[test]
fn gives_up_on_a_script_that_never_ends() {
    let sql = "DECLARE @text varchar(max); WHILE 1 = 1 SET @text = REPLICATE('ab', 4000) + 'c'";
    let aim = search(&script(&schema(SHOP), sql), 0, QUICK);
    assert_eq!((aim.runs, aim.witnesses.len()), (2, 0));
}

#[test]
fn the_witnesses_of_a_large_script_reach_each_branch_and_show_most_of_a_rule() {
    let block = |n: usize| {
        let rows = format!("FROM t WHERE kind = {} AND qty > {}", n % 9, n % 5);
        format!("IF EXISTS (SELECT 1 {rows}) SELECT qty / {} AS share {rows}\n", n % 7 + 2)
    };
    let script = script(&schema("CREATE TABLE t (kind int, qty int)"), &String::from_iter((0..90).map(block)));
    let aim = search(&script, 0, QUICK);
    assert!(aim.sites.iter().flat_map(|(site, _)| site.flips()).count() > 1_500, "it must count as large");
    let mut runner = Runner::probing(&script);
    let reached = aim.witnesses.iter().flat_map(|witness| runner.reaches(&witness.data)).collect();
    assert_eq!(script.flow().coverage(&reached).unreached(None).count(), 0);
    let witnessed = graded(&aim, Grade::Witnessed).into_iter().filter(|name| *name == "integer-division").count();
    assert!(witnessed > 45, "{witnessed} of 90");
}
