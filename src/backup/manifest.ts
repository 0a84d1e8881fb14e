import { Keyring } from '../platform/secrets/keyring.js';

/** The names in an archive, in their order. `tables/` is followed by a table's name and a piece's number. */
export const MANIFEST = 'botyard.json';
export const SECRET_KEY = 'secret-key';
export const TABLES = 'tables/';
export const STORAGE = 'storage/';

export const FORMAT = 1;

export interface Schema {
  /** In the order in which they ran. */
  migrations: string[];
  columnsByTable: Record<string, string[]>;
  sequences: { name: string; value: string }[];
}

export interface Manifest extends Schema {
  format: number;
  version: string;
  takenAt: string;
  keyCheck: string;
  /** False when the files are in an S3 bucket. */
  hasFiles: boolean;
}

/** Tells one `SECRET_KEY` from another, and gives neither away. */
export function keyCheckOf(secretKey: string): string {
  return new Keyring(secretKey).sign('backup');
}
