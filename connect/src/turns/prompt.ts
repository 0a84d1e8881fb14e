import { createWriteStream } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { Api, BotFile } from 'botyard-sdk';

/** At up to four bytes each, this many characters fit in a file name. The end is kept, for the extension. */
const LONGEST_NAME = 60;

/** What a message or a routine asks of the agent. */
export interface Request {
  /** In words, such as a person's name. */
  asker: string;
  /** Requests with the same place go to the same session. */
  placeId: string;
  text: string;
  attachments: BotFile[];
  /** It holds the words of somebody whom the owner has not allowed, so it never starts unattended. */
  isForward?: boolean;
}

async function save(api: Api, file: BotFile, folder: string): Promise<ContentBlock> {
  const name = [...file.file_name.replace(/[/\\\p{Cc}]|^\.+$/gu, '_')].slice(-LONGEST_NAME).join('');
  // A folder for each, because two attachments may have one name.
  const path = join(await mkdtemp(join(folder, 'file-')), name);
  await pipeline((await api.download(file)).stream(), createWriteStream(path));
  return { type: 'resource_link', uri: pathToFileURL(path).href, name, mimeType: file.mime_type };
}

/** The request alone, and nothing else of its conversation, in which anyone may have written. */
export async function promptOf(
  api: Api,
  { text, attachments }: Request,
  folder: string,
): Promise<ContentBlock[]> {
  const blocks: ContentBlock[] = text ? [{ type: 'text', text }] : [];
  for (const file of attachments) blocks.push(await save(api, file, folder));
  return blocks;
}
