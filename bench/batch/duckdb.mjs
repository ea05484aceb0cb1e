// Runs the SQL in its argument on DuckDB, and prints the seconds that took, without starting Node or loading DuckDB.
import { createRequire } from "node:module";

const [installation, sql] = process.argv.slice(2);
const { DuckDBInstance } = createRequire(`${installation}/`)("@duckdb/node-api");
const connection = await (await DuckDBInstance.create(":memory:")).connect();
const began = performance.now();
await connection.run(sql);
console.log((performance.now() - began) / 1e3);
