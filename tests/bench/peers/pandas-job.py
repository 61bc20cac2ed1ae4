"""The million-row job in pandas, saved to SQLite. Arguments: the CSV file and the database."""
import os
import resource
import sqlite3
import sys

import pandas

sales = pandas.read_csv(sys.argv[1], parse_dates=['day'])
totals = sales.groupby('customer', as_index=False).agg(total=('amount', 'sum'))
rows = sales.merge(totals, on='customer').sort_values('amount', ascending=False, kind='stable')
rows['day'] = rows['day'].dt.strftime('%Y-%m-%d')

with sqlite3.connect(sys.argv[2]) as database:
    database.execute('CREATE TABLE IF NOT EXISTS sale (id UNIQUE, customer, day, product, quantity, amount, total)')
    updates = ', '.join(f'{name} = excluded.{name}' for name in rows.columns[1:])
    database.executemany(
        f'INSERT INTO sale VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET {updates}',
        rows.itertuples(index=False, name=None),
    )

os.write(3, str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss).encode())
