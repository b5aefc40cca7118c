export { syncctl } from './syncctl.ts';
