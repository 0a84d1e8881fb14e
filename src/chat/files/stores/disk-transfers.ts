import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Settings } from '../../../platform/config/settings.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError, conflict, found, notFound } from '../../../platform/errors.js';
import { downloadOf } from '../download.js';
import { findFile } from '../file-access.js';
import { StoredFile } from '../stored-file.entity.js';
import { DiskStore } from './disk-store.js';
import { DiskUrls } from './disk-urls.js';

/** Streams bytes between the disk store and the holder of a signed URL. */
@Injectable()
export class DiskTransfers {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly store: DiskStore,
    private readonly urls: DiskUrls,
  ) {}

  async receive(id: string, request: Request, response: Response): Promise<void> {
    this.urls.check('uploads', id, request.query);
    this.requireWithinLimit(Number(request.headers['content-length'] ?? 0));
    await this.requireUploading(id);
    // A client that writes all before it reads sees a refusal only if the rest is taken off the line.
    await this.store.receive(id, this.bodyOf(request)).finally(() => request.resume());
    await this.requireUploading(id);
    response.end();
  }

  async send(id: string, request: Request, response: Response): Promise<void> {
    this.urls.check('files', id, request.query);
    const file = await this.database.manager.findOneBy(StoredFile, { id, status: 'ready' });
    const { key, contentType, contentDisposition } = downloadOf(found(file, 'file'));
    const headers = {
      'Content-Type': contentType,
      'Content-Disposition': contentDisposition,
      'X-Content-Type-Options': 'nosniff',
      'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      'Cache-Control': `private, max-age=${this.settings.fileUrlTtlSeconds}`,
    };
    const failure = await new Promise<(NodeJS.ErrnoException & { status?: number }) | undefined>((resolve) =>
      response.sendFile(key, { root: this.store.root, headers }, resolve),
    );
    if (!failure) return;
    if (response.headersSent || failure.code === 'ECONNABORTED') return void response.destroy();
    for (const name of Object.keys(headers)) response.removeHeader(name);
    // A range or a precondition that cannot be met.
    if (failure.status === 412 || failure.status === 416) return void response.status(failure.status).end();
    throw failure.status === 404 ? notFound('file') : this.store.outage(failure);
  }

  private async *bodyOf(request: Request): AsyncIterable<Buffer> {
    let size = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        this.requireWithinLimit((size += chunk.length));
        yield chunk;
      }
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError('invalid_request', 'The upload was cut off.');
    }
  }

  private requireWithinLimit(size: number): void {
    const { fileMaxBytes } = this.settings;
    if (size > fileMaxBytes)
      throw new ApiError('payload_too_large', `A file must be at most ${fileMaxBytes} bytes.`);
  }

  private async requireUploading(id: string): Promise<void> {
    const { status } = await findFile(this.database, id);
    if (status !== 'uploading') throw conflict('The file is confirmed, and its bytes cannot change.');
  }
}
