import { Ok } from '../../platform/http/dialect.js';
import { Field, ResponseField } from '../../platform/input/field.js';
import { integer, name, object, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { BotFile, botFile, FileView, fileView, unixSeconds } from './file.dto.js';
import { SignedUrl } from './files.service.js';
import { MEDIA_TYPE, UNKNOWN_MEDIA_TYPE } from './media-types.js';

const FILE_NAME = Field(name(255), { example: 'report.pdf' });
const FILE_SIZE = Field(integer(1, Number.MAX_SAFE_INTEGER), {
  description: 'In bytes, up to `FILE_MAX_BYTES`. Confirm records the real size.',
  example: 1_048_576,
});
const MIME_TYPE = Field(MEDIA_TYPE, {
  description: 'Confirm replaces `application/octet-stream` with the type that the bytes show.',
  default: UNKNOWN_MEDIA_TYPE,
  example: 'application/pdf',
});
const UNIX_TIME = ResponseField(integer(0, Number.MAX_SAFE_INTEGER), { description: 'Unix seconds.' });

class UploadHeaders {
  @ResponseField(text(), { example: 'application/pdf' }) 'Content-Type'!: string;
}

class UploadRequest {
  @ResponseField(oneOf(['PUT'])) method!: 'PUT';
  @ResponseField(object(UploadHeaders)) headers!: UploadHeaders;
}

function uploadRequest({ file }: SignedUrl): UploadRequest {
  return { method: 'PUT', headers: { 'Content-Type': file.mimeType } };
}

export class InConversation {
  @Field(uuid()) conversation_id!: string;
}

export class StartBotUpload extends InConversation {
  @FILE_NAME file_name!: string;
  @FILE_SIZE file_size!: number;
  @MIME_TYPE mime_type!: string;
}

export class BotFileAnswer extends Ok {
  @ResponseField(object(BotFile)) file!: BotFile;
}

class BotUpload extends UploadRequest {
  @ResponseField(uuid()) file_id!: string;
  @ResponseField(text()) upload_url!: string;
  @UNIX_TIME expires_at!: number;
}

export class BotUploadAnswer extends BotFileAnswer {
  @ResponseField(object(BotUpload)) upload!: BotUpload;
}

export class BotDownloadAnswer extends BotFileAnswer {
  @ResponseField(uuid()) file_id!: string;
  @ResponseField(text()) download_url!: string;
  @UNIX_TIME expires_at!: number;
}

export function botUploadAnswer(signed: SignedUrl): BotUploadAnswer {
  const { file, url, expiresAt } = signed;
  return {
    ok: true,
    upload: {
      file_id: file.id,
      upload_url: url,
      ...uploadRequest(signed),
      expires_at: unixSeconds(expiresAt),
    },
    file: botFile(file),
  };
}

export function botDownloadAnswer({ file, url, expiresAt }: SignedUrl): BotDownloadAnswer {
  return {
    ok: true,
    file_id: file.id,
    download_url: url,
    expires_at: unixSeconds(expiresAt),
    file: botFile(file),
  };
}

export class StartUpload {
  @FILE_NAME fileName!: string;
  @FILE_SIZE fileSize!: number;
  @MIME_TYPE mimeType!: string;
}

class UploadTarget extends UploadRequest {
  @ResponseField(text()) url!: string;
  @ResponseField(timestamp()) expiresAt!: Date;
}

export class UploadView {
  @ResponseField(object(UploadTarget)) upload!: UploadTarget;
  @ResponseField(object(FileView)) file!: FileView;
}

export class DownloadView {
  @ResponseField(text()) url!: string;
  @ResponseField(timestamp()) expiresAt!: Date;
  @ResponseField(object(FileView)) file!: FileView;
}

export function uploadView(signed: SignedUrl): UploadView {
  const { file, url, expiresAt } = signed;
  return { upload: { url, ...uploadRequest(signed), expiresAt }, file: fileView(file) };
}

export function downloadView({ file, url, expiresAt }: SignedUrl): DownloadView {
  return { url, expiresAt, file: fileView(file) };
}
