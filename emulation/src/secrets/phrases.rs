//! The words that lead up to a secret, in statements, connection strings, URLs and command lines.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::Regex;

use super::line_before;
use super::values::{self, Form};

/// A pattern that ignores case. It is compiled only for a text that holds one of its hints, as few do.
pub struct Phrase {
    hints: &'static [&'static str],
    pattern: &'static str,
    compiled: OnceLock<Regex>,
}

/// What patterns may refer to.
const PARTS: [(&str, &str); 5] = [
    ("<secret>", r"(?:password|passwd|pwd|secret|token|accountkey|accesskey|(?:access|secret|encryption)_key)"),
    ("<place>", r"\b(?:server|host|dsn|driver|provider|data source|uid|user|user id|accountname|endpoint)"),
    ("<argument>", r"(?:n?'[^']*'|[\w@]+)\s*,\s*"),
    ("<system>", r"(?:\.os\s|!!|xp_cmdshell)"),
    ("<options>", r"(?:[^\n]|[\\^]\r?\n)*?[ \t]"),
];
const SECRET_WORDS: &[&str] = &["passw", "pwd", "secret", "token", "accountkey", "accesskey"];
const IN_SQL: Form = Form::Until(" \t,;");
const IN_COMMAND: Form = Form::Until(" \t");
const IN_URL: Form = Form::Inside(" \t&");

