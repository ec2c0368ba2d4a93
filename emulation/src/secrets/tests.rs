use super::masked;

/// Each has its secrets between « and ».
const SCRIPTS: &[&str] = &[
    ".LOGON prod/etl,«hunter2»\nSELECT 1;",
    " .logon etl, «\"a;b\",'acct'»; /* x */",
    "* .LOGON prod/etl,«hunter2»",
    "/*.LOGON prod/etl,«hunter2»*/",
    "-- was: logon prod/etl,«hunter2»;",
    ".LOGON prod/etl\r\n«hunter2»\r\nBT;",
    "LOGON prod/etl,«hunter2»;",
    "logon etl,«@hunter2»;",
    ".SET LOGON prod/etl,«hunter2»",
    ".LOGON prod/etl,-\n«hunter2»",
    ".LOGON prod/etl «hunter2»",
    ".LOGONprod/etl,«hunter2»",
    ".LOGN prod/etl,«hunter2»\n.LOGIN etl,«hunter2»\nLGOON prod/etl,«hunter2»;",
    ".CONNECT prod/etl,«hunter2»",
    ".LOGDATA «authcid=etl password=hunter2»",
    "bteq .logon prod/etl,«hunter2» <<EOF",
    ".OS echo \"LOGON prod/etl,«hunter2»;\" | fastload",
    ".OS printf 'BT;\\n.logon prod/etl,«hunter2»' | bteq",
    "EXEC xp_cmdshell 'echo .logon prod/etl,«hunter2»'",
    ".SET pw TO '«hunter2»';\n.LOGON p/u,«&pw»;",
    "A=«'hunter2'»\nexport PW=«$A»\n.LOGON p/u,«${PW}»;",
    "#!/bin/sh\n  TD_PWD=«hunter2»\n#OLD_PW=«hunter1»\nbteq <<EOF\npwd='x';\nEOF",
    "SET p = '«hunter2»'; TdpId = @t, UserPassword = @p",
    "TdpId = 'p', TargetUserPassword = '«it''s»',",
    ".OS tbuild -f job -u \"UserPassword='«hunter2»'\"",
    "-- CREATE USER etl AS\n--   PASSWORD = «hunter2»\nx token = 1",
    "MODIFY USER etl AS PASSWORD = «hunter2»;",
    "CREATE USER etl FROM dbc AS PERM = 0, PASSWORD = \"«a b»\";",
    "CREATE LOGIN etl -- update it yearly\nWITH PASSWORD = N'«hunter2»' MUST_CHANGE",
    "ALTER LOGIN etl WITH PASSWORD = '«a»' OLD_PASSWORD = '«b»'\nUPDATE account SET password = 'x'",
    "CREATE LOGIN etl WITH PASSWORD = «0x0200AB» HASHED",
    "CREATE LOGIN etl WITH PASSWORD = '«hunter2»",
    "OPEN MASTER KEY DECRYPTION BY PASSWORD = '«hunter2»'",
    "CREATE ROLE etl LOGIN PASSWORD '«hunter2»'",
    "EXEC ('CREATE LOGIN etl WITH PASSWORD = ''«hunter2»'''); UPDATE t SET a = 'x', password = 'y'",
    "DECLARE @p sysname = N'«hunter2»'; EXEC ('CREATE LOGIN etl WITH PASSWORD = ''' + @p + '''')",
    "SET @p = '«hunter2»'; SET @s = 'ALTER LOGIN etl WITH PASSWORD = ' + QUOTENAME(@p, '''')",
    ":setvar Key \"«hunter2»\"\n:setvar db_password «hunter1»\nCREATE LOGIN etl WITH PASSWORD = '«$(Key)»'",
    "EXEC sp_addlinkedsrvlogin 'far', 'false', NULL, 'etl', '«hunter2»'",
    "SET @p = '«hunter2»' EXEC sp_addlinkedsrvlogin 'far', 'false', NULL, @u, @p",
    "EXEC sp_addlinkedsrvlogin @rmtuser = 'etl', @rmtpassword = N'«hunter2»'",
    "EXEC sp_password '«a»', '«b»', 'etl'; EXEC sp_addlogin 'etl', '«c»'",
    "SELECT DECRYPTBYPASSPHRASE('«hunter2»', card) FROM t",
    "CREDENTIAL = (IDENTITY = 'Shared Secret', SECRET = '«a;b)»')",
    "errorfile_credential=(secret='«hunter2»')",
    "CREATE DATABASE SCOPED CREDENTIAL lake WITH IDENTITY = 'x', SECRET = '«sv=1&sig=a»'",
    "COPY INTO t FROM 's3://b' WITH (CREDENTIAL (AWS_SECRET_KEY = '«a»', AWS_SESSION_TOKEN = '«b»'))",
    "FROM 'https://lake/a.csv?sv=1&sig=«hunter2»&se=2'",
    "CREATE OR REPLACE SECRET s (TYPE s3, KEY_ID 'id', SECRET '«a;b»', SESSION_TOKEN '«c»')",
    "CREATE SECRET (TYPE azure, CONNECTION_STRING '«AccountName=a;AccountKey=b»')",
    "SET s3_secret_access_key = '«hunter2»'; SET fs.azure.account.key.lake.dfs.core.windows.net = «aGk=»;",
    "CREATE TABLE t USING jdbc OPTIONS (url 'jdbc:x://h/d?user=u&password=«a»', 'password' = '«b»')",
    "ATTACH 'dbname=shop user=etl password=«hunter2» host=h' AS shop",
    "FROM postgres_scan('password=«hunter2» host=h', 'public', 't')",
    "ATTACH 'postgres://etl:«hun@ter2»@db:5432/shop'",
    "OPENROWSET('MSOLEDBSQL', 'Server=far;Uid=etl;Pwd={«a;b»};', 'SELECT 1')",
    "OPENDATASOURCE('SQLNCLI', 'Password=«hunter2»;Data Source=far')",
    "OPENROWSET('SQLNCLI', 'far'; 'etl'; '«hunter2»', 'SELECT 1')",
    "-- sc://cluster:443/;token=«dapi123»;use_ssl=true",
    ":connect far -U etl -P «@hunter2»",
    "/* sqlcmd -S far -p -U etl -P«hunter2»*/",
    "EXEC xp_cmdshell 'bcp t out t.txt -U etl -P \"«a b»\" -c'",
    "!! PGPASSWORD=«hunter2» psql",
    ".OS tdload -h prod -u etl -p «hunter2» --TargetUserPassword «hunter1»",
];

