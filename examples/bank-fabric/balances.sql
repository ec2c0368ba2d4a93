SELECT id, SUM(balance) AS total FROM bank.accounts GROUP BY id;
