export { readXlsx as read } from './read-xlsx.ts';
export { writeXlsx as write } from './write-xlsx.ts';
