import { Injectable } from '@nestjs/common';
import { MOST_ATTACHMENTS } from '../../chat/files/file.dto.js';
import { FilesService } from '../../chat/files/files.service.js';
import { MEDIA_TYPE, UNKNOWN_MEDIA_TYPE } from '../../chat/files/media-types.js';
import { User } from '../../people/identity/users/user.entity.js';
import { personActor } from '../../platform/actor.js';
import { Settings } from '../../platform/config/settings.js';
import { ApiError } from '../../platform/errors.js';
import { MemoryBudget } from '../../platform/memory-budget.js';
import { readUpTo } from '../../platform/outside/connections.js';
import { cutTo } from '../../platform/text.js';
import { BridgeHealth, retryMsAfter } from '../bridge-health.js';
import { PlatformConnections } from '../connections.js';
import { Mirror } from '../mirrors/mirror.entity.js';
import { PlatformFailure, RemoteFile } from '../platform.js';
import { Taking } from './inbox-entry.entity.js';

/** A file is held in memory on its way, twice over. */
const MOST_BYTES = 32 * 1024 * 1024;
const MOST_TRIES = 4;
const DOWNLOAD_MS = 120_000;
const LONGEST_NAME = 255;

export interface Downloaded {
  name: string;
  /** Missing if the file could not be downloaded. */
  fileId?: string;
}

/** Brings the files of a message into its mirror, as uploads of their sender. */
@Injectable()
export class Downloads {
  constructor(
    private readonly settings: Settings,
    private readonly memory: MemoryBudget,
    private readonly connections: PlatformConnections,
    private readonly health: BridgeHealth,
    private readonly files: FilesService,
  ) {}

  async take(taking: Taking, mirror: Mirror, person: User, files: RemoteFile[]): Promise<Downloaded[]> {
    const limit = Math.min(this.settings.fileMaxBytes, MOST_BYTES);
    const downloaded: Downloaded[] = [];
    for (const file of files.slice(0, MOST_ATTACHMENTS + 1)) {
      const name = cutTo(file.name.trim(), LONGEST_NAME) || 'file';
      const most = file.size || limit;
      const mimeType =
        file.mediaType && !MEDIA_TYPE.problem(file.mediaType) ? file.mediaType : UNKNOWN_MEDIA_TYPE;
      const copy = async (): Promise<string | undefined> => {
        const bytes = await this.download(taking, file, most);
        if (!bytes?.length) return undefined;
        try {
          const declared = { conversationId: mirror.id, fileName: name, mimeType };
          return (await this.files.upload(personActor(person), declared, bytes)).id;
        } catch (error) {
          if (error instanceof ApiError && error.code !== 'unavailable') return undefined;
          throw error;
        }
      };
      const fits = most <= limit && downloaded.length < MOST_ATTACHMENTS;
      const { bridge, lease } = taking;
      downloaded.push({
        name,
        fileId: fits ? await this.memory.during(bridge.id, 2 * most, lease.signal, copy) : undefined,
      });
    }
    return downloaded;
  }

  private async download(
    { bridge, lease }: Taking,
    file: RemoteFile,
    most: number,
  ): Promise<Buffer | undefined> {
    for (let tries = 1; ; tries++) {
      const bounds = { signal: lease.signal, limitMs: DOWNLOAD_MS };
      const bytes = await this.connections.use(bridge, bounds, async (connection) =>
        readUpTo(await connection.download(file), most).catch(() => {
          throw new PlatformFailure('unavailable', 'The download of a file broke off.');
        }),
      );
      lease.signal.throwIfAborted();
      if (!(bytes instanceof PlatformFailure)) return bytes;
      await this.health.failed(bridge, bytes);
      if (tries === MOST_TRIES || bytes.kind === 'refused' || bytes.kind === 'revoked') return undefined;
      await this.health.rest(retryMsAfter(bytes, tries), lease.signal);
    }
  }
}
