export {
  type Capacity,
  type Db,
  groupKeys,
  type Sql,
  type TableColumn,
  type TableDialect,
} from './dialect.ts';
export { nameOption, type TableOptions, tableOptionsShape } from './options.ts';
export { tableId } from './prepare.ts';
export { tableSink } from './table-sink.ts';
