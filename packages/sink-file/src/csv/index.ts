export { readCsv as read } from './read-csv.ts';
export { writeCsv as write } from './write-csv.ts';
