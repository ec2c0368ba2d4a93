-- source: https://docs.teradata.com/r/SQL-Stored-Procedures-and-Embedded-SQL/June-2020/Condition-Handling/Rules-for-Condition-Handlers-in-Nested-Compound-Statements
-- source: https://docs.teradata.com/r/9B7vovS0He8BNdXnJ2q3MQ/DTQKmxzHdz1XClSInp1q_A
-- Loops, scopes, signals, triggers and functions follow standard SQL, and are model-labelled, unconfirmed.

-- case: call-returns-its-outputs
CREATE PROCEDURE job (IN a INTEGER, INOUT b INTEGER, OUT c INTEGER)
BEGIN
  SET b = a + b;
  SET c = :a * 2;
END;
CALL job(3, 4, c);
-- columns: b | c
-- rows: 7 | 6

-- case: an-inner-block-hides-a-variable
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE v INTEGER DEFAULT 1;
  BEGIN
    DECLARE v INTEGER DEFAULT 20;
    SET r = v;
  END;
  SET r = r + v;
END;
CALL job(r);
-- rows: 21

-- case: a-column-hides-a-variable
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE n, most INTEGER DEFAULT 2;
  SELECT SUM(n) + :n INTO r FROM item WHERE id <= most;
END;
CALL job(r);
-- rows: 32

-- case: loops-with-leave-and-iterate
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE i INTEGER DEFAULT 0;
  SET r = 0;
  turns: LOOP
    SET i = i + 1;
    IF i = 2 THEN ITERATE turns; ELSEIF i > 4 THEN LEAVE turns; END IF;
    SET r = r + i;
  END LOOP turns;
  REPEAT SET r = r * 10; UNTIL r > 0 END REPEAT;
  WHILE r < 83 DO SET r = r + 2; END WHILE;
END;
CALL job(r);
-- rows: 84

-- case: a-block-in-a-loop-starts-afresh
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE i INTEGER DEFAULT 0;
  WHILE i < 2 DO
    BEGIN
      DECLARE v INTEGER;
      SET r = v;
      SET v = 1;
    END;
    SET i = i + 1;
  END WHILE;
END;
CALL job(r);
-- rows: NULL

-- case: case-picks-a-branch
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  CASE 2 WHEN 1 THEN SET r = 10; WHEN 2 THEN SET r = 20; ELSE SET r = 30; END CASE;
END;
CALL job(r);
-- rows: 20

-- case: case-without-a-branch
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  CASE WHEN 1 = 2 THEN SET r = 10; END CASE;
END;
CALL job(r);
-- error: 7601

-- case: for-reads-the-rows-as-they-were
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  SET r = 0;
  FOR one AS rows_left CURSOR FOR SELECT id, n FROM item ORDER BY id DO
    UPDATE item SET n = 0 WHERE id > one.id;
    SET r = r + :one.n;
  END FOR;
END;
CALL job(r);
-- rows: 60

-- case: a-cursor-reads-variables-when-it-opens
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE least_id, v INTEGER DEFAULT 0;
  DECLARE later CURSOR FOR SELECT n FROM item WHERE id > least_id ORDER BY id;
  SET least_id = 1;
  OPEN later;
  SET r = ACTIVITY_COUNT;
  FETCH later INTO v;
  WHILE SQLCODE = 0 DO
    SET r = r + v;
    FETCH later INTO v;
  END WHILE;
  CLOSE later;
END;
CALL job(r);
-- rows: 52

-- case: result-sets-follow-the-outputs
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER) DYNAMIC RESULT SETS 1
BEGIN
  DECLARE shown CURSOR WITH RETURN ONLY FOR SELECT MAX(n) FROM item;
  OPEN shown;
  SET r = 1;
END;
CALL job(r);
-- rows: 1
-- rows: 30

-- case: select-into-with-no-row
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER, OUT c INTEGER, OUT s CHAR(5))
BEGIN
  SET r = 5;
  SELECT n INTO r FROM item WHERE id = 9;
  SET c = SQLCODE;
  SET s = SQLSTATE;
END;
CALL job(r, c, s);
-- rows: 5 | 7632 | 02000

-- case: select-into-with-several-rows
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  SELECT n INTO r FROM item;
END;
CALL job(r);
-- error: 7627

-- case: a-delete-of-no-row-is-no-data
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE EXIT HANDLER FOR NOT FOUND SET r = 1;
  DELETE FROM item WHERE id = 9;
  SET r = 2;
END;
CALL job(r);
-- rows: 1

-- case: a-continue-handler-goes-on-and-clears-the-status
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SET r = SQLCODE;
  INSERT INTO item VALUES (1, 0);
  SET r = r * 10 + SQLCODE;
END;
CALL job(r);
-- rows: 28010

-- case: an-exit-handler-leaves-its-own-block
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  BEGIN
    DECLARE EXIT HANDLER FOR SQLEXCEPTION SET r = 1;
    BEGIN
      DECLARE CONTINUE HANDLER FOR NOT FOUND SET r = 2;
      INSERT INTO item VALUES (1, 0);
    END;
    SET r = 3;
  END;
  SET r = r + 10;
