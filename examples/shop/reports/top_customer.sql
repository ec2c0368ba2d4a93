-- If two customers tie, SQL Server may return either.
SELECT TOP 1 customer_id, total FROM dbo.customer_totals ORDER BY total DESC;
