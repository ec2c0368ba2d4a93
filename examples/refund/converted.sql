SET VARIABLE amount = (
    SELECT amount FROM orders
    WHERE customer_id = getvariable('customer') AND placed_on >= getvariable('since')
    ORDER BY placed_on DESC
    LIMIT 1
);
SET VARIABLE checked = CASE WHEN getvariable('amount') IS NULL THEN error('no such order') END;
INSERT INTO refunds (amount, reason)
SELECT getvariable('amount') - getvariable('fee'), getvariable('reason') WHERE NOT getvariable('dry_run');
INSERT INTO audit (refund_id) SELECT max(id) FROM refunds HAVING NOT getvariable('dry_run');
