//! The HTML report, in a browser.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use sqlparity_reports::html;
use sqlparity_reports::record::{Change, Entry, Record, SignOff, Standing};

use crate::chromium::Chromium;
use crate::support::{Sandbox, json};

/// Each object's name, original and conversion.
const OBJECTS: [(&str, &str, &str); 4] = [
    ("plain", "SELECT id AS needle FROM t", "SELECT id AS needle FROM t"),
    ("halves", "SELECT id,\n  id / 2 AS half FROM t", "SELECT id, id / 2 AS half FROM t"),
    ("padded", "SELECT 'a ' AS a, '' AS b, 1 AS c", "SELECT 'a' AS a, NULL::VARCHAR AS b, 1 AS c"),
    ("tied", "SELECT TOP 1 id FROM t", "SELECT id FROM t LIMIT 1"),
];

/// The record of a real run, with what only an estate would add.
static RECORD: LazyLock<Record> = LazyLock::new(|| {
    let sandbox = Sandbox::with(&[("schema.sql", "CREATE TABLE t (id INT NOT NULL)")]);
    let entry = |(name, original, converted): (&str, &str, &str)| {
        sandbox.write("original.sql", original);
        sandbox.write("converted.sql", converted);
        let arguments = "diff --from tsql --to duckdb --schema schema.sql original.sql converted.sql --trials 20";
        let (_, report) = json(sandbox.command(arguments));
        let script = |file, text| json!({ "file": file, "line": 1, "text": text });
        let entry = json!({
            "name": name, "kind": "view", "expect": "pass", "as_expected": report["verdict"] == "pass",
            "report": report, "text": "", "hashes": {}, "dead": false, "edited": false,
            "scripts": { "original": script("original.sql", original), "converted": script("converted.sql", converted) },
        });
        serde_json::from_value::<Entry>(entry).unwrap()
    };
    let [mut plain, mut halves, mut padded, mut tied] = OBJECTS.map(entry);
    plain.kind = Some("stored procedure".into());
    halves.change = Some(Change { before: Some(Standing::Pass), original_changed: false, conversion_changed: true });
    halves.nondeterminism = Some("-SELECT 1\n+SELECT 2\n".into());
    padded.upstream = Some("halves".into());
    tied.sign_off =
        Some(SignOff { by: "Ada".into(), date: "2024-02-29".into(), reason: "any row".into(), stale: true });
    Record::new(vec![plain, halves, padded, tied])
});

const SHOWN: &str =
    "[...document.querySelectorAll('.object')].filter(it => it.checkVisibility()).map(it => it.id.slice(7))";

fn open(browser: &mut Chromium, record: &Record, fragment: &str) {
    let sandbox = Sandbox::with(&[("report.html", &html::render(record))]);
    browser.open(&sandbox.path("report.html"), fragment);
}

fn opened(record: &Record, fragment: &str) -> Chromium {
    let mut browser = Chromium::start();
    open(&mut browser, record, fragment);
    browser
}

/// The text of each element that matches and is displayed.
fn texts(browser: &mut Chromium, selector: &str) -> Json {
    let all = format!("[...document.querySelectorAll({})]", json!(selector));
    browser.eval(&format!("{all}.filter(it => it.checkVisibility()).map(it => it.textContent.trim())"))
}

fn choose(browser: &mut Chromium, filter: &str, label: &str) -> Json {
    browser.eval(&format!(
        "{{ const select = document.querySelector('select[name={filter}]');
            select.value = [...select.options].find(it => it.text.startsWith('{label}')).value;
            select.dispatchEvent(new Event('input', {{ bubbles: true }})); }}"
    ));
    browser.eval(SHOWN)
}

fn click(browser: &mut Chromium, selector: &str) {
    browser.eval(&format!("document.querySelector({}).click()", json!(selector)));
    browser.eval("new Promise(done => setTimeout(() => requestAnimationFrame(done), 100))");
}

/// No script failed, the policy refused nothing, and only the page itself was asked for.
fn assert_quiet(browser: &Chromium) {
    for method in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert_eq!(browser.events(method), Vec::<&Json>::new());
    }
    let requests = browser.events("Network.requestWillBeSent");
    let urls = Vec::from_iter(requests.iter().map(|it| it["request"]["url"].as_str().unwrap()));
    assert!(matches!(urls[..], [url] if url.ends_with("/report.html")), "{urls:?}");
}

#[test]
fn search_works_from_the_keyboard() {
    let mut browser = opened(&RECORD, "");
    assert_eq!(browser.eval(SHOWN), json!(["halves", "padded", "tied", "plain"]));
    browser.press("/NEEDLE select\r");
    assert_eq!(browser.eval(SHOWN), json!(["plain"]));
    assert_eq!(texts(&mut browser, "output"), json!(["1 of 4 shown"]));
    browser.eval("document.querySelector('#object-plain summary').focus()");
    browser.press("\r");
    assert_eq!(texts(&mut browser, "ol.code"), json!([OBJECTS[0].1, OBJECTS[0].2]));
    assert_quiet(&browser);
}

#[test]
fn filters_narrow_the_list_together() {
    let mut browser = opened(&RECORD, "");
    for (filter, label, kept) in [
        ("verdict", "review", "tied"),
        ("status", "stale sign-off", "tied"),
        ("kind", "stored procedure", "plain"),
        ("hazard", "integer-division", "halves"),
        ("change", "regression", "halves"),
    ] {
        assert_eq!(choose(&mut browser, filter, label), json!([kept]), "{filter}");
        click(&mut browser, "[name=clear]");
    }
    click(&mut browser, ".tile.fail a");
    assert_eq!(browser.eval(SHOWN), json!(["halves", "padded"]));
    click(&mut browser, "[name=unfold]");
    assert_eq!(browser.eval("document.querySelectorAll('.object[open]').length"), 2);
    assert_eq!(choose(&mut browser, "status", "blamed upstream"), json!(["padded"]));
    assert_eq!(choose(&mut browser, "kind", "stored procedure"), json!([]));
}

