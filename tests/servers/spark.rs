//! Real Spark: our catalog and sandbox, a server that is not ours, and the life of the one that a run starts.

use std::io::{self, BufRead, BufReader};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use sqlparity_emulation::Dialect;
use sqlparity_engines::databricks::Databricks;
use sqlparity_engines::databricks::connect::{Address, Client, Error, Table};
use sqlparity_engines::databricks::installation::Installation;
use sqlparity_engines::databricks::server::{STAND_IN, Server, shared_token};
use tempfile::TempPath;

use crate::suite::{self, Subject};
use crate::support::{Sandbox, json};

const ENDLESS: &str = "BEGIN DECLARE n INT DEFAULT 0; WHILE n = 0 DO SET n = 0; END WHILE; SELECT a FROM t; END";

/// Of a stand-in that all tests share. It ends with their process.
fn address() -> String {
    static SHARED: LazyLock<(Server, TempPath)> = LazyLock::new(|| start(STAND_IN));
    SHARED.0.address().to_string()
}

fn start(properties: &str) -> (Server, TempPath) {
    let server = Server::start(&Installation::find().unwrap(), properties).unwrap();
    let token = server.share().unwrap();
    (server, token)
}

suite::conformance!(conformance, subject(address()));

#[test]
fn a_dead_server_is_an_error_and_never_an_outcome() {
    let (server, _token) = start(STAND_IN);
    subject(server.address().to_string()).death_is_an_error(|| {
        signal("KILL", &server.process_id().to_string());
        wait_until(|| !server.is_running());
    });
}

fn subject(address: String) -> Subject {
    Subject {
        engine: Box::new(Databricks::new(Some(address), Duration::from_secs(25))),
        source: Dialect::Tsql,
        lacks: &[],
        clocks: &["now()", "current_timestamp", "current_date", "curdate()", "localtimestamp()", "current_time()"],
        copy_table: "CREATE TABLE made AS SELECT * FROM t",
        endless: ENDLESS,
    }
}

fn exec_at(address: &str, options: &str, script: &str) -> Json {
    let sandbox = Sandbox::with(&[("script.sql", script)]);
    json(sandbox.command(&format!("exec --dialect databricks --spark-remote {address} {options} script.sql"))).1
}

fn exec(script: &str) -> Json {
    exec_at(&address(), "", script)
}

#[track_caller]
fn assert_rows(answer: &Json, rows: Json) {
    assert_eq!(answer["results"][0]["rows"], rows, "{answer}");
}

#[test]
fn tables_change_as_delta_tables_do() {
    let answer = exec(
        "CREATE SCHEMA s;
        CREATE TABLE s.t (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10), a INT, b STRING DEFAULT 'new') USING DELTA;
        INSERT INTO s.t (a) VALUES (9);
        TRUNCATE TABLE s.t;
        INSERT OVERWRITE s.t (a) VALUES (1), (2), (3);
        UPDATE s.t SET b = 'set' WHERE a = 1;
        DELETE FROM s.t WHERE a = 2;
        MERGE INTO s.t USING (SELECT 3 AS x UNION ALL SELECT 4) v ON a = x
          WHEN MATCHED THEN UPDATE SET b = 'merged' WHEN NOT MATCHED THEN INSERT (a) VALUES (x);
        ALTER TABLE s.t ADD COLUMN c INT;
        ALTER TABLE s.t RENAME COLUMN b TO note;
        CREATE OR REPLACE TABLE s.t AS SELECT * FROM s.t WHERE id >= 10;
        CREATE VIEW v AS SELECT * FROM s.t;
        SELECT a, note, c FROM v ORDER BY a",
    );
    assert_rows(&answer, json!([["1", "set", null], ["3", "merged", null], ["4", "new", null]]));
}

