// The million-row job in DuckDB. Arguments: the peers' folder, the CSV file and the database.
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [folder, csv, file] = process.argv.slice(2);
const { DuckDBInstance } = createRequire(join(folder, 'package.json'))('@duckdb/node-api');
const instance = await DuckDBInstance.create(file);
const database = await instance.connect();
await database.run(`CREATE TABLE IF NOT EXISTS sale (id BIGINT PRIMARY KEY, customer TEXT, day DATE, product TEXT,
  quantity BIGINT, amount DECIMAL(18, 2), total DECIMAL(18, 2))`);
await database.run(
  `INSERT OR REPLACE INTO sale
  WITH sales AS (FROM read_csv($1, types = {'amount': 'DECIMAL(18, 2)'}))
  SELECT sales.*, total FROM sales JOIN (SELECT customer, sum(amount) AS total FROM sales GROUP BY customer) USING (customer)
  ORDER BY amount DESC, id`,
  [csv]
);
database.closeSync();
instance.closeSync();
