import { Injectable } from '@nestjs/common';
import { MOST_ATTACHMENTS } from '../../chat/files/file.dto.js';
import { FilesService } from '../../chat/files/files.service.js';
import { MEDIA_TYPE, UNKNOWN_MEDIA_TYPE } from '../../chat/files/media-types.js';
import { botActor } from '../../platform/actor.js';
import { ApiError } from '../../platform/errors.js';
import { CallContext, GivenFile, ToolResult } from './tool.js';

const LONGEST_NAME = 100;

/** Keeps the images and other files in tool servers' results. */
@Injectable()
export class ResultFiles {
  constructor(private readonly files: FilesService) {}

  /** Gives the result with its files stored, and named in its text. */
  async store(
    { files = [], ...result }: ToolResult,
    toolName: string,
    context: CallContext,
  ): Promise<ToolResult> {
    const kept = [];
    for (const file of files.slice(0, MOST_ATTACHMENTS)) kept.push(await this.keep(file, toolName, context));
    if (files.length > kept.length)
      kept.push({ note: `[${files.length - kept.length} more files are left out.]` });
    return {
      ...result,
      // The notes come first, since a long text is cut.
      output: [...kept.map(({ note }) => note), result.output].filter(Boolean).join('\n'),
      givenFileIds: kept.flatMap(({ id }) => id ?? []),
    };
  }

  private async keep(
    given: GivenFile,
    toolName: string,
    { bot, conversationId }: CallContext,
  ): Promise<{ id?: string; note: string }> {
    const bytes = Buffer.from(given.base64.replace(/^data:[^,]*,/, ''), 'base64');
    if (bytes.length === 0) return { note: '[The tool gave an empty file.]' };
    // Servers mislabel images, and a provider refuses a whole prompt for that.
    const { fileTypeFromBuffer } = await import('file-type');
    const sniffed = await fileTypeFromBuffer(bytes).catch(() => undefined);
    const declared = given.mimeType && !MEDIA_TYPE.problem(given.mimeType) ? given.mimeType : undefined;
    const mimeType =
      (declared?.startsWith('text/') ? declared : (sniffed?.mime ?? declared)) ?? UNKNOWN_MEDIA_TYPE;
    const ending = sniffed?.ext ?? /^image\/(svg)/.exec(mimeType)?.[1] ?? 'bin';
    const name = [...(given.name || toolName).replace(/[\p{C}/\\]/gu, '_')].slice(-LONGEST_NAME).join('');
    const fileName = given.name?.includes('.') ? name : `${name}.${ending}`;
    try {
      const { id } = await this.files.upload(botActor(bot), { conversationId, fileName, mimeType }, bytes);
      const rule = `The first ${MOST_ATTACHMENTS} such files are attached to your answer.`;
      return { id, note: `[The tool gave the file ${JSON.stringify(fileName)}. ${rule}]` };
    } catch (error) {
      // The call has run, and must not look as if it had failed.
      if (!(error instanceof ApiError)) throw error;
      return { note: `[The tool gave a file that could not be kept: ${error.message}]` };
    }
  }
}
