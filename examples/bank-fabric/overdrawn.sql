CREATE VIEW bank.overdrawn AS
SELECT id, balance FROM bank.accounts WHERE balance < 0;