#[test]
fn a_write_that_delta_refuses_is_an_error() {
    let table = "CREATE TABLE t (a INT NOT NULL, b VARCHAR(1), CONSTRAINT positive CHECK (a > 0)); INSERT INTO t VALUES (1, 'x')";
    for (write, condition) in [
        ("UPDATE t SET a = NULL", "NOT_NULL"),
        ("UPDATE t SET a = 0", "CHECK_CONSTRAINT"),
        ("UPDATE t SET b = 'xy'", "EXCEED_LIMIT_LENGTH"),
        (
            "MERGE INTO t USING (SELECT 1 AS x UNION ALL SELECT 1) v ON a = x WHEN MATCHED THEN UPDATE SET b = 'y'",
            "CARDINALITY",
        ),
    ] {
        let answer = exec(&format!("{table}; {write}"));
        assert!(answer["errors"][0]["message"].as_str().is_some_and(|it| it.contains(condition)), "{write}: {answer}");
    }
}

#[test]
fn no_handler_catches_what_the_stand_in_lacks() {
    for statement in [
        "UPDATE t SET a = 1",
        "SELECT h3_h3tostring(1)",
        "SELECT c:a FROM t",
        "SELECT a FROM t ORDER BY a SORT BY a",
        "SELECT (SELECT a FROM t u WHERE u.a > t.a GROUP BY u.a, t.a) FROM t",
        "EXECUTE IMMEDIATE 'SELECT :' || 'marker'",
    ] {
        let answer = exec(&under_handlers(statement));
        assert!(answer["unsupported"].is_object(), "{statement}: {answer}");
    }
}

#[test]
fn a_handler_catches_what_databricks_would_raise_too() {
    for statement in [
        "SELECT 1 / 0",
        "SELECT CAST('x' AS INT)",
        "INSERT INTO t (a, c) VALUES (NULL, 'x')",
        "INSERT INTO t (a, c) VALUES (1, 'too long')",
        "SELECT raise_error('no')",
        "SELECT * FROM missing",
        "SELECT missing FROM t",
        "SELECT missing(1)",
    ] {
        assert_rows(&exec(&under_handlers(statement)), json!([["inner"]]));
    }
}

fn under_handlers(statement: &str) -> String {
    let handler = |name| format!("DECLARE EXIT HANDLER FOR SQLEXCEPTION SELECT '{name}';");
    let table = "CREATE TABLE t (a INT NOT NULL, b INT GENERATED ALWAYS AS (a + 1), c VARCHAR(2))";
    format!("{table}; BEGIN {} BEGIN {} {statement}; END; END", handler("outer"), handler("inner"))
}

#[test]
fn an_error_with_long_parameters_keeps_its_condition() {
    let (session, deadline) = (connect(&address()).session(), Instant::now() + Duration::from_secs(60));
    let error = session.query(&format!("SELECT CAST('{}' AS INT)", "x".repeat(1500)), deadline).err().unwrap();
    assert!(matches!(&error, Error::Spark(error) if error.condition == "CAST_INVALID_INPUT"), "{error:?}");
}

#[test]
fn a_cut_connection_loses_no_row_and_repeats_no_write() {
    let (gateway, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), address());
    let token = shared_token(&server.parse().unwrap()).unwrap();
    let client = connect(&format!("sc://{}/;token={token}", gateway.local_addr().unwrap()));
    let (opened, connections) = mpsc::channel();
    thread::spawn(move || {
        for near in gateway.incoming().flatten() {
            let far = TcpStream::connect(server.trim_start_matches("sc://")).unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                thread::spawn(move || (io::copy(&mut from, &mut to).ok(), to.shutdown(Shutdown::Both).ok()));
            }
            _ = opened.send(near);
        }
    });
    let cut = move || connections.recv().unwrap().shutdown(Shutdown::Both).unwrap();
    let (session, deadline) = (client.session(), Instant::now() + Duration::from_secs(120));
    let rows = |table: Table| table.batches.iter().map(|batch| batch.num_rows()).sum::<usize>();

    session.execute("CREATE TABLE t (a INT)", deadline).unwrap();
    cut();
    session.execute("INSERT INTO t VALUES (1)", deadline).unwrap();
    let mut pieces = session.stream("SELECT id FROM t, range(0, 500000, 1, 20)", deadline);
    let first = rows(pieces.next().unwrap().unwrap());
    cut();
    assert_eq!(first + pieces.map(|piece| rows(piece.unwrap())).sum::<usize>(), 500_000);
}

