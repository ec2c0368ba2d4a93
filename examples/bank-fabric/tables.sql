CREATE TABLE bank.accounts (
    id      INT NOT NULL,
    branch  VARCHAR(30),
    balance DECIMAL(12,2) NOT NULL
);

CREATE TABLE bank.branches (
    branch VARCHAR(30)
);
