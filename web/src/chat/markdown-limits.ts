const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){12}/m;
const MOST_MARKS_PER_PARAGRAPH = 1000;
const MOST_CELLS_PER_TABLE = 4000;

const OPENING_FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})/;
const NESTED_FENCE = /^[ \t>*+\-\d.)]*(?:```[^`]*$|````|~~~)/;
const BARE_FENCE = /^[ \t]*(`+|~+)[ \t]*$/;
const BLANK = /^[ \t]*$/;

const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/**
 * Blanks out fenced code, which is not parsed and so costs nothing. Where only the parser can tell whether
 * a fence opens or ends, as in a quote or a list, all that follows counts as prose.
 */
function proseOf(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  let fence: { indent: string; marks: string } | undefined;
  for (const [position, line] of lines.entries()) {
    if (!fence) {
      const [, indent = '', marks] = OPENING_FENCE.exec(line) ?? [];
      if (marks) fence = { indent, marks };
      else if (NESTED_FENCE.test(line)) break;
      else continue;
    } else if (BARE_FENCE.exec(line)?.[1]?.startsWith(fence.marks)) {
      if (!line.startsWith(fence.indent + fence.marks)) break;
      fence = undefined;
    } else if (!line.startsWith(fence.indent) && !BLANK.test(line)) break;
    lines[position] = '';
  }
  return lines.join('\n');
}

function isTooDense(paragraph: string): boolean {
  const lines = paragraph.split('\n');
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
  const prose = proseOf(text);
  return DEEP_NESTING.test(prose) || prose.split(/\n[ \t]*\n/).some(isTooDense);
}