#[test]
fn a_password_is_masked_wherever_a_script_keeps_it() {
    for script in SCRIPTS {
        let parts = script.split(['«', '»']).enumerate();
        let shown = String::from_iter(parts.map(|(at, part)| if at % 2 == 0 { part } else { "****" }));
        assert_eq!(masked(&script.replace(['«', '»'], "")), shown);
        assert_eq!(masked(&shown), shown, "a second pass must move nothing");
    }
}

#[test]
fn data_is_left_alone() {
    for sql in [
        "CREATE TABLE t (\nlogon int, logoff int,\nlogin int, long int);",
        "SELECT t.logon a, [t].logon b, \"t\".logon c, d FROM t WHERE UserPassword = 'x';",
        "SELECT\nlogin / 2, a,\nlog (a/b), c,\nlong -a/b, d, t\n.logs, e,\nlogin /* who */, f",
        ".LOGON prod/etl\nBT;",
        "SELECT a FROM credentials WHERE secret = 'x' AND sig='y'",
        "UPDATE login SET [user] = 'a', password = 'b' WHERE token = 'c'",
        "CREATE TABLE login (password varchar(9) DEFAULT 'x', CHECK (password = 'y'))",
        "CREATE USER etl WITHOUT LOGIN\nSELECT password = 'x' ORDER BY password",
        "EXEC sp_AddUser @user = 'a', @password = 'b'",
        "SELECT 1 WHERE url LIKE 'http://%:%@%' OR url LIKE 'https://%&sig=%' OR url = 'http://h:80/a@b'",
        "SELECT 'Server=' + @s + ';Uid=u;Pwd=' + @p, 'bcp t out -P' + @p + ' -c', 'sqlcmd -P \"' + @p + '\"'",
        "SET @s = 'ALTER LOGIN etl WITH PASSWORD = ';",
        "SELECT a --password of the user\nFROM t",
        "-- Create user record\nx token = 'new'",
        "/* create user if needed */ x token = 1",
        "CREATE USER etl WITHOUT LOGIN\nSET @token = 'new' IF @token = 1 RETURN",
        "INSERT INTO options (k) VALUES ('token=5')",
        "SELECT REPLACE('Server=h;Password=#P#', '#P#', s) WHERE s LIKE 'Server=%;Password=%'",
        "-- was: EXEC sp_addlogin @login, @password\nUPDATE account\nSET password = 'x'",
        "SELECT a FROM t ORDER BY\n logon DESC, id;",
        "SELECT\n-- logon date/time\n a,\n b",
        ":setvar MAX_TOKEN 5",
    ] {
        assert_eq!(masked(sql), sql);
    }
}

#[test]
fn no_part_of_a_script_panics_or_loses_a_line() {
    for script in SCRIPTS {
        for (at, _) in script.char_indices() {
            for text in [&script[..at], &script[at..], &format!("{}é\n{}", &script[..at], &script[at..])] {
                assert_eq!(masked(text).matches('\n').count(), text.matches('\n').count(), "{text}");
            }
        }
    }
}
