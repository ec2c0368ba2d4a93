-- Wrong: Fabric has no SET tables, so this keeps the duplicates.
INSERT INTO bank.branches SELECT branch FROM bank.accounts;
