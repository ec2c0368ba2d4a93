-- Joins, subqueries, grouping, windows and set operators.

-- case: full-join-keeps-both-sides
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/from-transact-sql.md
SELECT a.k, b.k FROM (VALUES (1), (2), (NULL)) a (k) FULL JOIN (VALUES (2), (3), (NULL)) b (k) ON a.k = b.k;
-- rows:
--   1 | NULL
--   2 | 2
--   NULL | NULL
--   NULL | 3
--   NULL | NULL

-- case: nested-join-is-padded-whole
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/from-transact-sql.md
SELECT a.k, b.k, c.mark
FROM (VALUES (1), (2)) a (k)
LEFT JOIN (VALUES (1), (2)) b (k) JOIN (SELECT 2 AS k, 'x' AS mark) c ON c.k = b.k ON b.k = a.k;
-- rows:
--   1 | NULL | NULL
--   2 | 2 | x

-- case: outer-apply-pads-a-copy-of-a-left-column
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/from-transact-sql.md
SELECT a.k, b.copy FROM (VALUES (1), (2)) a (k) OUTER APPLY (SELECT a.k AS copy WHERE a.k = 2) b;
-- rows:
--   1 | NULL
--   2 | 2

-- case: comma-does-not-share-columns-with-on
-- source: MicrosoftDocs/sql-docs:docs/relational-databases/errors-events/mssqlserver-4104-database-engine-error.md
-- The page gives the error, but not this cause of it.
SELECT 1 FROM (VALUES (1)) a (k), (VALUES (1)) b (k) JOIN (VALUES (1)) c (k) ON c.k = a.k;
-- error: 4104

-- case: all-is-true-of-no-rows
-- source: MicrosoftDocs/sql-docs:docs/t-sql/language-elements/all-transact-sql.md
SELECT IIF(1 > ALL (SELECT 5 WHERE 1 = 0), 1, 0), IIF(9 > ALL (SELECT n FROM (VALUES (5), (NULL)) v (n)), 1, 0),
       IIF(9 > SOME (SELECT n FROM (VALUES (5), (NULL)) v (n)), 1, 0);
-- rows: 1 | 0 | 1

-- case: null-is-not-in-nothing
-- source: MicrosoftDocs/sql-docs:docs/t-sql/language-elements/in-transact-sql.md
-- The page does not cover an empty subquery, which follows the SQL standard.
SELECT (SELECT COUNT(*) FROM (VALUES (1), (NULL)) a (n) WHERE n NOT IN (SELECT m FROM (VALUES (7)) b (m) WHERE m < 0)),
       (SELECT COUNT(*) FROM (VALUES (1), (NULL)) a (n) WHERE n NOT IN (SELECT m FROM (VALUES (7)) b (m)));
-- rows: 2 | 1

-- case: group-by-an-expression-however-qualified
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-group-by-transact-sql.md
SELECT v.n % 2 + 10, COUNT(*) FROM (VALUES (1), (2), (3)) v (n) GROUP BY N % 2 ORDER BY n % 2;
-- rows:
--   10 | 1
--   11 | 2

-- case: grouping-sets-and-grouping-id
-- source: MicrosoftDocs/sql-docs:docs/t-sql/functions/grouping-id-transact-sql.md
SELECT GROUPING_ID(a, b), a, b, SUM(n) FROM (VALUES (1, 7, 10), (1, 8, 20)) v (a, b, n)
GROUP BY GROUPING SETS ((a), (b), ());
-- rows:
--   1 | 1 | NULL | 30
--   2 | NULL | 7 | 10
--   2 | NULL | 8 | 20
--   3 | NULL | NULL | 30

-- case: having-alone-makes-one-group
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-having-transact-sql.md
SELECT COUNT(*) FROM (VALUES (1)) v (n) WHERE n > 5 HAVING COUNT(*) = 0;
-- rows: 0

-- case: window-over-groups
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-over-clause-transact-sql.md
-- source: MicrosoftDocs/sql-docs:docs/t-sql/functions/rank-transact-sql.md
SELECT g, SUM(SUM(n)) OVER (ORDER BY g), RANK() OVER (ORDER BY COUNT(*) DESC)
FROM (VALUES (1, 5), (2, 6), (2, 7)) v (g, n) GROUP BY g ORDER BY g;
-- rows:
--   1 | 5 | 2
--   2 | 18 | 1

