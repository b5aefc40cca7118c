// Job 8: K3's sales orders in the firm's own header and line tables, where an analyst sums them by month.
import { DatabaseSync } from '@photostructure/sqlite';
import { defineStrategy, type Sink } from '@sync/core';
import { sqliteTable } from '@sync/sink-sqlite';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

// The firm's tables. The same SQL runs on SQLite, PostgreSQL and MySQL.
export const TABLES = [
  `create table if not exists orders (
    id bigint primary key, bill_no varchar(40) not null unique, ordered_on date not null,
    customer varchar(40), voided boolean not null, follow_up varchar(20) not null default 'open')`,
  `create table if not exists order_lines (
    id bigint primary key, order_id bigint not null, sku varchar(40), qty decimal(23, 10),
    foreign key (order_id) references orders (id))`,
  `create view monthly_sales as
    select substr(cast(ordered_on as char(10)), 1, 7) as month, sum(qty) as qty
    from orders join order_lines on order_id = orders.id where not voided group by 1`,
];

const destination = {
  table: 'orders',
  key: 'id',
  lines: { field: 'lines', table: 'order_lines', parentKey: 'order_id' },
};

/** `tableSink` is `sqliteTable`, `postgresTable` or `mysqlTable`, given its file or pool. */
export function salesOrderJob(
  { cloud }: Pick<Erp, 'cloud'>,
  tableSink: (options: typeof destination) => Sink<object>,
) {
  const orders = defineStrategy({
    name: 'orders',
    source: cloud.salesOrders(),
    // Values that are passed on unchanged keep their types, under their new names.
    map: (order) => ({
      id: order.FID,
      bill_no: order.FBillNo,
      ordered_on: order.FDate,
      customer: order.FCustId_FNumber,
      voided: order.FCancelStatus === 'B',
      lines: order.lines.map((line) => ({
        id: line.FSaleOrderEntry_FEntryID,
        sku: line.FMaterialId_FNumber,
        qty: line.FQty,
      })),
    }),
    key: (order) => order.id,
    sink: tableSink(destination),
    schedule: '*/5 * * * *',
  });
  return { orders };
}

const path = 'sales.db';

function run(statements: string[]) {
  const file = new DatabaseSync(path);
  try {
    return statements.flatMap((statement) => file.prepare(statement).all());
  } finally {
    file.close();
  }
}

await runIfMain(
  import.meta,
  (erp) => {
    run(['drop view if exists monthly_sales', ...TABLES]);
    return salesOrderJob(erp, (options) => sqliteTable({ path, ...options }));
  },
  async () => console.table(run(['select * from monthly_sales'])),
);
