import contentDisposition from 'content-disposition';
import { found } from '../../platform/errors.js';
import { essenceOf, UNKNOWN_MEDIA_TYPE } from './media-types.js';
import { StoredFile } from './stored-file.entity.js';
import { Download } from './stores/file-store.js';

const RASTER = /^image\/(png|apng|jpeg|gif|webp|avif|bmp)$/;
/** What a browser would render as a page, or load into one as code. */
const ACTIVE = /html|[/+]xml$|xsl|script|\/css$|\/wasm$|^multipart\//;

/** How a confirmed file is served, from either store. Only what proved to be a raster image is inline. */
export function downloadOf({ id, storageKey, fileName, mimeType, width }: StoredFile): Download {
  const essence = essenceOf(mimeType);
  const name = fileName.replace(/[\p{Cc}/\\]/gu, '_');
  // A browser takes the last type of a list, so a comma could hide an active type behind a harmless one.
  const isActive = ACTIVE.test(essence) || mimeType.includes(',');
  return {
    fileId: id,
    key: found(storageKey, 'file'),
    contentType: isActive ? UNKNOWN_MEDIA_TYPE : mimeType,
    contentDisposition: contentDisposition(name, {
      type: RASTER.test(essence) && width !== null ? 'inline' : 'attachment',
      fallback: name.replace(/[^ -~]/gu, '_'),
    }),
  };
}
