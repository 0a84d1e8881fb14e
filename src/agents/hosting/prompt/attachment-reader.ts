import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { loadFiles } from '../../../chat/files/attachments.js';
import { Asker, FileContents, UnreadableFile } from '../../../chat/files/contents/file-contents.js';
import { essenceOf } from '../../../chat/files/media-types.js';
import { StoredFile } from '../../../chat/files/stored-file.entity.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError } from '../../../platform/errors.js';
import { Image } from '../../models/prompt.js';
import { Attachment, Part, ReadEntry } from './parts.js';

const MOST_IMAGES = 4;
const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp)$/;
/** The least that the common providers take. */
const MOST_IMAGE_BYTES = 5_000_000;

/** The images of one prompt. Their bytes are read last, once it is known that there is memory for them. */
export type PromptImages = Map<Image, StoredFile>;

export interface Allowance extends Asker {
  /** For the texts of all the message's documents together. */
  bytes: number;
  /** Left out if the message's images may not go in. */
  images?: PromptImages;
}

/** Turns a message's files into what a model can read. One that cannot be read costs the answer only that file. */
@Injectable()
export class AttachmentReader {
  /** A document is costly to read again for each call. */
  private readonly texts = new LRUCache<string, Attachment>({
    maxSize: 8_000_000,
    sizeCalculation: (attachment) => 1000 + ('text' in attachment ? attachment.text.length : 0),
    ttl: 10 * 60_000,
    ttlAutopurge: true,
  });

  constructor(
    private readonly database: Database,
    private readonly contents: FileContents,
  ) {}

  /** Gives one item for each of the message's attachments. */
  async read(
    { attachments }: Pick<Message, 'attachments'>,
    { bytes, images, ...asker }: Allowance,
  ): Promise<Attachment[]> {
    const ids = attachments.map(({ file_id: id }) => id);
    const pick = await loadFiles(this.database, ids);
    const bytesOfEach = Math.ceil(bytes / pick(ids).filter(({ fileType }) => fileType !== 'image').length);
    const files: Attachment[] = [];
    for (const [file] of ids.map((id) => pick([id]))) {
      if (!file) files.push({ leftOut: 'it was deleted' });
      else if (bytes <= 0) files.push({ leftOut: 'it does not fit' });
      else if (file.fileType === 'image') files.push(imageOf(file, images));
      else files.push(await this.textOf(file, bytesOfEach, asker));
    }
    return files;
  }

  /** Gives each call the images in its result. The newest go in first, if any may. */
  async addImages(calls: ReadEntry[], images?: PromptImages): Promise<void> {
    const pick = await loadFiles(
      this.database,
      calls.flatMap(({ fileIds }) => fileIds ?? []),
    );
    for (const call of calls.toReversed())
      call.images = pick(call.fileIds ?? [])
        .filter(({ fileType }) => fileType === 'image')
        .map((file) => ({ name: file.fileName, ...imageOf(file, images) }));
  }

  /** Reads the bytes of images into the parts that hold them. */
  async fill(images: PromptImages, parts: Part[]): Promise<void> {
    for (const [image, file] of images) {
      try {
        image.bytes = await this.contents.bytesOf(file);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        for (const message of parts.flatMap(({ messages }) => messages)) {
          if (message.role !== 'user' || !message.images.includes(image)) continue;
          message.images = message.images.filter((other) => other !== image);
          message.text += `\n[An image is left out after all: ${error.message}]`;
        }
      }
    }
  }

  private async textOf(file: StoredFile, mostBytes: number, asker: Asker): Promise<Attachment> {
    const key = `${file.id} ${mostBytes}`;
    try {
      const attachment =
        this.texts.get(key) ?? withinBytes(await this.contents.textOf(file, mostBytes, asker), mostBytes);
      this.texts.set(key, attachment);
      return attachment;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Finding that a document cannot be read may take as long as reading one.
      if (error instanceof UnreadableFile) this.texts.set(key, { leftOut: error.message });
      return { leftOut: error.message };
    }
  }
}

function imageOf(file: StoredFile, images?: PromptImages): { image: Image } | { leftOut: string } {
  const mediaType = essenceOf(file.mimeType);
  if (!images || images.size >= MOST_IMAGES) return { leftOut: 'you cannot be shown this image' };
  if (!IMAGE_TYPES.test(mediaType) || file.width === null || file.fileSize > MOST_IMAGE_BYTES)
    return { leftOut: 'an image must be a PNG, JPEG, GIF or WebP of at most 5 MB' };
  const image = { mediaType, bytes: new Uint8Array() };
  images.set(image, file);
  return { image };
}

/** The reader counts characters, and the room is in bytes, with two more for each line that is quoted. */
function withinBytes({ text, isCut }: { text: string; isCut: boolean }, mostBytes: number): Attachment {
  const bytes = Buffer.byteLength(text) + 2 * text.split('\n').length;
  if (bytes <= mostBytes) return { text, isCut };
  return { text: text.slice(0, Math.floor((text.length * mostBytes) / bytes)).toWellFormed(), isCut: true };
}
