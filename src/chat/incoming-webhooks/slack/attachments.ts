import { markdownOfBlocks } from './blocks.js';
import { fromMrkdwn, link, plain } from './mrkdwn.js';
import { bold, joined, Part, partsOf, quoted, stringOf } from './parts.js';

/** An alert often says only by its colour whether it is firing or over. */
const COLOURS = new Map<unknown, string>([
  ['good', '🟢 '],
  ['warning', '🟡 '],
  ['danger', '🔴 '],
]);

const formatted = (value: unknown): string => fromMrkdwn(stringOf(value)).trim();

function linked(url: unknown, label: unknown): string {
  const text = plain(stringOf(label)).trim();
  return text && link(stringOf(url), text);
}

/** One of Slack's older attachments as a quote, which has the same bar at its side. */
export function markdownOfAttachment(attachment: Part): string {
  const title = bold(linked(attachment.title_link, attachment.title));
  const fields = partsOf(attachment.fields).map((field) =>
    joined([bold(plain(stringOf(field.title))), formatted(field.value)], ': '),
  );
  const actions = partsOf(attachment.actions).map(({ url, text }) => linked(url, text));
  const body = joined(
    [
      linked(attachment.author_link, attachment.author_name),
      title && (COLOURS.get(attachment.color) ?? '') + title,
      formatted(attachment.text),
      markdownOfBlocks(partsOf(attachment.blocks)),
      joined(fields, '\n'),
      joined(actions, ' · '),
    ],
    '\n\n',
  );
  const whole = joined([body || formatted(attachment.fallback), formatted(attachment.footer)], '\n\n');
  return joined([formatted(attachment.pretext), quoted(whole)], '\n\n');
}
