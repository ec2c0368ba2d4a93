-- case: binary-sort
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/collation.md; MicrosoftDocs/sql-docs:docs/relational-databases/collations/collation-and-unicode-support.md
CREATE TABLE dbo.haul (fish varchar(10));
INSERT INTO dbo.haul VALUES ('bass'),('Trout'),('_misc'),(NULL),('écrevisse'),('zander');
SELECT fish FROM dbo.haul ORDER BY fish;
-- rows:
--   NULL
--   Trout
--   _misc
--   bass
--   zander
--   écrevisse

-- case: case-sensitive-filter
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/collation.md; MicrosoftDocs/fabric-docs:docs/data-warehouse/tables.md
CREATE TABLE dbo.haul (fish varchar(10));
INSERT INTO dbo.haul VALUES ('cod'),('Cod'),('COD');
SELECT SUM(CASE WHEN fish = 'cod' THEN 1 ELSE 0 END), SUM(CASE WHEN fish LIKE 'C%' THEN 1 ELSE 0 END), COUNT(DISTINCT fish) FROM dbo.haul;
-- rows: 1 | 2 | 3

-- case: case-sensitive-functions
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/collation.md; MicrosoftDocs/sql-docs:docs/t-sql/functions/replace-transact-sql.md; MicrosoftDocs/sql-docs:docs/t-sql/functions/charindex-transact-sql.md
SELECT REPLACE('Tomato', 'T', '_'), CHARINDEX('AN', 'banana');
-- rows: _omato | 0

-- case: case-sensitive-table-name
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/tables.md
CREATE TABLE dbo.Haul (kg int);
GO
SELECT kg FROM dbo.haul;
-- error: any

-- case: utf8-bytes
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/data-types.md; MicrosoftDocs/sql-docs:docs/t-sql/data-types/char-and-varchar-transact-sql.md; MicrosoftDocs/sql-docs:docs/relational-databases/collations/collation-and-unicode-support.md
CREATE TABLE dbo.haul (fish varchar(6));
INSERT INTO dbo.haul VALUES (N'aé鮭');
SELECT fish, LEN(fish), DATALENGTH(fish) FROM dbo.haul;
-- rows: aé鮭 | 3 | 6

-- case: case-sensitive-column-name
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/tables.md
CREATE TABLE dbo.haul (Kg int);
GO
SELECT kg FROM dbo.haul;
-- error: any

-- case: case-insensitive-warehouse
-- source: MicrosoftDocs/fabric-docs:docs/data-warehouse/collation.md
-- set: collation=Latin1_General_100_CI_AS_KS_WS_SC_UTF8
CREATE TABLE dbo.Haul (Fish varchar(9));
INSERT INTO dbo.haul VALUES ('cod'), ('Cod'), ('cód');
SELECT COUNT(*) FROM dbo.HAUL WHERE fish = 'COD';
-- rows: 2

-- case: an-alias-under-order-by-minds-case
-- source: MicrosoftDocs/sql-docs:docs/t-sql/statements/collations.md
CREATE TABLE dbo.haul (kg int);
GO
SELECT kg AS Weight FROM dbo.haul ORDER BY weight;
-- error: any

-- case: object-id-minds-case
-- source: MicrosoftDocs/sql-docs:docs/t-sql/statements/collations.md
CREATE TABLE dbo.Haul (kg int);
SELECT OBJECT_ID('dbo.haul'), SIGN(OBJECT_ID('dbo.Haul'));
-- rows: NULL | 1

-- case: a-variable-in-another-case
DECLARE @Total int = 1;
SELECT @total;
-- unsupported
