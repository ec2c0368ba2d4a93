# A toy converter from T-SQL to DuckDB, which knows just enough for examples/shop.

# DuckDB has no batches.
/^GO$/d

# A procedure becomes a plain script, which reads its arguments from variables.
/^CREATE PROCEDURE/d
/^BEGIN$/d
/^END;$/d
/SET NOCOUNT ON/d
s/@\([a-z_]*\)/getvariable('\1')/g

s/SELECT TOP \([0-9]*\) \(.*\);/SELECT \2 LIMIT \1;/
s/LEN(\([a-z_]*\))/length(rtrim(\1, ' '))/g
