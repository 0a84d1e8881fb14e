import { Injectable } from '@nestjs/common';
import { Settings } from '../../../platform/config/settings.js';
import { forbidden } from '../../../platform/errors.js';
import { Keyring } from '../../../platform/secrets/keyring.js';

type Area = 'uploads' | 'files';

function unsigned(area: Area, fileId: string, expires: number | string): string {
  return `/storage/${area}/${fileId}?expires=${expires}`;
}

/** The disk store's signed URLs. Both kinds of refusal are 403, as they are from S3. */
@Injectable()
export class DiskUrls {
  constructor(
    private readonly settings: Settings,
    private readonly keyring: Keyring,
  ) {}

  sign(area: Area, fileId: string, until: Date): string {
    const path = unsigned(area, fileId, until.getTime() / 1000);
    return `${this.settings.publicUrl}${path}&signature=${this.keyring.sign(path)}`;
  }

  check(area: Area, fileId: string, { expires, signature }: Record<string, unknown>): void {
    const isOurs =
      typeof expires === 'string' &&
      typeof signature === 'string' &&
      this.keyring.verifies(unsigned(area, fileId, expires), signature);
    if (!isOurs) throw forbidden("The URL's signature is wrong. Use the URL exactly as it was given.");
    if (Number(expires) * 1000 < Date.now()) throw forbidden('The URL has expired. Ask for a new one.');
  }
}
