import { MOST_TEXT, splitText } from './split-text.js';

/** Room for the line that closes a fence. The pattern's bounds keep that line within it. */
const ROOM = 100;
const FENCE = /^([ \t>]{0,40})(`{3,40}(?!.*`)|~{3,40})(.{0,200})$/gm;

interface Fence {
  indent: string;
  marker: string;
  language: string;
}

/** Messages that show `text`. A code block that is cut is closed in one message and opened again in the next. */
export function* splitMarkdown(text: string): Generator<string, void> {
  let opening = '';
  let start = 0;
  do {
    // A code point is at most two units, so this is more than can fit.
    const ahead = opening + text.slice(start, start + 2 * MOST_TEXT + 2);
    let [part = ''] = splitText(ahead);
    if (part !== ahead && openFenceOf(part)) [part = ''] = splitText(ahead, MOST_TEXT - ROOM);
    const fence = part === ahead ? undefined : openFenceOf(part);
    yield fence ? `${part}${part.endsWith('\n') ? '' : '\n'}${fence.indent}${fence.marker}` : part;
    start += part.length - opening.length;
    opening = fence ? `${fence.indent}${fence.marker}${fence.language}\n` : '';
  } while (start < text.length);
}

function openFenceOf(text: string): Fence | undefined {
  let open: Fence | undefined;
  for (const [, indent = '', marker = '', language = ''] of text.matchAll(FENCE)) {
    if (!open) open = { indent, marker, language };
    else if (marker.startsWith(open.marker) && !language.trim()) open = undefined;
  }
  return open;
}