END;
CALL job(r);
-- rows: 11

-- case: a-state-comes-before-its-class
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE by_zero CONDITION FOR SQLSTATE '22012';
  DECLARE EXIT HANDLER FOR SQLEXCEPTION SET r = 1;
  DECLARE EXIT HANDLER FOR by_zero SET r = 2;
  SET r = 0;
  SET r = 1 / r;
END;
CALL job(r);
-- rows: 2

-- case: a-caught-failure-still-rolls-back
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
CREATE PROCEDURE job ()
BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION INSERT INTO item VALUES (9, 0);
  INSERT INTO item VALUES (1, 0);
  BT;
  INSERT INTO item VALUES (2, 0);
  INSERT INTO item VALUES (1, 1);
  ET;
END;
CALL job();
SELECT id FROM item ORDER BY id;
-- rows:
--   1
--   9

-- case: ansi-mode-undoes-only-the-request
-- set: mode=ansi
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
COMMIT;
CREATE PROCEDURE job ()
BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
  INSERT INTO item VALUES (1, 0);
  INSERT INTO item VALUES (1, 1);
END;
COMMIT;
CALL job();
SELECT id FROM item ORDER BY id;
-- rows: 1

-- case: a-request-in-a-procedure-fails-whole
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
CREATE PROCEDURE job ()
BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
  BEGIN REQUEST
    INSERT INTO item VALUES (1, 0);
    INSERT INTO item VALUES (1, 1);
    INSERT INTO item VALUES (2, 0);
  END REQUEST;
  INSERT INTO item VALUES (3, 0);
END;
CALL job();
SELECT id FROM item ORDER BY id;
-- rows: 3

-- case: a-signal-reaches-the-caller
CREATE PROCEDURE inner_job ()
BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION RESIGNAL;
  SIGNAL SQLSTATE 'U0001' SET MESSAGE_TEXT = 'too late';
END;
CREATE PROCEDURE job (OUT said VARCHAR(20))
BEGIN
  DECLARE EXIT HANDLER FOR SQLSTATE 'U0001' GET DIAGNOSTICS EXCEPTION 1 said = MESSAGE_TEXT;
  CALL inner_job();
END;
CALL job(said);
-- rows: too late

-- case: a-call-sets-its-callers-variable
CREATE PROCEDURE twice (INOUT v INTEGER)
BEGIN
  SET v = v * 2;
END;
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  SET r = 4;
  CALL twice(r);
END;
CALL job(r);
-- rows: 8

-- case: dynamic-sql
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE PROCEDURE job (OUT r INTEGER)
BEGIN
  DECLARE built VARCHAR(99) DEFAULT 'SELECT MAX(n) FROM item';
  DECLARE most CURSOR FOR ready;
  CALL DBC.SysExecSQL('DELETE FROM item WHERE id = ' || '3;');
  PREPARE ready FROM built;
  OPEN most;
  FETCH most INTO r;
END;
CALL job(r);
-- rows: 20

-- case: a-row-trigger
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE TABLE moved (id INTEGER, gain INTEGER);
CREATE TRIGGER note_move AFTER UPDATE OF (n) ON item
REFERENCING OLD AS was NEW AS now FOR EACH ROW WHEN (now.id > 1)
(INSERT INTO moved VALUES (now.id, now.n - was.n););
UPDATE item SET n = n * 2;
SELECT id, gain FROM moved ORDER BY id;
-- rows:
--   2 | 20
--   3 | 30

-- case: a-statement-trigger
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
INSERT INTO item VALUES (1, 10);
INSERT INTO item VALUES (2, 20);
INSERT INTO item VALUES (3, 30);
CREATE TABLE gone (n INTEGER);
CREATE TRIGGER note_gone AFTER DELETE ON item REFERENCING OLD_TABLE AS was FOR EACH STATEMENT
(INSERT INTO gone SELECT SUM(n) FROM was;);
DELETE FROM item WHERE id > 1;
SELECT n FROM gone;
-- rows: 50

-- case: a-before-trigger-is-not-modelled
CREATE TABLE item (id INTEGER, n INTEGER) UNIQUE PRIMARY INDEX (id);
CREATE TRIGGER early BEFORE INSERT ON item FOR EACH ROW (ABORT 'no';);
INSERT INTO item VALUES (1, 1);
-- unsupported

-- case: a-function-in-sql
CREATE FUNCTION plus_one (a INTEGER) RETURNS INTEGER LANGUAGE SQL CONTAINS SQL DETERMINISTIC
COLLATION INVOKER INLINE TYPE 1 RETURN a + 1;
SELECT plus_one(2);
-- rows: 3

-- case: a-scaled-number-variable-computes-as-a-number
CREATE PROCEDURE job (IN a NUMBER(5,2), OUT r DECIMAL(9,5), OUT s DECIMAL(9,5))
BEGIN
  DECLARE v NUMBER(5,2) DEFAULT 0.13;
  SET r = v / 8;
  SET s = a / 8;
END;
CALL job(0.13, r, s);
-- rows: 0.01625 | 0.01625
