-- Statements that SQL Server refuses, and the numbers that it gives them.
-- A case without a source is model-labelled.

-- case: an-order-by-column-repeats
SELECT n FROM (VALUES (1)) v (n) ORDER BY 1, v.n DESC;
GO
SELECT 1 FROM (VALUES (1)) v (n) ORDER BY n, n;
GO
SELECT 1 AS n UNION SELECT 2 ORDER BY n, 1;
-- error: 169
-- error: 169
-- error: 169

-- case: order-by-a-variable
DECLARE @position int = 1;
SELECT n FROM (VALUES (1)) v (n) ORDER BY @position;
-- error: 1008

-- case: an-ungrouped-column-by-clause
SELECT a FROM (VALUES (1, 2)) v (a, b) GROUP BY a HAVING b > 1;
GO
SELECT a FROM (VALUES (1, 2)) v (a, b) GROUP BY a ORDER BY b;
-- error: 8121
-- error: 8127

-- case: an-aggregate-mixes-two-queries
SELECT (SELECT MAX(a + b) FROM (VALUES (1)) i (b)) FROM (VALUES (1)) o (a);
-- error: 8124

-- case: a-bad-row-count-ends-the-batch
-- source: mirek/bitsql:docs/reference/batch-checks.md
SELECT 1 / 0;
SELECT TOP (-1) 1;
GO
DECLARE @n int = -1;
SELECT TOP (@n) 1;
SELECT 1 / 0;
GO
DECLARE @n int;
SELECT TOP (@n) 1;
-- error: 127
-- error: 127
-- error: 1014

-- case: a-fractional-offset
SELECT 1 AS n ORDER BY n OFFSET 1.5 ROWS;
-- error: 10743

-- case: window-arguments
-- source: mirek/bitsql:docs/reference/batch-checks.md
-- source: mirek/bitsql:docs/reference/analytic.md
SELECT LAG(n, -1) OVER (ORDER BY n) FROM (VALUES (1)) v (n);
GO
SELECT LEAD() OVER (ORDER BY n) FROM (VALUES (1)) v (n);
GO
SELECT NTILE(-1) OVER (ORDER BY n) FROM (VALUES (1)) v (n);
GO
SELECT RANK() OVER (ORDER BY 'n') FROM (VALUES (1)) v (n);
-- error: 8730
-- error: 10755
-- error: 4116
-- error: 5309

-- case: merge-clauses
-- source: mirek/bitsql:docs/reference/batch-checks.md
CREATE TABLE bin (n int);
GO
MERGE bin USING (VALUES (1)) v (m) ON n = m WHEN MATCHED THEN DELETE WHEN MATCHED AND n = 1 THEN DELETE;
GO
MERGE bin USING (VALUES (1)) v (m) ON n = m WHEN MATCHED THEN DELETE WHEN MATCHED AND n = 1 THEN UPDATE SET n = 2;
-- error: 10714
-- error: 5324

-- case: an-alias-takes-a-table-name
CREATE TABLE bin (n int);
SELECT 1 FROM bin, (VALUES (1)) bin (m);
-- error: 1012

-- case: identity-values
CREATE TABLE bin (id int IDENTITY, n int);
GO
INSERT bin VALUES (1, 1);
GO
SET IDENTITY_INSERT bin ON;
GO
INSERT bin SELECT 1, 1;
GO
INSERT bin (id, n) VALUES (NULL, 1);
GO
INSERT bin (n) VALUES (1);
-- error: 8101
-- error: 8101
-- error: 339
-- error: 545

-- case: a-rowversion-is-not-given
CREATE TABLE bin (n int, stamp rowversion);
GO
INSERT bin (n, stamp) VALUES (1, 0x01);
GO
UPDATE bin SET stamp = 0x01;
-- error: 273
-- error: 272

-- case: table-definitions
CREATE TABLE a (x int PRIMARY KEY, y int PRIMARY KEY);
GO
CREATE TABLE b (x int IDENTITY NULL);
GO
CREATE TABLE c (x int IDENTITY DEFAULT 1);
GO
CREATE TABLE d (x int, y AS x + 1, z AS y + 1);
GO
CREATE TABLE e (x int CHECK (x IN (SELECT 1)));
-- error: 8110
-- error: 8147
-- error: 1754
-- error: 1759
-- error: 1046

-- case: the-rows-refuse-a-change
CREATE TABLE bin (n int);
INSERT bin VALUES (1), (1);
ALTER TABLE bin ADD size int NOT NULL;
GO
CREATE UNIQUE INDEX once ON bin (n);
-- error: 4901
-- error: 1505

-- case: something-depends-on-it
CREATE TABLE hive (id int CONSTRAINT hive_key PRIMARY KEY, frames int, cells AS frames * 100);
CREATE TABLE jar (hive int REFERENCES hive);
CREATE TABLE note (n int);
GO
ALTER TABLE hive ALTER COLUMN id bigint NOT NULL;
GO
ALTER TABLE hive DROP COLUMN frames;
GO
ALTER TABLE hive DROP CONSTRAINT hive_key;
GO
ALTER TABLE note DROP COLUMN n;
-- error: 5074
-- error: 5074
-- error: 3725
-- error: 4923

-- case: a-masked-password-is-no-value
SELECT 'Server=far;Uid=etl;Pwd=hunter2' AS connection;
-- unsupported
