import { Field, Shown } from '../platform/input/field.js';
import { integer, list, object, oneOf, Rule, text, timestamp, uuid } from '../platform/input/rules.js';
import { FILE_TYPES, type FileType, StoredFile } from './stored-file.entity.js';

export const MOST_ATTACHMENTS = 10;
const STATUS = oneOf(['uploading', 'ready']);
const SIZE = integer(0, Number.MAX_SAFE_INTEGER);

export class AttachmentInput {
  @Field(uuid()) file_id!: string;
}

export const ATTACHMENTS: Rule = list(object(AttachmentInput), MOST_ATTACHMENTS);

export class BotFile {
  @Shown(uuid()) file_id!: string;
  @Shown(uuid()) conversation_id!: string;
  @Shown(text(), { description: 'Empty until the file is attached.' }) message_id!: string;
  @Shown(oneOf(FILE_TYPES)) file_type!: FileType;
  @Shown(text(), { example: 'report.pdf' }) file_name!: string;
  @Shown(text(), { example: 'application/pdf' }) mime_type!: string;
  @Shown(SIZE) file_size!: number;
  @Shown(STATUS) status!: string;
  @Shown(SIZE) created_at_unix!: number;
  @Shown(integer()) width!: number;
  @Shown(integer()) height!: number;
}

export class FileView {
  @Shown(uuid()) id!: string;
  @Shown(uuid()) conversationId!: string;
  @Shown(uuid(), { nullable: true }) messageId!: string | null;
  @Shown(oneOf(FILE_TYPES)) fileType!: FileType;
  @Shown(text(), { example: 'report.pdf' }) fileName!: string;
  @Shown(text(), { example: 'application/pdf' }) mimeType!: string;
  @Shown(SIZE) fileSize!: number;
  @Shown(STATUS) status!: string;
  @Shown(integer(), { nullable: true }) width!: number | null;
  @Shown(integer(), { nullable: true }) height!: number | null;
  @Shown(timestamp()) createdAt!: Date;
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