fn connect(address: &str) -> Client {
    let address: Address = address.parse().unwrap();
    let token = shared_token(&address);
    Client::connect(&address.or_token(token)).unwrap()
}

#[test]
fn the_clock_is_frozen_in_views_and_defaults() {
    let script = "CREATE TABLE t (a INT, d DATE DEFAULT current_date()); INSERT INTO t (a) VALUES (1);
        CREATE VIEW v AS SELECT d, hour(now()) AS h FROM t; SELECT * FROM v";
    assert_rows(&exec_at(&address(), "--set clock=2020-02-29T13:00:00", script), json!([["2020-02-29", "13"]]));
}

#[test]
fn a_script_reaches_no_file_or_process() {
    let sandbox = Sandbox::with(&[("data.csv", "1")]);
    let (file, folder) = (sandbox.path("data.csv"), sandbox.path("written"));
    let (file, written) = (file.display(), folder.display());
    for script in [
        format!("SELECT * FROM csv.`{file}`"),
        format!("CREATE TEMP VIEW v USING csv OPTIONS (path '{file}')"),
        format!("CREATE TABLE t (a INT) LOCATION '{written}'"),
        format!("CREATE SCHEMA s LOCATION '{written}'"),
        format!("INSERT OVERWRITE DIRECTORY '{written}' USING csv SELECT 1"),
        format!("BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SELECT 1; EXECUTE IMMEDIATE 'ADD ' || 'JAR {file}'; END"),
        "SELECT TRANSFORM (1) USING 'cat'".into(),
        "SELECT java_method('java.lang.Math', 'abs', -1)".into(),
        "SET spark.sql.runSQLOnFiles = true".into(),
    ] {
        let answer = exec(&script);
        assert!(answer["unsupported"].is_object() && !folder.exists(), "{script}: {answer}");
    }
}

#[test]
fn a_script_reaches_no_network_or_environment() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let (host, path) = (listener.local_addr().unwrap(), std::env::var("PATH").unwrap());
    for script in [
        format!("SELECT * FROM csv.`http://{host}/a.csv`"),
        format!("CREATE TABLE t USING jdbc OPTIONS (url 'jdbc:derby://{host}/d', dbtable 't'); SELECT * FROM t"),
        format!("ADD JAR 'http://{host}/a.jar'"),
        format!("CREATE FUNCTION f AS 'a.B' USING JAR 'http://{host}/a.jar'; SELECT f()"),
        format!("SELECT xpath_string('<!DOCTYPE a SYSTEM \"http://{host}/a.dtd\"><a/>', 'a')"),
        "SELECT '${env:PATH}'".into(),
    ] {
        let answer = exec_at(&address(), "--time-limit 60", &script).to_string();
        assert!(listener.accept().is_err() && !answer.contains(&path), "{script}: {answer}");
    }
}

#[test]
fn a_wrong_token_is_refused_and_not_shown() {
    let answer = exec_at(&format!("{}/;token=guessed", address()), "", "SELECT 1").to_string();
    assert!(answer.contains("needs a valid token") && !answer.contains("guessed"), "{answer}");
}

#[test]
fn a_plain_spark_is_used_only_in_a_scratch_schema() {
    let (server, _token) = start("spark.master=local[1]\nspark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1");
    let exec = |script| exec_at(&server.address().to_string(), "", script);
    assert_rows(&exec("CREATE TABLE t (a INT); INSERT INTO t VALUES (7); SELECT a FROM t"), json!([["7"]]));
    for script in [
        "CREATE TABLE default.t (a INT)",
        "CREATE TABLE t (a INT); UPDATE t SET a = 1",
        "CREATE TABLE t (a INT) USING DELTA",
    ] {
        assert!(exec(script)["unsupported"].is_object(), "{script}");
    }
    let (session, deadline) =
        (Client::connect(&server.address()).unwrap().session(), Instant::now() + Duration::from_secs(600));
    let count =
        |sql| session.execute(sql, deadline).unwrap().batches.iter().map(|batch| batch.num_rows()).sum::<usize>();
    assert_eq!((count("SHOW SCHEMAS"), count("SHOW TABLES")), (1, 0));

    let endless = "CREATE TABLE t (a INT); SELECT max(id % 7) FROM range(1000000000000000)";
    let sandbox = Sandbox::with(&[("script.sql", endless)]);
    let command = format!("exec --dialect databricks --spark-remote {} --time-limit 600 script.sql", server.address());
    let mut run = sandbox.command(&command).spawn().unwrap();
    let job = |seconds| session.query("SELECT sum(id) FROM range(9)", Instant::now() + Duration::from_secs(seconds));
    // The script's job takes the server's only core.
    wait_until(|| count("SHOW SCHEMAS") == 2 && job(3).is_err());
    // As `timeout` does, which sends it to the process and then to its group.
    ["TERM", "TERM"].iter().for_each(|name| signal(name, &run.id().to_string()));
    assert_eq!((run.wait().unwrap().code(), count("SHOW SCHEMAS")), (Some(130), 1));
    assert!(job(120).is_ok(), "the script is still running");
}

