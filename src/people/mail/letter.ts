export interface Letter {
  subject: string;
  paragraphs: string[];
}

/** Keeps a name from adding lines that would look like Botyard's own. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ');
}
