import { Speaker } from '../../conversations/speaker.js';
import { Card, SystemType } from '../message.entity.js';

export interface SystemNote {
  type: SystemType;
  /** Whom it is about. */
  subject: { id: string; name: string };
  oldValue?: string;
  newValue?: string;
}

/** A message before it has a place in its conversation. It has an author, or is a system note. */
export interface Draft {
  conversationId: string;
  author?: Speaker;
  system?: SystemNote;
  text: string;
  /** Any message of the thread to post into, and the field that named it. */
  replyTo?: { id: string; field: string };
  fileIds?: string[];
  metadataJson?: string;
  displayName?: string;
  displayAvatarUrl?: string;
  card?: Card;
  isSilent?: boolean;
}