#[test]
fn without_spark_the_error_says_what_to_install() {
    let sandbox = Sandbox::with(&[("script.sql", "SELECT 1")]);
    let mut command = sandbox.command("exec --dialect databricks script.sql");
    command.env_remove("SPARK_REMOTE").env("SPARK_HOME", sandbox.path("nothing"));
    let (status, answer) = json(command);
    assert!(status == 2 && answer.to_string().contains("pip install"), "{answer}");
}

#[test]
fn killing_spark_keeps_the_finished_verdicts() {
    let case = "from = 'tsql'\nto = 'databricks'\ntrials = 2\n[[conversion]]\nfile = 'converted.sql'\n";
    let sandbox = Sandbox::with(&[]);
    for (name, converted) in [("a", "SELECT a FROM t UNION ALL SELECT 1"), ("b", ENDLESS)] {
        let files = [
            ("case.toml", case),
            ("schema.sql", "CREATE TABLE t (a int)"),
            ("original.sql", "SELECT a FROM t"),
            ("converted.sql", converted),
        ];
        files.iter().for_each(|(file, text)| sandbox.write(&format!("cases/{name}/{file}"), text));
    }
    let mut command = sandbox.command("run cases --jobs 1 --format json");
    let run = command.env_remove("SPARK_REMOTE").stdout(Stdio::piped()).spawn().unwrap();
    // The first case saves its failure as it ends.
    wait_until(|| sandbox.path("sqlparity-out").exists());
    sleep(Duration::from_secs(3));
    let spark = child_of(&run);
    signal("KILL", &spark);

    let output = run.wait_with_output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains(r#""verdict": "fail""#) && report.contains("open-source Spark 4"), "{report}");
    assert!(report.contains("lost the connection to Spark") && output.status.code() == Some(2), "{report}");
    assert!(!is_running(&spark));
}

#[test]
fn the_server_ends_with_the_command_however_that_ends() {
    for name in ["INT", "KILL"] {
        let sandbox = Sandbox::with(&[]);
        let mut command =
            sandbox.command("spark").env("TMPDIR", sandbox.path("")).stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(command.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let client = Client::connect(&printed.parse::<Address>().unwrap()).unwrap();
        assert!(client.session().get("spark.master").is_err(), "it let in a client without the token");

        let spark = child_of(&command);
        signal(name, &command.id().to_string());
        command.wait().unwrap();
        wait_until(|| !is_running(&spark));
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0, "it left its scratch folder");
    }
}

fn child_of(parent: &Child) -> String {
    output_of("pgrep", &["-P", &parent.id().to_string()])
}

fn signal(name: &str, process: &str) {
    assert!(Command::new("kill").args(["-s", name, process]).status().unwrap().success());
}

fn is_running(process: &str) -> bool {
    output_of("ps", &["-o", "stat=", "-p", process]).starts_with(|state| state != 'Z')
}

fn output_of(program: &str, arguments: &[&str]) -> String {
    String::from_utf8(Command::new(program).args(arguments).output().unwrap().stdout).unwrap().trim().to_owned()
}

#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !is_done() {
        assert!(Instant::now() < deadline, "it never happened");
        sleep(Duration::from_millis(100));
    }
}
