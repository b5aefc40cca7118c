import type { DocumentSink } from '@sync/core';

/** An empty system that takes documents, for `documentSinkConformance`. */
export interface DocumentSubject<T> {
  /** Makes a sink for it, as each start of a program would. */
  sink(): DocumentSink<T> | Promise<DocumentSink<T>>;
  /** A valid record with this number. Records with another `quantity` must differ in what is read back. */
  record(number: string, quantity: number): T;
  /** The number of each document that stands in it, twins twice. Read it some other way than by the sink's `find`. */
  numbers(): Iterable<string> | Promise<Iterable<string>>;
  /** Called after each test. */
  close?(): unknown;
}
