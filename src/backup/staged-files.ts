import { mkdir, opendir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flushFolder } from '../chat/files/stores/disk-store.js';
import { Entry } from './archive.js';
import { STORAGE } from './manifest.js';

/** An archive's files, kept aside on the store's own disk until the rest of the restore has worked. */
export class StagedFiles {
  private readonly staging: string;
  private readonly folders = new Set<string>();

  constructor(private readonly storage: string) {
    this.staging = join(storage, 'restoring');
  }

  async add({ name, bytes }: Entry): Promise<void> {
    const key = name.slice(STORAGE.length);
    this.folders.add(dirname(key));
    await mkdir(join(this.staging, dirname(key)), { recursive: true, mode: 0o700 });
    await writeFile(join(this.staging, key), bytes, { flush: true });
  }

  async moveIntoStore(): Promise<void> {
    for (const folder of this.folders) {
      const [from, to] = [join(this.staging, folder), join(this.storage, folder)];
      await mkdir(to, { recursive: true, mode: 0o700 });
      for await (const { name } of await opendir(from)) await rename(join(from, name), join(to, name));
      await flushFolder(to);
    }
  }

  discard(): Promise<void> {
    return rm(this.staging, { recursive: true, force: true });
  }
}
