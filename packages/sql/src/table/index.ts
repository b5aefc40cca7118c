export {
  type Capacity,
  type Db,
  keysOf,
  type ReferencePart,
  referencesOf,
  type Sql,
  type TableColumn,
  type TableDialect,
  type TableName,
} from './dialect.ts';
export { tableId } from './layout.ts';
export { type LinesOptions, nameOption, type TableOptions, tableOptionsShape } from './options.ts';
export { tableSink } from './table-sink.ts';
export { offsetText } from './time.ts';
