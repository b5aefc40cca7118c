import { limits, SyncError } from '@sync/core';

const MIB = 1024 * 1024;

/** The sizes past which a file is refused. */
export const fileLimits = {
  fileBytes: 2048 * MIB,
  /** One sheet, unpacked. Sheets are streamed. */
  sheetBytes: 2048 * MIB,
  /** Any other part of a workbook, unpacked. What these hold stays in memory. */
  partBytes: 256 * MIB,
  /** How many times its packed size a part may be, once it is over `smallPartBytes`. */
  packingRatio: 200,
  smallPartBytes: 16 * MIB,
  parts: 10_000,
  recordBytes: limits.recordBytes,
} as const;

export const tooLarge = (what: string, limitBytes: number, cure: string): SyncError =>
  new SyncError('LIMIT_EXCEEDED', `${what} is over the limit of ${limitBytes / MIB} MiB. ${cure}`);
