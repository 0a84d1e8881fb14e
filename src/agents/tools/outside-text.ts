const MOST_OUTPUT = 16_000;

/** Text from outside as PostgreSQL can store it, with at most `most` characters. */
export function storable(text: string, most: number, endOfCut: string = '…'): string {
  const clean = text.replaceAll('\0', '');
  return (clean.length > most ? clean.slice(0, most - endOfCut.length) + endOfCut : clean).toWellFormed();
}

export function asOutput(text: string): string {
  return storable(text, MOST_OUTPUT, `\n[The result was cut here. It had ${text.length} characters.]`);
}
