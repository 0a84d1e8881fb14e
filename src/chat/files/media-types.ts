import { refined, Rule, text } from '../../platform/input/rules.js';
import { FileType } from './stored-file.entity.js';

export const UNKNOWN_MEDIA_TYPE = 'application/octet-stream';

const MEDIA_TYPE_SYNTAX = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+( *;[\w !#$&^.+=;"/,-]*)?$/;

const FILE_TYPE_PATTERNS: [FileType, RegExp][] = [
  // An SVG can hold script, so it is never shown as a picture.
  ['document', /^image\/svg/],
  ['image', /^image\//],
  ['video', /^video\//],
  ['audio', /^audio\//],
  ['document', /^text\/|[/+](pdf|rtf|json|xml|msword|epub\+zip)$|\/(x-)?(yaml|ndjson)$/],
  ['document', /\/vnd\.(openxmlformats-officedocument|oasis\.opendocument|ms-(excel|powerpoint|word))/],
  ['archive', /\/(x-|vnd\.)?(zip|gzip|tar|rar|7z|bzip2?|xz|zstd|lzip|lz4|compress)(-compressed)?$/],
];

/** A browser gives `""` as the type of a file that it does not know. */
export const MEDIA_TYPE: Rule = refined(
  { ...text({ max: 255 }), normalise: (value) => value.trim() || UNKNOWN_MEDIA_TYPE },
  'must be a media type such as application/pdf',
  (value) => MEDIA_TYPE_SYNTAX.test(value),
);

/** The type without its parameters, in lower case. */
export function essenceOf(mimeType: string): string {
  return mimeType.replace(/ *;.*/, '').toLowerCase();
}

export function fileTypeOf(mimeType: string): FileType {
  const essence = essenceOf(mimeType);
  return FILE_TYPE_PATTERNS.find(([, pattern]) => pattern.test(essence))?.[0] ?? 'other';
}