-- case: ntile-fills-the-first-tiles
-- source: MicrosoftDocs/sql-docs:docs/t-sql/functions/ntile-transact-sql.md
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-over-clause-transact-sql.md
SELECT NTILE(3) OVER w, NTILE(9) OVER w, SUM(n) OVER (w ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
FROM (VALUES (1), (2), (3), (4), (5)) v (n) WINDOW w AS (ORDER BY n) ORDER BY n;
-- rows:
--   1 | 1 | 14
--   1 | 2 | 12
--   2 | 3 | 9
--   2 | 4 | 5
--   3 | 5 | NULL

-- case: intersect-binds-tighter-than-except
-- source: MicrosoftDocs/sql-docs:docs/t-sql/language-elements/set-operators-except-and-intersect-transact-sql.md
SELECT n FROM (VALUES (1), (2), (2), (3)) a (n) EXCEPT SELECT n FROM (VALUES (1), (2)) b (n) INTERSECT SELECT 1;
-- rows:
--   2
--   3

-- case: recursion-walks-a-hierarchy
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/with-common-table-expression-transact-sql.md
CREATE TABLE staff (id int, boss int);
INSERT staff VALUES (1, NULL), (2, 1), (3, 1), (4, 3);
WITH chain (id, depth) AS (
  SELECT id, 0 FROM staff WHERE boss IS NULL
  UNION ALL
  SELECT s.id, c.depth + 1 FROM staff s JOIN chain c ON c.id = s.boss)
SELECT id, depth FROM chain ORDER BY id;
-- rows:
--   1 | 0
--   2 | 1
--   3 | 1
--   4 | 2

-- case: order-by-prefers-the-alias
-- source: MicrosoftDocs/sql-docs:docs/2014/sql-server/install/column-aliases-in-order-by-clause-cannot-be-prefixed-by-table-alias.md
SELECT -n AS n FROM (VALUES (1), (2)) v (n) ORDER BY n;
-- rows:
--   -2
--   -1

-- case: distinct-orders-only-by-its-columns
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-order-by-clause-transact-sql.md
SELECT DISTINCT a FROM (VALUES (1, 2)) v (a, b) ORDER BY b;
-- error: 145

-- case: an-aggregate-belongs-to-the-query-of-its-column
-- Model-labelled, from the SQL standard's rule.
SELECT g, (SELECT MAX(o.n)), (SELECT COUNT(*) FROM (VALUES (5), (6), (7)) i (m) WHERE m > MIN(o.n))
FROM (VALUES (1, 5), (2, 6), (2, 7), (3, 9)) o (g, n)
GROUP BY g HAVING EXISTS (SELECT 1 WHERE SUM(o.n) <> 9) ORDER BY g;
-- rows:
--   1 | 5 | 2
--   2 | 7 | 1

-- case: tables-of-one-name-in-two-schemas
-- Model-labelled.
CREATE SCHEMA old;
GO
CREATE TABLE old.bin (n int);
CREATE TABLE bin (n int);
INSERT old.bin VALUES (1);
INSERT bin VALUES (2);
SELECT old.bin.n, dbo.bin.n FROM old.bin, dbo.bin;
-- rows: 1 | 2

-- case: no-rows-have-no-grand-total
-- Public reports of real servers agree on this. The vendor's page is silent.
SELECT COUNT(*) FROM (VALUES (1)) v (n) WHERE n > 5 GROUP BY ROLLUP (n)
UNION ALL SELECT COUNT(*) FROM (VALUES (1)) v (n) WHERE n > 5 GROUP BY ();
-- rows:

-- case: a-collated-key-is-not-a-repeat
-- source: MicrosoftDocs/sql-docs:docs/t-sql/queries/select-order-by-clause-transact-sql.md
SELECT n FROM (VALUES (1, 'a'), (2, 'B')) v (n, s) ORDER BY s COLLATE Latin1_General_BIN2, s;
-- rows:
--   2
--   1

-- case: the-star-under-exists-names-no-column
-- A common idiom, on which the vendor's pages are silent.
SELECT IIF(EXISTS (SELECT * FROM (VALUES (1, 5), (1, 6)) v (g, n) GROUP BY g HAVING COUNT(*) > 1), 1, 0),
       IIF(EXISTS (SELECT DISTINCT * FROM (VALUES (1)) v (n) WHERE n > 1), 1, 0), IIF(EXISTS (SELECT *), 1, 0);
-- rows: 1 | 0 | 1

-- case: order-by-a-quoted-alias
-- source: MicrosoftDocs/sql-docs:docs/t-sql/language-elements/coalesce-transact-sql.md
SELECT -n AS 'Net Pay' FROM (VALUES (1), (2)) v (n) ORDER BY 'Net Pay';
-- rows:
--   -2
--   -1

-- case: top-ends-a-recursion
WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n) SELECT TOP 5 i FROM n;
-- unsupported

-- case: exists-ends-a-recursion
WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n) SELECT 1 WHERE EXISTS (SELECT * FROM n WHERE i = 5);
-- unsupported

-- case: top-past-the-recursion-limit
WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n) SELECT TOP 500 i FROM n;
-- error: 530

-- case: an-ordered-top-reads-the-whole-recursion
WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n) SELECT TOP 5 i FROM n ORDER BY i DESC;
-- error: 530

-- case: a-view-keeps-its-columns-until-it-is-refreshed
CREATE TABLE t (a int);
INSERT INTO t VALUES (1);
GO
CREATE VIEW v AS SELECT * FROM t;
GO
ALTER TABLE t ADD b int;
GO
SELECT * FROM v;
EXEC sp_refreshview 'dbo.v';
GO
SELECT * FROM v;
-- rows: 1
-- rows: 1 | NULL

-- case: a-view-whose-columns-have-moved
CREATE TABLE t (a int);
CREATE TABLE u (z int);
GO
CREATE VIEW v AS SELECT * FROM t CROSS JOIN u;
GO
ALTER TABLE t ADD b int;
GO
SELECT * FROM v;
-- unsupported
