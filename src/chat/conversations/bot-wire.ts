import { Conversation } from './conversation.entity.js';

type Kind = Pick<Conversation, 'type' | 'visibility'>;

/** The Bot API's words for a conversation's kind. */
export function wireKindOf({ type, visibility }: Kind): {
  type: 'dm' | 'group';
  scope: 'dm' | 'public' | 'private';
} {
  return type === 'dm' ? { type, scope: type } : { type: 'group', scope: visibility };
}
