/** The sizes past which input is refused. */
export const limits = {
  /** One HTTP reply, after decompression. */
  responseBytes: 128 * 1024 * 1024,
  /** Levels of arrays and objects in a reply or a record. */
  nesting: 64,
  /** One record, as JSON. */
  recordBytes: 4 * 1024 * 1024,
  /** One key, as UTF-8. */
  keyBytes: 1000,
} as const;
