import type { Express } from 'express';
import { StartError } from '../config/start-error.js';

/** `true` believes the nearest proxy alone: believing all of them would let a client choose its address. */
export function trustProxy(app: Express, setting: string = 'off'): void {
  if (/^(off|false|no)$/i.test(setting)) return;
  const trusted = /^(on|true|yes)$/i.test(setting) ? '1' : setting;
  try {
    app.set('trust proxy', /^\d+$/.test(trusted) ? Number(trusted) : trusted);
  } catch {
    throw new StartError('TRUST_PROXY must be off, a number of proxies, or a list of addresses and subnets.');
  }
}
