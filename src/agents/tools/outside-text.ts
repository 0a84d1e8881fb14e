import { MOST_TEXT } from '../../chat/messages/own-message.js';
import { storable } from '../../platform/text.js';

/** Text from outside as PostgreSQL can store it, with at most `most` characters. */
export function abridged(text: string, most: number, endOfCut: string = '…'): string {
  return storable(text.length > most ? text.slice(0, most - endOfCut.length) + endOfCut : text);
}

export function asOutput(text: string): string {
  return abridged(text, MOST_TEXT, `\n[The result was cut here. It had ${text.length} characters.]`);
}
