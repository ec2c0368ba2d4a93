CREATE TABLE dbo.customers (
    id INT NOT NULL PRIMARY KEY
);

CREATE TABLE dbo.orders (
    id          INT           NOT NULL PRIMARY KEY,
    customer_id INT           NOT NULL,
    amount      DECIMAL(10,2) NOT NULL,
    placed_on   DATE          NULL
);

CREATE TABLE dbo.refunds (
    id     INT IDENTITY  NOT NULL PRIMARY KEY,
    amount DECIMAL(12,2) NOT NULL,
    reason VARCHAR(20)   NULL
);

CREATE TABLE dbo.audit (
    refund_id INT NOT NULL
);
