SELECT id, units / 2 AS half FROM sale WHERE REVERSE(id) <> '112437';
