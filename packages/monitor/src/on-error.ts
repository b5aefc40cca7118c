import { functionOption } from '@sync/core';

/** The `onError` option. A handler that throws or rejects must not break what called it, or the host. */
export const onErrorOption = functionOption<(error: unknown) => void>()
  .optional()
  .transform(
    (onError) => (error: unknown) =>
      void Promise.resolve(error)
        .then(onError)
        .catch(() => {}),
  );
