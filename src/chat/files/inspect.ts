import { MAX_INT } from '../../platform/input/rules.js';
import { essenceOf, fileTypeOf, guessMediaType, UNKNOWN_MEDIA_TYPE } from './media-types.js';
import { StoredFile } from './stored-file.entity.js';

/** Enough to pass the metadata and thumbnails that come before a photograph's size. */
export const INSPECTED_BYTES = 1024 * 1024;
const FIRST_SIDEWAYS_ORIENTATION = 5;

type Dimensions = Pick<StoredFile, 'width' | 'height'>;
export type Inspection = Dimensions & Pick<StoredFile, 'mimeType' | 'fileType'>;

const NO_DIMENSIONS: Dimensions = { width: null, height: null };

/** What the start of a file says about it. The libraries load on first use, to keep an idle server small. */
export async function inspect(
  start: Uint8Array,
  { fileName, mimeType: declared }: StoredFile,
): Promise<Inspection> {
  const { fileTypeFromBuffer } = await import('file-type');
  // A damaged file is still a file, of no known type.
  const sniffed = (await fileTypeFromBuffer(start).catch(() => undefined))?.mime;
  const mimeType =
    essenceOf(declared) === UNKNOWN_MEDIA_TYPE ? (guessMediaType(fileName, sniffed) ?? declared) : declared;
  const fileType = fileTypeOf(mimeType);
  const isImage = fileType === 'image' && sniffed?.startsWith('image/');
  return { mimeType, fileType, ...(isImage ? await dimensionsOf(start) : NO_DIMENSIONS) };
}

/** As the image is shown: a phone stores an upright photograph on its side. */
async function dimensionsOf(start: Uint8Array): Promise<Dimensions> {
  const { imageSize } = await import('image-size');
  try {
    const { width, height, orientation = 1 } = imageSize(start);
    if (![width, height].every((side) => side >= 1 && side <= MAX_INT)) return NO_DIMENSIONS;
    return orientation < FIRST_SIDEWAYS_ORIENTATION ? { width, height } : { width: height, height: width };
  } catch {
    return NO_DIMENSIONS;
  }
}
