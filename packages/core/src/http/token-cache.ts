import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { toSyncError } from '../base/errors.ts';

/** Keeps tokens across restarts, or shares them between processes. It is given ciphertext only. A `Map` will do. */
export interface TokenCache {
  get(key: string): string | null | undefined | Promise<string | null | undefined>;
  /** The entry is of no use after `ttlMs`. */
  set(key: string, sealed: string, ttlMs: number): unknown;
  /** Runs `work` while no other process runs it for `key`, so that one sign-in serves them all. */
  lock?<T>(key: string, work: () => Promise<T>, signal: AbortSignal): Promise<T>;
}

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** One entry of a cache, sealed with a key that only a holder of the same secrets can derive. */
export function sealedEntry<T>(cache: TokenCache, key: string, secrets: readonly string[]) {
  const cipherKey = Buffer.from(hkdfSync('sha256', JSON.stringify(secrets), key, '@sync token cache', 32));

  function seal(value: T): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, cipherKey, iv);
    const parts = [iv, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()];
    return Buffer.concat(parts).toString('base64url');
  }

  function unseal(sealed: string): T {
    const bytes = Buffer.from(sealed, 'base64url');
    const decipher = createDecipheriv(CIPHER, cipherKey, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const parts = [decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()];
    return JSON.parse(Buffer.concat(parts).toString());
  }

  // A cache that is down, or an entry sealed under an older secret, costs a sign-in and no more.
  return {
    async read(): Promise<T | undefined> {
      try {
        const sealed = await cache.get(key);
        return sealed ? unseal(sealed) : undefined;
      } catch {
        return undefined;
      }
    },
    async write(value: T, ttlMs: number): Promise<void> {
      try {
        await cache.set(key, seal(value), ttlMs);
      } catch {}
    },
    async locked(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
      if (!cache.lock) return work();
      let working: Promise<T> | undefined;
      const start = () => {
        working = work();
        return working;
      };
      try {
        return await cache.lock(key, start, signal);
      } catch (error) {
        if (working) return working;
        throw toSyncError(error, 'UNAVAILABLE', 'The token cache could not be locked');
      }
    },
  };
}

export type SealedEntry<T> = ReturnType<typeof sealedEntry<T>>;
