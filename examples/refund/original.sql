-- Refunds a customer's latest order.
CREATE PROCEDURE dbo.refund_latest
    @customer INT, @since DATE, @dry_run BIT, @reason VARCHAR(20), @fee DECIMAL(4,2) = 1.50
AS
BEGIN
    DECLARE @amount DECIMAL(10,2) = (
        SELECT TOP 1 amount FROM dbo.orders
        WHERE customer_id = @customer AND placed_on >= @since
        ORDER BY placed_on DESC
    );
    IF @amount IS NULL RETURN 2;
    INSERT INTO dbo.refunds (amount, reason) SELECT @amount - @fee, @reason WHERE @dry_run = 0;
    INSERT INTO dbo.audit (refund_id) SELECT SCOPE_IDENTITY() WHERE @dry_run = 0;
END;
