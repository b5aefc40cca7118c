export type { Alert } from './alerts/alert.ts';
export type { AlertData, AlertKind } from './base/alert-data.ts';
export type { Call } from './base/call.ts';
export { chunks } from './base/chunks.ts';
export { type Clock, systemClock } from './base/clock.ts';
export { sum } from './base/decimal.ts';
export type { ErrorCode } from './base/error-code.ts';
export { SyncError } from './base/errors.ts';
export type { Field, FieldDeclaration, FieldType, FieldTypes } from './base/field.ts';
export type { Json } from './base/json.ts';
export { limits } from './base/limits.ts';
export type { Need } from './base/need.ts';
export { functionOption, objectOption, parseOptions } from './base/options.ts';
export { plainNumber } from './base/plain-number.ts';
export { readAs } from './base/read-as.ts';
export type { RunMode, RunReport } from './base/report.ts';
export type { Cursor } from './cursor/cursor.ts';
export { type TimeWindow, type TimeWindowOptions, timeWindow } from './cursor/time-window.ts';
export { formatWallTime, parseWallTime } from './cursor/wall-time.ts';
export { type WatermarkWindow, watermark } from './cursor/watermark.ts';
export { orWholeList } from './cursor/whole-list.ts';
export type { Dataset, Revision } from './dataset/dataset.ts';
export type { PageOptions } from './dataset/position.ts';
export type { Found, SearchOptions } from './dataset/search.ts';
export type { RejectedRecord } from './dataset/set-aside.ts';
export type { DeliveryState } from './dataset/state.ts';
export { documentsOf } from './derived/documents-of.ts';
export type { Group, GroupOptions } from './derived/groups/grouping.ts';
export { groupsOf } from './derived/groups/groups-of.ts';
export { type Line, linesOf } from './derived/lines-of.ts';
export { recordsOf } from './derived/records-of.ts';
export {
  type DocumentOptions,
  type DocumentSink,
  type DocumentSinkOptions,
  defineDocumentSink,
  documentOptionsShape,
} from './documents/document-sink.ts';
export type {
  DocumentAnswer,
  DocumentStatus,
  DocumentStep,
  DocumentSystem,
  KnownDocument,
  OutgoingDocument,
  StoredDocument,
  WantedDocument,
} from './documents/document-system.ts';
export { documentValues } from './documents/document-values.ts';
export type { Logger, SyncEvents } from './events/events.ts';
export { createHttpClient, type HttpClient } from './http/client.ts';
export { parseExactJson } from './http/exact-json.ts';
export type { Refusal } from './http/failure.ts';
export type { QuotaWindow, RateLimiter, Reservation } from './http/limiter.ts';
export type { Lockout } from './http/lockout.ts';
export {
  type ClientOptions,
  clientOptionsShape,
  type HttpClientOptions,
  type SignInContext,
} from './http/options.ts';
export { requestParser } from './http/parse-request.ts';
export { redact } from './http/redact.ts';
export { type HttpRequest, percentEncode, type RequestParts } from './http/request.ts';
export type { SignedIn } from './http/session.ts';
export type { TokenCache } from './http/token-cache.ts';
export type { JsonReply, Reply, Verdict } from './http/verdict.ts';
export { fingerprint } from './idempotency/fingerprint.ts';
export { decodeKey, encodeKey, type Key } from './idempotency/key.ts';
export { keysetSource } from './paginator/keyset/keyset-source.ts';
export type { KeysetRequest, KeysetSourceOptions } from './paginator/keyset/options.ts';
export type { PagedSourceOptions, PageRequest } from './paginator/numbered/options.ts';
export { pagedSource } from './paginator/numbered/paged-source.ts';
export type { PageReply } from './paginator/page-reply.ts';
export {
  type TokenReply,
  type TokenRequest,
  type TokenSourceOptions,
  tokenSource,
} from './paginator/token-source.ts';
export { type ProbeOptions, probe } from './probe/probe.ts';
export type { ProbeResult } from './probe/result.ts';
export type { ReconcileOptions } from './reconcile/options.ts';
export type { ComparedValues, FieldDifference, Reconciliation } from './reconcile/result.ts';
export type { Plan, PlannedChange } from './run/plan.ts';
export type { Tick } from './schedule/tick.ts';
export {
  type Change,
  type ChangeSink,
  type Differences,
  defineSink,
  type Sink,
  type SinkContext,
  type SnapshotSink,
  type WriteResult,
} from './sink/sink.ts';
export { type FromRecordsOptions, fromRecords } from './source/from-records.ts';
export { type ReadOptions, readAll } from './source/read-all.ts';
export type { Page, ReadContext, Source } from './source/source.ts';
export { storeErrors } from './store/errors.ts';
export { memoryStore } from './store/memory/memory-store.ts';
export type {
  Commit,
  DatasetReader,
  Entries,
  Entry,
  Head,
  Lease,
  Shelf,
  Slice,
  Store,
  StoredDataset,
  Write,
} from './store/store.ts';
export type { AlertOptions } from './strategy/alert-options.ts';
export { defineStrategy } from './strategy/define-strategy.ts';
export type { Lookup } from './strategy/lookup.ts';
export type { Stored, StrategyOptions } from './strategy/options.ts';
export type { Blackout, Schedule } from './strategy/schedule-options.ts';
export type { Strategy, StrategyRef } from './strategy/strategy.ts';
export { createSync } from './sync/create-sync.ts';
export type { StrategyStatus, SyncStatus } from './sync/status.ts';
export { storeTokenCache } from './sync/store-token-cache.ts';
export type { RunOptions, Sync, SyncOptions } from './sync/sync.ts';
export type { DeliveryTrace, Trace } from './sync/trace.ts';
export type { WaitingDocument } from './sync/waiting.ts';
