/** The first `most` characters of a text, counted in code points as every limit is. */
export function cutTo(text: string, most: number): string {
  return text.length <= most ? text : [...text.slice(0, 2 * most)].slice(0, most).join('');
}

/** PostgreSQL stores neither a NUL nor a lone surrogate, and text from outside can have both. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}
