// Markdown is what the core and the adapters say to each other.
const MOST_CELLS = 10_000;

/** Makes text stay text, on one line. */
export function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_~[\]<>&|#]/g, '\\$&');
}

export function blockQuote(markdown: string): string {
  return markdown.trim() && markdown.trim().replace(/^/gm, '> ');
}

export function hyperlink(label: string, url: string): string {
  const target = url
    .replace(/[\s<>\\]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${literal(label)}](${target})`;
}

/** The parser pads short rows out and recurses into nested marks, so a few thousand characters can take it seconds. */
export function isTooIntricate(markdown: string): boolean {
  const lines = markdown.split('\n');
  const columns = Math.max(...lines.map((line) => line.split('|').length));
  return columns * lines.length > MOST_CELLS || /[*_~]{200}/.test(markdown);
}
