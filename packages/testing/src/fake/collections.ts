const LOG_SIZE = 1000;

/** Adds to a list that keeps the latest thousand. */
export function log<T>(latest: T[], item: T): void {
  if (latest.push(item) > LOG_SIZE) latest.shift();
}

/** Adds a member, and gives the function that takes it out again. */
export function added<T>(set: Set<T>, member: T): () => void {
  set.add(member);
  return () => void set.delete(member);
}

/** Binary search for the first item that passes `test`. All later items must pass too. */
export function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
