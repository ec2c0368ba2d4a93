-- Work done row by row on tables that are searched through an index. It must not run out of fuel.

-- case: a-loop-reads-and-updates-by-key
CREATE TABLE t (id int PRIMARY KEY, n int);
INSERT INTO t SELECT value, 1 FROM GENERATE_SERIES(1, 10000);
DECLARE @i int = 2;
WHILE @i <= 10000
BEGIN
  UPDATE t SET n = n + (SELECT n FROM t WHERE id = @i - 1) WHERE id = @i;
  SET @i += 1;
END
SELECT MAX(n), SUM(n) FROM t;
-- rows: 10000 | 50005000

-- case: an-index-follows-updates-and-their-rollback
CREATE TABLE t (id int PRIMARY KEY, code varchar(9));
INSERT INTO t SELECT value, CONCAT('c', value % 10) FROM GENERATE_SERIES(1, 100);
DECLARE @before int = (SELECT COUNT(*) FROM t WHERE code = 'C3 ');
BEGIN TRANSACTION;
UPDATE t SET code = 'c3', id = 500 WHERE id = 4;
DECLARE @during int = (SELECT COUNT(*) FROM t WHERE code = 'c3'), @moved int = (SELECT COUNT(*) FROM t WHERE id = 500);
ROLLBACK;
SELECT @before, @during, @moved, (SELECT COUNT(*) FROM t WHERE code = 'c3'), (SELECT code FROM t WHERE id = 4);
-- rows: 10 | 11 | 1 | 10 | c4

-- case: an-updated-key-still-collides
CREATE TABLE t (id int PRIMARY KEY);
INSERT INTO t SELECT value FROM GENERATE_SERIES(1, 100);
UPDATE t SET id = 7 WHERE id = 8;
SELECT COUNT(*) FROM t WHERE id = 8;
-- error: 2627
-- rows: 1

-- case: a-row-that-does-not-convert-still-fails
CREATE TABLE t (code varchar(9));
INSERT INTO t SELECT CAST(value AS varchar(9)) FROM GENERATE_SERIES(1, 100);
INSERT INTO t VALUES ('oak');
SELECT COUNT(*) FROM t WHERE code = 7;
-- error: 245

-- case: null-is-no-key
CREATE TABLE t (n int);
INSERT INTO t SELECT NULLIF(value % 2, 0) FROM GENERATE_SERIES(1, 100);
DECLARE @none int;
SELECT COUNT(*) FROM t WHERE n = @none;
-- rows: 0

-- case: subqueries-over-large-groups
SELECT value AS id, value % 2 AS g INTO t FROM GENERATE_SERIES(1, 20000);
SELECT COUNT(*) FROM t WHERE EXISTS (SELECT 1 FROM t u WHERE u.g = t.g) AND id = (SELECT MAX(id) FROM t u WHERE u.g = t.g);
-- rows: 2

-- case: tables-listed-before-the-one-that-ties-them
SELECT value AS id INTO t FROM GENERATE_SERIES(1, 10000);
SELECT COUNT(*), SUM(a.id - b.id) FROM t a, t b, t fact WHERE a.id = fact.id AND b.id = fact.id - 1;
-- rows: 9999 | 9999
