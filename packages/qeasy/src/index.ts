export { fromQeasy, type QeasyOptions, type QeasyStrategy } from './from-qeasy.ts';
