import { Body, Get, Post, Query } from '@nestjs/common';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Claim } from '../../platform/idempotency/claim.js';
import { IdempotencyKey } from '../../platform/idempotency/idempotency-key.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { botFile } from './file.dto.js';
import { FilesService } from './files.service.js';
import { CONFIRM, DOWNLOAD_URL, START_UPLOAD } from './route-docs.js';
import {
  BotDownloadAnswer,
  botDownloadAnswer,
  BotFileAnswer,
  BotUploadAnswer,
  botUploadAnswer,
  InConversation,
  StartBotUpload,
} from './transfer.dto.js';

@BotController('bot/files', 'files')
export class BotFilesController {
  constructor(private readonly files: FilesService) {}

  @Post('upload_sessions')
  @Endpoint({ ...START_UPLOAD, returns: BotUploadAnswer })
  async startUpload(
    @CurrentBot() bot: BotCaller,
    @Body() input: StartBotUpload,
    @IdempotencyKey() claim?: Claim,
  ): Promise<BotUploadAnswer> {
    const declared = {
      conversationId: input.conversation_id,
      fileName: input.file_name,
      fileSize: input.file_size,
      mimeType: input.mime_type,
    };
    return botUploadAnswer(await this.files.startUpload(bot, declared, claim));
  }

  @Post(':file_id/confirm')
  @Endpoint({ ...CONFIRM, returns: BotFileAnswer })
  async confirm(
    @CurrentBot() bot: BotCaller,
    @PathId('file_id') id: string,
    @Body() { conversation_id: conversationId }: InConversation,
  ): Promise<BotFileAnswer> {
    return { ok: true, file: botFile(await this.files.confirm(bot, { id, conversationId })) };
  }

  @Get(':file_id/download_url')
  @Endpoint({ ...DOWNLOAD_URL, returns: BotDownloadAnswer })
  async downloadUrl(
    @CurrentBot() bot: BotCaller,
    @PathId('file_id') id: string,
    @Query() { conversation_id: conversationId }: InConversation,
  ): Promise<BotDownloadAnswer> {
    return botDownloadAnswer(await this.files.downloadUrl(bot, { id, conversationId }));
  }
}
