/** The most code points in a message. */
export const MOST_TEXT = 16_000;

const graphemes = new Intl.Segmenter();

/**
 * Parts of at most `limit` code points that join to `text` again. A cut falls after a line or a word
 * where one is near, and inside a character only if that character alone is over the limit.
 */
export function* splitText(text: string, limit: number = MOST_TEXT): Generator<string, void> {
  if (!Number.isInteger(limit) || limit < 1) throw new RangeError('limit must be a whole number from 1.');
  let start = 0;
  do {
    const end = endOfPart(text, start, limit);
    yield text.slice(start, end);
    start = end;
  } while (start < text.length);
}

function endOfPart(text: string, start: number, limit: number): number {
  let end = start;
  for (let count = 0; count < limit && end < text.length; count++)
    end += text.codePointAt(end)! > 0xffff ? 2 : 1;
  if (end === text.length) return end;

  const fitting = text.slice(start, end);
  const afterBreaks = ['\n', ' '].map((separator) => fitting.lastIndexOf(separator) + 1);
  const wanted = afterBreaks.find((cut) => cut > fitting.length / 2) ?? fitting.length;
  // Whether a character ends at the cut depends on the code point after it.
  const cut = graphemes.segment(text.slice(start, end + 2)).containing(wanted)!.index;
  return start + (cut || fitting.length);
}

/** Cuts a text that is longer than `most`, and shows the cut. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
