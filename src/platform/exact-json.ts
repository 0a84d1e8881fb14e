// JSON whose numbers keep their digits. A double cannot hold 9007199254740993, and Node 20 has no `JSON.rawJSON`, so such
// a number travels through plain values as a marked string. The console bundles this file, so it imports nothing.

/** Random, so that no text from outside can pass for a number. */
const MARK = `exact${crypto.getRandomValues(new Uint32Array(4)).join('')}:`;
const MARKED = new RegExp(`"${MARK}([^"]*)"`, 'g');
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** One of more digits would be `Infinity` as a double. */
const LONG_INTEGER = /^-?[1-9]\d{15,300}$/;

/** Gives nothing for a text that is not JSON. `revise` may change each value but a marked number. */
export function parseExact(json: string, revise: (value: unknown) => unknown = (value) => value): unknown {
  try {
    // Marking would make some broken texts whole, such as one with a number for a key.
    JSON.parse(json);
    const marked = json.replace(STRING_OR_NUMBER, (token) =>
      token.startsWith('"') || String(Number(token)) === token ? token : `"${MARK}${token}"`,
    );
    return JSON.parse(marked, (_key, value: unknown) => (isExactNumber(value) ? value : revise(value)));
  } catch {
    return undefined;
  }
}

/** As `JSON.parse`, but for integers that a double may not hold. Unlike `parseExact`, it takes any depth. */
export function parseLongIntegers(json: string): unknown {
  return JSON.parse(
    json.replace(STRING_OR_NUMBER, (token) => (LONG_INTEGER.test(token) ? `"${MARK}${token}"` : token)),
  );
}

export function isExactNumber(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith(MARK);
}

/** Turns the marked strings back into numbers, in JSON that was written from a value of `parseExact`. */
export function withExactNumbers(json: string): string {
  return json.replace(MARKED, '$1');
}

export function stringifyExact(value: unknown, indent?: number): string {
  return withExactNumbers(JSON.stringify(value, null, indent));
}
