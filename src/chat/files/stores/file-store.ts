import { ApiError } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';

export const UPLOADS = 'uploads/';

/** Where an upload URL writes. Nothing is ever served from here. */
export function uploadKeyOf(fileId: string): string {
  return UPLOADS + fileId;
}

export interface StoredObject {
  key: string;
  size: number;
}

export interface Validity {
  from: Date;
  until: Date;
}

export interface Download {
  fileId: string;
  key: string;
  contentType: string;
  contentDisposition: string;
}

/** Private storage that clients reach by signed URLs. Every call may wait, so none belongs in a transaction. */
export abstract class FileStore {
  constructor(private readonly log: Log) {}

  /** Where the signed URLs point, which the console must be allowed to reach. */
  abstract origin(): Promise<string>;
  /** A PUT to this URL replaces the object at `uploadKeyOf(fileId)`, whole or not at all. */
  abstract uploadUrl(fileId: string, validity: Validity): Promise<string>;
  abstract downloadUrl(download: Download, validity: Validity): Promise<string>;

  /** Does what a PUT to the upload URL does, for bytes that the server itself has made. */
  abstract upload(fileId: string, bytes: Buffer): Promise<void>;
  abstract sizeOf(key: string): Promise<number | undefined>;
  /** Copies one whole version of an object, even while it is being replaced. `false` if there is none. */
  abstract copy(from: string, to: string): Promise<boolean>;
  abstract readStart(key: string, length: number): Promise<Uint8Array>;
  /** Succeeds on a missing object too. */
  abstract remove(key: string): Promise<void>;
  /** Everything under `UPLOADS`, in pages. Each key goes on with a file's id. */
  abstract listUploads(): AsyncIterable<StoredObject[]>;

  protected abstract isMissing(error: unknown): boolean;

  /** Gives nothing for a missing object, and turns any other failure of the store into a 503. */
  protected async unlessMissing<Result>(call: Promise<Result>): Promise<Result | undefined> {
    try {
      return await call;
    } catch (error) {
      if (this.isMissing(error)) return undefined;
      throw this.outage(error);
    }
  }

  protected async reach<Result>(call: Promise<Result>): Promise<Result> {
    try {
      return await call;
    } catch (error) {
      throw this.outage(error);
    }
  }

  outage(cause: unknown): ApiError {
    if (cause instanceof ApiError) return cause;
    this.log.warn('The file store is unavailable', cause);
    return new ApiError('unavailable', 'The file store is unavailable. Repeat the request later.');
  }
}
