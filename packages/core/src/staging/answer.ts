/** The promise of a look-up. Unlike a native one, it can tell whether anyone has waited for it. */
export class Answer<T> implements Promise<T> {
  readonly [Symbol.toStringTag] = 'Promise';
  awaited = false;
  readonly #promise: Promise<T>;

  constructor(promise: Promise<T>) {
    this.#promise = promise;
    // A miss that nobody is waiting for yet must not end the host's process.
    promise.catch(() => {});
  }

  // biome-ignore lint/suspicious/noThenProperty: `await` calls it, which is how it knows
  then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.awaited = true;
    return this.#promise.then(onValue, onError);
  }

  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): Promise<T | B> {
    return this.then(undefined, onError);
  }

  finally(onEnd?: (() => void) | null): Promise<T> {
    return this.then().finally(onEnd);
  }
}
