//! Files of arbitrary pieces, which must be read or refused, and never cause a panic.

use arbitrary::{Result, Unstructured};
use rand::rngs::StdRng;
use rand::{RngCore, SeedableRng};
use sqlparity_emulation::Dialect::{Teradata, Tsql};

use crate::Files;

const FILES_PER_TYPE: usize = 150;

const TSQL_TYPES: &str = "BIT|TINYINT|BIGINT|DECIMAL(38,0)|DECIMAL(38,38)|DECIMAL(5,2)|MONEY|REAL|FLOAT|CHAR(3)|\
    NVARCHAR(2)|BINARY(2)|UNIQUEIDENTIFIER|DATE|TIME(0)|SMALLDATETIME|DATETIME|DATETIME2|DATETIMEOFFSET";
const TERADATA_TYPES: &str = "NUMBER|TIME WITH TIME ZONE|INTERVAL YEAR(4) TO MONTH|INTERVAL DAY(4) TO SECOND|\
    INTERVAL HOUR|INTERVAL SECOND|PERIOD(DATE)|PERIOD(TIMESTAMP WITH TIME ZONE)";
const SETTINGS: &str = "header=yes|header=no|report=yes|quote=backslash|quote=none|decimal=comma|dates=dmy|null=|\
    delimiter=tab|delimiter= |encoding=utf-16le|encoding=windows-1252|skip=1|skip=18446744073709551615";

/// What the cells of a file may be, before they are damaged.
const CELLS: &str = "1|-2.50|1.5E-7|1,234.5|0xAB01|2024-02-29|01.02.2024|Jan  2 2024  1:04PM|23:59:59.9999999|\
    9999-12-31 23:59:59.9999999 -14:00|0001-01-01T00:00:00+14:00|-9999 23:59:59.999999|9999-11|\
    ('2024-01-01', '2024-02-01')|{6f9619ff-8b86-d011-b42d-00c04fc964ff}";
const PIECES: &str = "\"|\"\"|,|;|\t|\n|\r\n|\r|\\| |-|+|.|:|/|e|é|𝄞|\u{feff}|\0|\x1a|0|9|60|2147483648|\
    9223372036854775807|999999999999999999999999999999999999999|NULL|\n-- --\n|\n(2 rows affected)\n|sep=;\n";

#[test]
fn damaged_files_are_read_or_refused() {
    let (mut random, mut read) = (StdRng::seed_from_u64(0), 0);
    let types = TSQL_TYPES.split('|').map(|ty| (Tsql, ty)).chain(TERADATA_TYPES.split('|').map(|ty| (Teradata, ty)));
    let declared = types.map(|(dialect, ty)| Files::declaring(dialect, &format!("k INT, v {ty}")));
    for mut files in declared.chain([Files::new()]) {
        for _ in 0..FILES_PER_TYPE {
            let mut bytes = [0; 256];
            random.fill_bytes(&mut bytes);
            let (setting, contents) = damaged_file(&mut Unstructured::new(&bytes)).unwrap();
            println!("{setting:?} {contents:?}");
            files.format = Default::default();
            setting.into_iter().for_each(|setting| files.format.set(setting).unwrap());
            read += usize::from(files.read(contents).is_ok());
        }
    }
    assert!(read > FILES_PER_TYPE, "only {read} files got as far as their cells");
}

fn damaged_file(bytes: &mut Unstructured) -> Result<(Option<&'static str>, String)> {
    let setting = bytes.ratio(1, 3)?.then_some(one_of(SETTINGS, bytes)?);
    let cell = damaged(one_of(CELLS, bytes)?, bytes)?;
    let file = format!("k,v\n1,\"{cell}\"\n");
    Ok((setting, if bytes.ratio(1, 3)? { damaged(&file, bytes)? } else { file }))
}

fn damaged(text: &str, bytes: &mut Unstructured) -> Result<String> {
    let mut letters = Vec::from_iter(text.chars());
    for _ in 0..bytes.int_in_range(0..=3)? {
        let start = bytes.int_in_range(0..=letters.len())?;
        let end = letters.len().min(start + bytes.int_in_range(0..=2)?);
        letters.splice(start..end, one_of(PIECES, bytes)?.chars());
    }
    Ok(String::from_iter(letters))
}

fn one_of(choices: &'static str, bytes: &mut Unstructured) -> Result<&'static str> {
    bytes.choose(&Vec::from_iter(choices.split('|'))).copied()
}
