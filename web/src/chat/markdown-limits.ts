const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){12}/m;
const MOST_MARKS_PER_PARAGRAPH = 1000;
const MOST_CELLS_PER_TABLE = 4000;

const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function isTooDense(paragraph: string): boolean {
  const lines = paragraph.split(/\r\n?|\n/);
  const columns = Math.max(...lines.map((line) => countIn(line, /\|/g)));
  return (
    countIn(paragraph, /[*_~[\]]/g) > MOST_MARKS_PER_PARAGRAPH ||
    columns * lines.length > MOST_CELLS_PER_TABLE
  );
}

/**
 * Parsing takes quadratic time on nested lists, emphasis and brackets, and short table rows are padded out.
 * One such message would freeze the tab of everyone in the channel for up to half a minute.
 */
export function isTooIntricate(text: string): boolean {
  return DEEP_NESTING.test(text) || text.split(/\n[ \t\r]*\n/).some(isTooDense);
}