/// A secret is a pattern's group. If that is empty it starts there, and if there is none it follows the match.
static RULES: [(Phrase, Form); 20] = [
    rule(&["password"], r"\b(?:with|(?:en|de)cryption\s+by)\s+password\s*=\s*", IN_SQL),
    rule(&["identified"], r"\bidentified\s+by\s+", Form::Literal),
    rule(&["passphrase"], r"cryptbypassphrase\s*\(\s*", Form::Literal),
    rule(&["_password", "@rmt"], r"@(?:rmt|job_|publisher_|subscriber_|distributor_)password\s*=\s*", Form::Literal),
    rule(&["sp_addlinkedsrvlogin"], r"sp_addlinkedsrvlogin\]?\s+(?:<argument>){4}", Form::Literal),
    rule(&["openrowset"], r"openrowset\s*\(\s*<argument>(?:n?'[^']*'\s*;\s*){2}", Form::Literal),
    rule(&["sp_password"], r"\bsp_password\]?\s+()n?'", Form::Literal),
    rule(
        &["sp_password", "sp_addlogin", "approle", "proxy_account"],
        r"\bsp_(?:password|addlogin|(?:add|set)approle|approlepassword|xp_cmdshell_proxy_account)\]?\s+<argument>",
        Form::Literal,
    ),
    // The settings of DuckDB and Spark.
    rule(
        &["s3_", "azure_", "http_proxy_", "fs."],
        r#"(?x) \bset \s+ (?:global\s+|session\s+)? [`"]?
            (?: (?:s3_|azure_|http_proxy_|fs\.|spark\.) [\w.]* <secret> (?:\.[\w.]+)?
              | [\w.]* fs\.azure\. (?:account\.key|sas) \.[\w.]+
            ) [`"]? (?:\s*=\s*|\s+to\s+)"#,
        IN_SQL,
    ),
    // Connection strings, with the secret after or before the part that tells them from data.
    rule(SECRET_WORDS, r#"(?:<place>\s*=|://)[^'"\n]*;[ \t]*\w*<secret>[ \t]*=[ \t]*"#, Form::Inside(";")),
    rule(&["pwd", "password"], r#"['"](?:pwd|password)\s*=()[^;'"\n]+;[^'"\n]*<place>\s*="#, Form::Inside(";")),
    rule(&["password="], r#"['"](?:\w+=[^\s,'"]+ +)+password="#, Form::Inside(" ")),
    rule(&["password="], r#"['"]password=()[^\s'"]+ +(?:host|user|dbname|port)="#, Form::Inside(" ")),
    // URLs. A lone % would be a pattern for LIKE.
    rule(&["://"], r#"\w://[\w.$~+-][\w.$~+%@-]*:((?:[^\s/@'"?%]|%\w\w)[^\s/'"?]*)@[\w\[$]"#, IN_URL),
    rule(&["sig="], r#"(?:://|\bsv=)[^\s'"]*[?&]sig=()(?:[\w$+/]|%\w\w)"#, IN_URL),
    rule(&["://"], r#"://[^\s'"]*[?&](?:password|pwd|x-amz-signature)=()(?:[^%]|%\w\w)"#, IN_URL),
    // Command lines.
    rule(
        &["sqlcmd", "bcp", "osql", "isql", ":connect"],
        r"(?:\b(?:sqlcmd|bcp|osql|isql)|:connect)\b<options>(?-i:[-/]P)[ \t]*",
        IN_COMMAND,
    ),
    rule(&["tdload", "sshpass"], r"\b(?:tdload|sshpass)\b<options>(?-i:-p)[ \t]*", IN_COMMAND),
    rule(SECRET_WORDS, r"(?:<system>|\b(?:tdload|mysql|databricks)\b)<options>--[\w-]*<secret>[ \t=]+", IN_COMMAND),
    rule(SECRET_WORDS, r"<system>[^\n]*?\b[A-Z_]*(?-i:PASSWORD|PWD|TOKEN|SECRET)=", IN_COMMAND),
];

/// Starts a statement or clause that is about access, and so holds no data.
static ACCESS: Phrase = Phrase::new(
    &["passw", "pwd", "secret", "token", "access_key", "encryption_key"],
    r"(?x) \b(?:
        (?:create|alter|modify|replace|open) \s+
            (?:(?:persistent|temp|temporary|master|a?symmetric|database|scoped|application|external|data) \s+)*
            (?:login|user|role|credential|secret|key|certificate|source|server|connection|stage|authorization) \b
        | (?:backup|restore) \s+ (?:database|log|certificate|master|service|\w+only) \b
        | attach \s+ (?:database \s+)? '
        | (?:options|tblproperties) \s* \(
        | sp_(?:addlogin|addapprole|setapprole|change_users_login|control_dbmasterkey_password|adddistributor) \b
        | sysmail_\w+_account_sp \b
    ) | credentials? \s* =? \s* \( () \s* (?:identity|secret|aws_|azure_)",
);
static END_OF_ACCESS: Phrase = Phrase::new(
    &[""],
    r"(?x) ;(?:\s|$) | \s(?:set|if) \s* [@(] | \svalues\b
        | \s(?:sel|select|upd|update|ins|insert|del|delete|merge|where|when|while|declare|exec|execute|call|go)\s
        | \s(?:print|begin|return)\s",
);
static OPTION: Phrase = Phrase::new(&[""], r#"(?:<secret>|connection_string)['"`]?(?:\s*=>?\s*|\s+()n?')"#);

/// `lower` is `text` in lower case.
pub fn find(text: &str, lower: &str) -> Vec<Range<usize>> {
    let mut secrets = Vec::new();
    for (phrase, form) in &RULES {
        let read = |mark: Range<usize>| if mark.is_empty() { values::read(lower, mark.end, *form) } else { Some(mark) };
        secrets.extend(phrase.marks(text, lower).filter_map(read));
    }
    let starts = Vec::from_iter(ACCESS.marks(text, lower).map(|mark| mark.end).chain([text.len()]));
    for (&start, &next) in starts.iter().zip(&starts[1..]) {
        let clause = &lower[start..next];
        let clause = &clause[..comment_length(line_before(lower, start), clause)];
        let clause = &clause[..END_OF_ACCESS.marks(clause, clause).next().map_or(clause.len(), |mark| mark.end)];
        secrets.extend(OPTION.marks(clause, clause).filter_map(|mark| values::read(lower, start + mark.end, IN_SQL)));
    }
    secrets
}

/// A clause that starts in a comment ends with it. Otherwise this is all of the clause.
fn comment_length(before: &str, clause: &str) -> usize {
    let end = if before.contains("--") {
        let mut breaks = clause.match_indices('\n').map(|(at, _)| at);
        breaks.find(|&at| !clause[at + 1..].trim_start_matches([' ', '\t']).starts_with("--"))
    } else {
        clause.find("*/").filter(|&end| !clause[..end].contains("/*")).map(|end| end + 2)
    };
    end.unwrap_or(clause.len())
}

const fn rule(hints: &'static [&'static str], pattern: &'static str, form: Form) -> (Phrase, Form) {
    (Phrase::new(hints, pattern), form)
}

impl Phrase {
    pub const fn new(hints: &'static [&'static str], pattern: &'static str) -> Self {
        Self { hints, pattern, compiled: OnceLock::new() }
    }

    /// For each match, its group if it has one, and otherwise its end.
    pub fn marks<'a>(&'a self, text: &'a str, lower: &str) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let is_hinted = self.hints.iter().any(|hint| lower.contains(hint));
        let regex = is_hinted.then(|| self.compiled.get_or_init(|| self.compile()));
        regex.into_iter().flat_map(|regex| regex.captures_iter(text.as_bytes())).map(|found| {
            let end = found.get_match().end();
            found.get(1).map_or(end..end, |group| group.range())
        })
    }

    fn compile(&self) -> Regex {
        let pattern = PARTS.iter().fold(self.pattern.to_owned(), |pattern, (name, part)| pattern.replace(name, part));
        Regex::new(&format!("(?i-u){pattern}")).expect("the patterns are valid")
    }
}
