import { messageOf } from '../base/errors.ts';
import type { Logger, SyncEvents } from './events.ts';

type Listener<Name extends keyof SyncEvents> = (event: SyncEvents[Name]) => unknown;

/** Calls the host's code so that neither a throw nor a rejection reaches a run. */
function shielded(call: () => unknown, onError: (error: unknown) => void): void {
  try {
    const result = call();
    if (result !== undefined) Promise.resolve(result).catch(onError);
  } catch (error) {
    onError(error);
  }
}

/** Sends typed events to listeners, and lines to the logger. */
export class Emitter {
  readonly #listeners: { [Name in keyof SyncEvents]: Set<Listener<Name>> } = {
    started: new Set(),
    progress: new Set(),
    request: new Set(),
    published: new Set(),
    drift: new Set(),
    finished: new Set(),
    skipped: new Set(),
    warning: new Set(),
    alert: new Set(),
  };
  readonly #namespace: string;
  readonly #logger: Logger | undefined;

  constructor(namespace: string, logger: Logger | undefined) {
    this.#namespace = namespace;
    this.#logger = logger;
  }

  get names(): string[] {
    return Object.keys(this.#listeners);
  }

  on<Name extends keyof SyncEvents>(name: Name, listener: Listener<Name>): () => void {
    this.#listeners[name].add(listener);
    return () => void this.#listeners[name].delete(listener);
  }

  emit<Name extends keyof SyncEvents>(name: Name, details: Omit<SyncEvents[Name], 'namespace'>): void {
    const event = { namespace: this.#namespace, ...details } as SyncEvents[Name];
    for (const listener of [...this.#listeners[name]]) {
      shielded(
        () => listener(event),
        (error) => this.log('error', `A listener for "${name}" threw: ${messageOf(error)}`),
      );
    }
  }

  log(level: keyof Logger, message: string): void {
    shielded(
      () => this.#logger?.[level](`[sync ${this.#namespace}] ${message}`),
      () => {},
    );
  }
}
