export type { Cursor } from './cursor.ts';
export { type TimeWindow, type TimeWindowOptions, timeWindow } from './time-window.ts';
export { formatWallTime, parseWallTime } from './wall-time.ts';
export { type WatermarkWindow, watermark } from './watermark.ts';
