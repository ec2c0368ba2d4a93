//! The round trip of a calibration script. The emulator stands for the server, and `printed` for its client.

use std::fs;
use std::path::PathBuf;

use sqlparity_emulation::outcome::{Outcome, ResultSet};
use sqlparity_emulation::{Client, Dialect, Language, Source, SqlError};
use sqlparity_harness::{
    Authority, Calibration, Case, Emulator, Engine, Report, diff, read_calibration, write_calibration,
};
use tempfile::TempDir;

use super::{SALES, assert_notes, summary};

const DATASETS: usize = 10;
const HALVES: &str = "SELECT id, total / 2 AS half FROM sales ORDER BY id";

struct Lab {
    folder: TempDir,
    case: Case,
}

impl Lab {
    fn new(dialect: Dialect, schema: &str, original: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let original = Source::new(folder.path().join("original.sql").to_str().unwrap(), original);
        let case = Case::new(dialect, vec![Source::new("schema.sql", schema)], original.clone(), original);
        Self { folder, case: Case { trials: Some(200), ..case } }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn script(&self) -> Result<String, String> {
        let written = write_calibration(&self.case, &Emulator::new(self.case.from), DATASETS, &self.path("script.sql"));
        assert_eq!(written.map_err(|error| error.to_string())?.notes, [""; 0]);
        Ok(fs::read_to_string(self.path("script.sql")).unwrap())
    }

    /// The emulator has one database, so each dataset's part gets a new emulator.
    fn run(&self, script: &str) -> String {
        let is_teradata = self.case.from == Dialect::Teradata;
        let engine =
            Emulator::of(if is_teradata { Language::utility(Client::Bteq) } else { Language::plain(self.case.from) });
        let is_of_databases =
            |line: &&str| ["USE ", "DATABASE sqlparity", "DB_ID(", "DB_NAME("].iter().any(|it| line.contains(it));
        let script =
            Vec::from_iter(script.trim_start_matches('\u{feff}').lines().filter(|line| !is_of_databases(line)))
                .join("\n");
        let parts = if self.case.from == Dialect::Tsql {
            script.split("\n-- Dataset").collect()
        } else {
            vec![script.as_str()]
        };
        let run = |part: &str| engine.exec(&Source::new("script", &format!("-- {part}")), &self.case.settings).unwrap();
        parts.into_iter().map(|part| printed(&run(part), is_teradata)).collect()
    }

    fn output(&self) -> String {
        self.run(&self.script().unwrap())
    }

    fn read(&self, output: impl AsRef<[u8]>) -> Result<Calibration, String> {
        fs::write(self.path("output.txt"), output).unwrap();
        let read = read_calibration(&self.case, &Emulator::new(self.case.from), DATASETS, &self.path("output.txt"));
        read.map_err(|error| error.to_string())
    }

    #[track_caller]
    fn expect(&self, converted: &str, expected: &str) -> Report {
        let (authority, converted) = (Authority::beside(&self.case.original), Source::new("converted.sql", converted));
        let report =
            diff(&Case { authority, converted, ..self.case.clone() }, &Emulator::new(self.case.from), None).unwrap();
        assert_eq!(summary(&report), expected, "{:?} {:?}", report.reasons, report.source);
        report
    }

    #[track_caller]
    fn round_trip(&self) {
        assert_eq!(self.read(self.output()).unwrap().differences, Some(Vec::new()));
        let source = self.expect(self.case.original.text(), "pass").source.unwrap();
        assert!(source.is_recorded && source.datasets > 1);
    }
}

/// Headers, padding and counts of rows, with each error after the results that come before it in the script.
fn printed(outcome: &Outcome, is_bteq: bool) -> String {
    assert_eq!(outcome.halt, None);
    let table = |set: &ResultSet| {
        let line = |cells: Vec<String>| Vec::from_iter(cells.iter().map(|cell| format!("{cell:30}"))).join(" ") + "\n";
        let names = line(set.columns.iter().map(|column| column.name.to_string()).collect());
        let rows = String::from_iter(set.rows.iter().map(|row| line(row.iter().map(ToString::to_string).collect())));
        let text = format!("{names}{}\n{rows}\n({} rows affected)\n", "-".repeat(names.len()), set.rows.len());
        (set.span.map(|span| span.start), text)
    };
    let message = |error: &SqlError| match is_bteq {
        true => format!(" *** Failure {} {}\n", error.code, error.message),
        false => format!("Msg {}, Level 16, State 1, Line 1\n{}\n", error.code, error.message),
    };
    let mut errors = if is_bteq { &outcome.logged } else { &outcome.errors }.iter().peekable();
    let mut output = String::new();
    for (start, text) in outcome.results.iter().map(table) {
        while let Some(error) = errors.next_if(|error| error.span.map(|span| span.start) < start) {
            output += &message(error);
        }
        output += &text;
    }
    output + &String::from_iter(errors.map(message))
}

#[test]
fn every_type_comes_back_exactly() {
    let schema = "CREATE TABLE t (id int NOT NULL PRIMARY KEY, a nvarchar(8), b char(4), c decimal(38,10), d money, \
                  e float, f real, g datetime, h datetime2(7), i datetimeoffset(3), j date, k time(4), l varbinary(4), \
                  m uniqueidentifier, n bit, o smalldatetime)";
    Lab::new(Dialect::Tsql, schema, "SELECT * FROM t ORDER BY id DESC").round_trip();
}

#[test]
fn procedures_errors_and_tables_come_back() {
    let original = "CREATE PROCEDURE settle @by int, @rows int OUTPUT AS
                    UPDATE sales SET total = total / @by;
                    SELECT @@ROWCOUNT AS changed;
                    IF @by > 0 WITH big AS (SELECT id FROM sales WHERE total > 0) SELECT id FROM big ORDER BY 1;
                    ELSE SELECT 'none' AS id
                    SELECT @rows = COUNT(*) FROM sales;
                    RETURN 3";
    Lab::new(Dialect::Tsql, SALES, original).round_trip();
}

#[test]
fn fabric_and_teradata_work_under_names_of_their_own() {
    let teradata = "CREATE MULTISET TABLE shop.sales (id INTEGER NOT NULL, seller VARCHAR(8) CHARACTER SET UNICODE, \
                    code CHAR(3), total DECIMAL(9,2), rate FLOAT, sold DATE, seen TIMESTAMP(3)) UNIQUE PRIMARY INDEX (id);";
    let fabric = "CREATE TABLE dbo.sales (id int NOT NULL, seller varchar(8), total decimal(9,2), sold date);";
    for (dialect, schema, table) in
        [(Dialect::Teradata, teradata, "shop.sales"), (Dialect::Fabric, fabric, "dbo.sales")]
    {
        let lab = Lab::new(dialect, schema, &format!("DELETE FROM {table} WHERE total < 0;\nSELECT * FROM {table};"));
        let script = lab.script().unwrap();
        assert_eq!(script.matches("sales").count(), script.matches("_sales").count());
        lab.round_trip();
    }
}

#[test]
fn the_output_survives_clients() {
    let lab = Lab::new(Dialect::Tsql, SALES, "SELECT seller, id FROM sales");
    let (script, output) = (lab.script().unwrap(), lab.output());
    let wrap =
        |line: &str| Vec::from_iter(line.as_bytes().chunks(79).map(String::from_utf8_lossy)).join("\r\n\t") + "\r\n";
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let separated = output.replace("    ", "\"|\"").into_bytes();
    let echoed = format!("{script}{output}").into_bytes();
    let code_page = [b"Changed database context to 'caf\xE9'.\n", output.as_bytes()].concat();
    let wrapped = String::from_iter(output.lines().map(wrap)).into_bytes();
    for bytes in [wrapped, utf16(&format!("\u{feff}{output}")), utf16(&output), separated, echoed, code_page] {
        assert_eq!(lab.read(bytes).unwrap().differences, Some(Vec::new()));
    }
}

#[test]
fn damaged_foreign_and_stale_output_is_refused() {
    let lab = Lab::new(Dialect::Tsql, SALES, HALVES);
    let output = lab.output();
    let cut = String::from_iter(output.lines().map(|line| format!("{}\n", &line[..line.len().min(75)])));
    let refusals = [
        (output[..output.len() / 2].to_owned(), "ends before the script does"),
        (cut, "cut short"),
        (output.replacen("3100", "", 1), "cut short or changed"),
        (output.replace("<~D2~>", ""), "missing or changed"),
        (output.replace("Msg ", "Meldung "), "errors are not in this output"),
        (output.replace("<~D1~>", "<~D1~>\nMsg 262, Level 14, State 1\nDenied."), "error 262: Denied."),
        ("id half\n1 2\n".into(), "not the output of a calibration script"),
        (Lab::new(Dialect::Tsql, SALES, "SELECT id FROM sales").output(), "for another case"),
    ];
    for (text, cause) in refusals {
        let error = lab.read(text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(!lab.path("original.recording.json").exists());
}

#[test]
fn a_server_that_differs_overrules_the_emulator() {
    let lab = Lab::new(Dialect::Tsql, SALES, HALVES);
    let output = lab.run(&lab.script().unwrap().replace("total / 2", "total / 3"));
    assert!(!lab.read(output).unwrap().differences.unwrap().is_empty());
    lab.expect(HALVES, "fail values");
    let report = lab.expect(&HALVES.replace("/ 2", "/ 3"), "review unexercised");
    assert_eq!(report.source.unwrap().datasets, report.trials);
}

#[test]
fn a_recording_is_tied_to_the_schema_the_original_and_the_settings() {
    let mut lab = Lab::new(Dialect::Tsql, SALES, HALVES);
    lab.round_trip();
    lab.expect(&HALVES.replace("/ 2", "/ 2.0"), "fail values");
    let recorded = lab.case.clone();
    let changes: [fn(&mut Case); 3] = [
        |case| case.set("datefirst", "1").unwrap(),
        |case| case.schema = vec![Source::new("schema.sql", &SALES.replace("(8)", "(9)"))],
        |case| case.original = Source::new(case.original.name(), &format!("{HALVES} ASC")),
    ];
    for change in changes {
        lab.case = recorded.clone();
        change(&mut lab.case);
        let report = lab.expect(HALVES, "pass");
        assert_notes(&report, "is stale");
        assert_eq!(report.source, None);
    }
}

#[test]
fn nothing_that_could_leave_the_scratch_place_is_written() {
    let outside =
        ["USE sales; SELECT id FROM sales", "SELECT id FROM shop.dbo.sales", "EXEC ('DELETE shop.dbo.sales')"];
    for original in outside {
        let error = Lab::new(Dialect::Tsql, SALES, original).script().unwrap_err();
        assert!(error.contains("may reach outside"), "{error}");
    }
    let unreached = Lab::new(Dialect::Tsql, SALES, "IF 1 = 0 EXEC ('DELETE shop.dbo.sales'); SELECT id FROM sales");
    assert!(unreached.script().unwrap_err().contains("may reach outside"));
    let fabric = Lab::new(Dialect::Fabric, "CREATE TABLE t (id int)", "EXEC ('DELETE t'); SELECT id FROM t");
    assert!(fabric.script().unwrap_err().contains("dynamic SQL"));
    let mut commands = Lab::new(Dialect::Teradata, "", "SELECT id FROM t;");
    commands.case.schema = vec![Source::new("t.btq", ".OS date\nCREATE TABLE t (id INTEGER);").read_by(Client::Bteq)];
    assert!(commands.script().unwrap_err().contains(".OS"));
    let sqlcmd = Lab::new(Dialect::Tsql, SALES, ":on error exit\nSELECT id FROM sales");
    assert!(sqlcmd.script().unwrap_err().contains("`:on error exit` may reach outside"));
    let lab = Lab::new(Dialect::Tsql, SALES, HALVES);
    fs::write(lab.path("script.sql"), "mine").unwrap();
    assert!(lab.script().unwrap_err().contains("sqlparity did not write it"));
}
