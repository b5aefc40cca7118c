import { mysqlStore } from '@sync/sink-mysql';
import { postgresStore } from '@sync/sink-postgres';
import mysql from 'mysql2';
import mysqlPromise from 'mysql2/promise';
import pg from 'pg';

postgresStore({ pool: new pg.Pool() });
mysqlStore({ pool: mysql.createPool({}) });
mysqlStore({ pool: mysqlPromise.createPool({}) });

// @ts-expect-error: one client is not a pool
postgresStore({ pool: new pg.Client() });
// @ts-expect-error: one connection is not a pool
mysqlStore({ pool: mysql.createConnection({}) });
// @ts-expect-error: a pool of another database
mysqlStore({ pool: new pg.Pool() });
