export { readNdjson as read } from './read-ndjson.ts';
export { writeNdjson as write } from './write-ndjson.ts';
