import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { newId } from '../../platform/database/row.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found } from '../../platform/errors.js';
import { findFile } from './file-access.js';
import { FileQuota } from './file-quota.js';
import { inspect, INSPECTED_BYTES } from './inspect.js';
import { LooseObject } from './loose-object.entity.js';
import { StoredFile } from './stored-file.entity.js';
import { FileStore, uploadKeyOf } from './stores/file-store.js';
import { UploadAllowance } from './upload-allowance.js';

/** Far longer than a confirm can take. */
const COPY_GRACE_MS = 15 * 60_000;

/**
 * Turns an upload into a file that never changes. A signed URL cannot be taken back, so each confirm
 * copies the upload to a new key that no URL can write, and judges the copy. The first to commit wins.
 */
@Injectable()
export class Confirmer {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly store: FileStore,
    private readonly allowance: UploadAllowance,
    private readonly quota: FileQuota,
  ) {}

  async confirm(file: StoredFile): Promise<StoredFile> {
    if (file.status === 'ready') return file;
    const confirmed = await this.seal(file);
    if (confirmed) return confirmed;
    // The upload is also missing when another confirm has just finished.
    const current = await findFile(this.database, file.id);
    if (current.status === 'ready') return current;
    throw new ApiError('invalid_request', 'The file has no bytes. PUT them to the upload URL, then confirm.');
  }

  /** Gives nothing if there are no bytes. */
  private async seal(upload: StoredFile): Promise<StoredFile | undefined> {
    const uploadKey = uploadKeyOf(upload.id);
    if (!(await this.sizeWithinLimits(upload, uploadKey))) return undefined;

    // Recorded before it exists, so that the clean-up finds a copy that a crash leaves behind.
    const copy = { key: `files/${newId()}`, dueAt: new Date(Date.now() + COPY_GRACE_MS) };
    await this.database.manager.insert(LooseObject, copy);
    if (!(await this.store.copy(uploadKey, copy.key))) return undefined;
    const fileSize = await this.sizeWithinLimits(upload, copy.key);
    if (!fileSize) return undefined;
    const start = await this.store.readStart(copy.key, Math.min(fileSize, INSPECTED_BYTES));
    const facts = { fileSize, ...(await inspect(start, upload)) };

    const file = await this.database.transaction((tx) => this.adopt(tx, upload.id, copy, facts));
    // The file is confirmed whether or not this works, and the clean-up tries again.
    await this.store.remove(file.storageKey === copy.key ? uploadKey : copy.key).catch(() => undefined);
    return file;
  }

  private async adopt(
    tx: Tx,
    id: string,
    copy: LooseObject,
    facts: Partial<StoredFile>,
  ): Promise<StoredFile> {
    const file = found(await tx.lock(StoredFile, { id, status: Not('discarded') }), 'file');
    if (file.status === 'ready') return file;
    // The clean-up changes `dueAt` before it removes an object, so an unchanged row means that the copy is still
    // there.
    const { affected } = await tx.manager.delete(LooseObject, copy);
    if (!affected) throw new ApiError('unavailable', 'The file store was too slow. Confirm again.');
    await tx.update(file, { ...facts, status: 'ready', storageKey: copy.key });
    return file;
  }

  private async sizeWithinLimits(upload: StoredFile, key: string): Promise<number | undefined> {
    const size = await this.store.sizeOf(key);
    const refusal = size !== undefined && (await this.refusalOf(upload, size));
    if (!refusal) return size;
    await this.store.remove(key);
    throw refusal;
  }

  private async refusalOf(upload: StoredFile, size: number): Promise<ApiError | undefined> {
    const { fileMaxBytes } = this.settings;
    if (size > fileMaxBytes)
      return new ApiError(
        'invalid_request',
        `A file must be at most ${fileMaxBytes} bytes; this has ${size}.`,
      );
    if (!(await this.allowance.admits(upload, size))) return this.allowance.refusal();
    return (await this.quota.admits(upload, size)) ? undefined : this.quota.refusal();
  }
}
