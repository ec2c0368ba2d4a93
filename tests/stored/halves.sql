SELECT id, units / 2 AS half FROM sale;
