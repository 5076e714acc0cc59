const MAX_ENTRIES = 10_000;

/** `compute`, with its results kept for texts up to `maxLength`. It starts afresh when full, so memory stays bounded. */
export function remembering<Result>(maxLength: number, compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > maxLength) return compute(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === MAX_ENTRIES) results.clear();
      result = compute(text);
      results.set(text, result);
    }
    return result;
  };
}
