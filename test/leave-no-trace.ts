import { afterAll, vi } from 'vitest';

// The files of a worker share its globals, so each gives back what it replaced.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
