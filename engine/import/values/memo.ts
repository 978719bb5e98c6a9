const KEPT = 1000;

/** For a pure function of a text that is asked the same again and again, such as a folder's headers. */
export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, { result: Result }>();
  return (text) => {
    let entry = known.get(text);
    if (!entry) {
      if (known.size === KEPT) known.clear();
      known.set(text, (entry = { result: compute(text) }));
    }
    return entry.result;
  };
}
