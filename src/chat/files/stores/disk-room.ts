import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { ApiError } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { UploadAllowance } from '../upload-allowance.js';
import { DiskStore } from './disk-store.js';

const LEAST_KEPT_FREE = 64 * 2 ** 20;
const MOST_KEPT_FREE = 2 ** 30;

/** Makes sure that there is room for an upload to reach this size, or throws. */
export type Reserve = (bytes: number) => Promise<void>;

/** Holds room for the uploads that are arriving, so that those which arrive together cannot pass a limit together. */
@Injectable()
export class DiskRoom {
  private readonly arriving = new Set<{ uploaderId: string; bytes: number }>();

  constructor(
    private readonly database: Database,
    private readonly allowance: UploadAllowance,
    private readonly store: DiskStore,
    private readonly log: Log,
  ) {}

  /** What `receive` reserves is held until it ends, by when it must have counted the bytes that it kept. */
  async during(uploaderId: string, receive: (reserve: Reserve) => Promise<void>): Promise<void> {
    const upload = { uploaderId, bytes: 0 };
    this.arriving.add(upload);
    try {
      await receive((bytes) => {
        upload.bytes = bytes;
        return this.requireRoom(uploaderId);
      });
    } finally {
      this.arriving.delete(upload);
    }
  }

  private async requireRoom(uploaderId: string): Promise<void> {
    const all = [...this.arriving];
    const [allBytes, ownBytes] = [
      sumOf(all),
      sumOf(all.filter((upload) => upload.uploaderId === uploaderId)),
    ];
    // Clients take a 409 from an upload URL to mean that the file is already confirmed.
    if (!(await this.allowance.hasRoom(this.database, uploaderId, ownBytes)))
      throw this.allowance.refusal('payload_too_large');

    // The embedded database shares this disk, and chat must go on when uploads cannot.
    const { size, free } = await this.store.space();
    if (free - allBytes >= Math.min(Math.max(size / 10, LEAST_KEPT_FREE), MOST_KEPT_FREE)) return;
    this.log.warn('The disk of DATA_DIR is nearly full, so an upload was refused');
    throw new ApiError('unavailable', "The server's disk is too full for this file. Tell an administrator.");
  }
}

function sumOf(uploads: { bytes: number }[]): number {
  return uploads.reduce((sum, { bytes }) => sum + bytes, 0);
}