#[test]
fn a_link_opens_its_object_even_if_a_filter_hides_it() {
    let mut browser = opened(&RECORD, "#object-padded");
    assert_eq!(texts(&mut browser, ".differs"), json!(["a·", "empty", "a", "NULL"]));
    choose(&mut browser, "verdict", "pass");
    click(&mut browser, "#causes a[href='#object-halves']");
    assert_eq!(texts(&mut browser, "#object-halves li[value='2'] mark"), json!(["id / 2"]));
    let broken = "[...document.links].map(it => it.hash).filter(hash => !document.getElementById(hash.slice(1)))";
    assert_eq!(browser.eval(broken), json!([]));
}

#[test]
fn it_can_be_read_and_printed_without_scripts() {
    let mut browser = Chromium::start();
    browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    open(&mut browser, &RECORD, "");
    assert_eq!(texts(&mut browser, "#filters, ol.code"), json!([]));
    assert_eq!(texts(&mut browser, ".tile b"), json!(["1", "2", "1", "0"]));
    assert_eq!(texts(&mut browser, "#sign-offs .badge, .diff .added"), json!(["stale", "+SELECT 2"]));
    assert_eq!(texts(&mut browser, ".map td.blamed"), json!(["✕"]));
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert_eq!(texts(&mut browser, "ol.code").as_array().unwrap().len(), 6, "those of the three that need action");
}

#[test]
fn hostile_text_stays_text_even_without_the_policy() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    let markup = format!(
        "\"' data-planted='1'></script></style></title></select><script data-planted>window.planted = 1</script>\
         <img data-planted src='http://{address}/' onerror='window.planted = 1'><!--"
    );
    let mut document = serde_json::to_value(&*RECORD).unwrap();
    document["notes"] = json!([""]);
    document["removed"] = json!([""]);
    append_to_all_text(&mut document, &format!("{markup}\u{202e}\u{1b}\0"));
    let mut browser = Chromium::start();
    browser.call("Page.setBypassCSP", json!({ "enabled": true }));
    open(&mut browser, &serde_json::from_value(document).unwrap(), "");
    browser.eval("document.querySelectorAll('details').forEach(it => it.open = true)");
    click(&mut browser, "#causes a");

    assert_eq!(browser.eval("[window.planted, document.querySelectorAll('[data-planted]').length]"), json!([null, 0]));
    assert_eq!(browser.eval(r"/[\u202e\x1b\0\ufffd]/.test(document.documentElement.outerHTML)"), false);
    let names = texts(&mut browser, ".object > summary b");
    assert_eq!(names[0], format!("halves{markup}<U+202E><U+001B><U+0000>"));
    assert_eq!(names.as_array().unwrap().len(), OBJECTS.len());
    assert_quiet(&browser);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// Spares only the words that stand for an enum.
fn append_to_all_text(document: &mut Json, tail: &str) {
    match document {
        Json::String(text) => text.push_str(tail),
        Json::Array(items) => items.iter_mut().for_each(|item| append_to_all_text(item, tail)),
        Json::Object(keys) => keys
            .iter_mut()
            .filter(|(key, _)| !["verdict", "expect", "before", "fail_on"].contains(&key.as_str()))
            .for_each(|(_, value)| append_to_all_text(value, tail)),
        _ => {}
    }
}

#[test]
fn the_policy_refuses_any_other_script() {
    let mut browser = opened(&RECORD, "");
    browser
        .eval("document.body.append(Object.assign(document.createElement('script'), { text: 'window.planted = 1' }))");
    assert_eq!(browser.eval("window.planted"), Json::Null);
}

#[test]
fn nothing_overflows_a_phone() {
    let mut browser = opened(&RECORD, "");
    let screen = json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": false });
    browser.call("Emulation.setDeviceMetricsOverride", screen);
    browser.eval("document.querySelectorAll('details').forEach(it => it.open = true)");
    assert_eq!(browser.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0);
}

#[test]
fn ten_thousand_long_objects_give_a_file_that_can_be_searched() {
    let entry = |number: usize| {
        let mut entry = RECORD.entries[usize::from(number.is_multiple_of(10))].clone();
        entry.name = format!("dbo.o{number:05}");
        for script in [&mut entry.scripts.original, &mut entry.scripts.converted].into_iter().flatten() {
            script.text += &"\n-- a line of about the usual length".repeat(60);
        }
        entry
    };
    let record = Record::new((0..10_000).map(entry).collect());
    assert!(html::render(&record).len() < 25_000_000, "its scripts alone are 43 MB");
    let mut browser = opened(&record, "");
    browser.eval("document.querySelector('[name=search]').focus()");
    browser.call("Input.insertText", json!({ "text": "o09990" }));
    assert_eq!(browser.eval(SHOWN), json!(["dbo.o09990"]));
    click(&mut browser, "#object-dbo\\.o09990 summary");
    assert_eq!(texts(&mut browser, "mark"), json!(["id / 2"]));

    // The last object is among those that are unpacked only when they are opened.
    browser.eval("document.querySelector('[name=search]').select()");
    browser.call("Input.insertText", json!({ "text": "o09999 json seed" }));
    assert_eq!(browser.eval(SHOWN), json!(["dbo.o09999"]));
    assert_eq!(texts(&mut browser, "#list .permalink"), json!([]));
    click(&mut browser, "#object-dbo\\.o09999 summary");
    assert_eq!(texts(&mut browser, "#list .permalink"), json!(["Link to this object"]));
    assert_quiet(&browser);
}
