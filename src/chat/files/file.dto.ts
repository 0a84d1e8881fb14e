import { Field, ResponseField } from '../../platform/input/field.js';
import { integer, list, object, oneOf, Rule, text, timestamp, uuid } from '../../platform/input/rules.js';
import { FILE_TYPES, type FileType, StoredFile } from './stored-file.entity.js';

export const MOST_ATTACHMENTS = 10;
const STATUS = oneOf(['uploading', 'ready']);
const SIZE = integer(0, Number.MAX_SAFE_INTEGER);

export class AttachmentInput {
  @Field(uuid()) file_id!: string;
}

export const ATTACHMENTS: Rule = list(object(AttachmentInput), MOST_ATTACHMENTS);

export class BotFile {
  @ResponseField(uuid()) file_id!: string;
  @ResponseField(uuid()) conversation_id!: string;
  @ResponseField(text(), { description: 'Empty until the file is attached.' }) message_id!: string;
  @ResponseField(oneOf(FILE_TYPES)) file_type!: FileType;
  @ResponseField(text(), { example: 'report.pdf' }) file_name!: string;
  @ResponseField(text(), { example: 'application/pdf' }) mime_type!: string;
  @ResponseField(SIZE) file_size!: number;
  @ResponseField(STATUS) status!: string;
  @ResponseField(SIZE) created_at_unix!: number;
  @ResponseField(integer()) width!: number;
  @ResponseField(integer()) height!: number;
}

export class FileView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(uuid()) conversationId!: string;
  @ResponseField(uuid(), { nullable: true }) messageId!: string | null;
  @ResponseField(oneOf(FILE_TYPES)) fileType!: FileType;
  @ResponseField(text(), { example: 'report.pdf' }) fileName!: string;
  @ResponseField(text(), { example: 'application/pdf' }) mimeType!: string;
  @ResponseField(SIZE) fileSize!: number;
  @ResponseField(STATUS) status!: string;
  @ResponseField(integer(), { nullable: true }) width!: number | null;
  @ResponseField(integer(), { nullable: true }) height!: number | null;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function unixSeconds(time: Date): number {
  return Math.floor(time.getTime() / 1000);
}

export function botFile(file: StoredFile): BotFile {
  return {
    file_id: file.id,
    conversation_id: file.conversationId,
    message_id: file.messageId ?? '',
    file_type: file.fileType,
    file_name: file.fileName,
    mime_type: file.mimeType,
    file_size: file.fileSize,
    status: file.status,
    created_at_unix: unixSeconds(file.createdAt),
    width: file.width ?? 0,
    height: file.height ?? 0,
  };
}

export function fileView(file: StoredFile): FileView {
  const {
    id,
    conversationId,
    messageId,
    fileType,
    fileName,
    mimeType,
    fileSize,
    status,
    width,
    height,
    createdAt,
  } = file;
  return {
    id,
    conversationId,
    messageId,
    fileType,
    fileName,
    mimeType,
    fileSize,
    status,
    width,
    height,
    createdAt,
  };
}
