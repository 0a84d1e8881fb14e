export const PASSAGE_LENGTH = 1200;
/** Each passage repeats the end of the one before, so that a sentence on the border is whole in one of them. */
const OVERLAP = 200;
/** Where a passage had best end or begin, the best first. */
const BREAKS = [/\n\s*\n/g, /[.!?]\s|[。！？]/g, /\n/g, /\s/g];

/** The places between `from` and `to` after the best kind of break that is there. */
function breaksIn(text: string, from: number, to: number): number[] {
  const stretch = text.slice(from, to);
  for (const pattern of BREAKS) {
    const places = [...stretch.matchAll(pattern)].map(({ 0: gap, index }) => from + index + gap.length);
    if (places.length > 0) return places;
  }
  return [];
}

/** Moves a place off the middle of a surrogate pair. */
function betweenCharacters(text: string, place: number): number {
  return /[\uDC00-\uDFFF]/.test(text.charAt(place)) ? place - 1 : place;
}

/** Cuts a document into passages short enough for a prompt, at paragraphs and sentences where it can. */
export function* passagesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; end < text.length;) {
    const latest = start + PASSAGE_LENGTH;
    end =
      latest >= text.length
        ? text.length
        : (breaksIn(text, start + PASSAGE_LENGTH / 2, latest).at(-1) ?? betweenCharacters(text, latest));
    const passage = text.slice(start, end).trim();
    if (passage) yield passage;
    start = breaksIn(text, end - OVERLAP, end)[0] ?? betweenCharacters(text, end - OVERLAP);
  }
}
