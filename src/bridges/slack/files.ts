import { WebClient } from '@slack/web-api';
import { NoAnswer } from '../../platform/outside/outside-client.js';
import { Access, FileToPost, ChatPlace, PlatformFailure, RemoteFile } from '../platform.js';
import { answerOf, failureOfStatus } from './web-api.js';

const TRANSFER_TIMEOUT_MS = 120_000;
const MOST_REDIRECTS = 3;

/** Nobody sees an upload before its last step, so an earlier one can always be repeated. */
function asRepeatable(error: unknown): never {
  const isUnknown =
    error instanceof NoAnswer
      ? error.fate === 'lost'
      : error instanceof PlatformFailure && error.kind === 'unknown';
  throw isUnknown ? new PlatformFailure('unavailable', (error as Error).message) : error;
}

/** Files travel by URLs that Slack names. Each passes the guard, and only Slack's own get the token. */
export class SlackFiles {
  constructor(
    private readonly client: WebClient,
    private readonly access: Access,
    private readonly signal: AbortSignal,
  ) {}

  /** Gives the file's id. */
  async upload({ chatId, threadId }: ChatPlace, file: FileToPost): Promise<string> {
    const id = await this.store(file).catch(asRepeatable);
    const files: [{ id: string; title: string }] = [{ id, title: file.name }];
    const place = threadId ? { channel_id: chatId, thread_ts: threadId } : { channel_id: chatId };
    await answerOf(this.client.files.completeUploadExternal({ files, ...place }));
    return id;
  }

  async download({ ref }: RemoteFile): Promise<AsyncIterable<Uint8Array>> {
    // In a channel that is shared with another company, an event holds no more of a file than its id.
    const { file } = await answerOf(this.client.files.info({ file: ref }));
    let url = urlOf(file?.url_private);
    for (let redirects = 0; ; redirects++) {
      const headers = this.isSlacks(url) ? { authorization: `Bearer ${this.access.token}` } : undefined;
      const response = await this.transfer(url, { headers });
      const location = response.headers.get('location');
      // Slack answers a request that it does not allow with its sign-in page.
      const isPage = response.headers.get('content-type')?.startsWith('text/html');
      if (response.ok && response.body && (!isPage || file?.mimetype === 'text/html')) return response.body;
      await response.body?.cancel();
      if (response.ok) throw new PlatformFailure('refused', 'Slack does not let the bot read the file.');
      if (!location || redirects === MOST_REDIRECTS) throw failureOfStatus(response, 'refused');
      url = urlOf(location, url);
    }
  }

  private async store({ name: filename, bytes }: FileToPost): Promise<string> {
    const slot = await answerOf(this.client.files.getUploadURLExternal({ filename, length: bytes.length }));
    const headers = { 'content-type': 'application/octet-stream' };
    const response = await this.transfer(urlOf(slot.upload_url), { method: 'POST', headers, body: bytes });
    await response.body?.cancel();
    if (!response.ok || !slot.file_id) throw failureOfStatus(response, 'refused');
    return slot.file_id;
  }

  private async transfer(url: URL, init: RequestInit): Promise<Response> {
    const late = new AbortController();
    setTimeout(() => late.abort(), TRANSFER_TIMEOUT_MS).unref();
    try {
      return await this.access.fetch(url, { ...init, signal: AbortSignal.any([this.signal, late.signal]) });
    } catch (error) {
      // The guard's no to one file's URL is final, and is no fault of the whole bridge.
      const isGuarded = error instanceof NoAnswer && error.fate === 'refused';
      throw isGuarded ? new PlatformFailure('refused', error.message) : error;
    }
  }

  private isSlacks({ origin }: URL): boolean {
    const api = new URL(this.access.apiUrl);
    return origin === api.origin || origin === `https://files.${api.host}`;
  }
}

function urlOf(given: string = '', base?: URL): URL {
  const url = URL.canParse(given, base?.href) ? new URL(given, base) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new PlatformFailure('refused', 'Slack gave no address for the file.');
}
