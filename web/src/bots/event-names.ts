import type { Delivery } from '../api/types';
import { t } from '../i18n/translate';

export const EVENT_NAMES: Record<Delivery['eventType'], string> = {
  MESSAGE_CREATED: t('Message created'),
  MESSAGE_UPDATED: t('Message updated'),
  MESSAGE_DELETED: t('Message deleted'),
  REACTION_ADDED: t('Reaction added'),
  REACTION_REMOVED: t('Reaction removed'),
  MEMBER_JOINED: t('Member joined'),
  MEMBER_LEFT: t('Member left'),
  INTERACTION: t('Interaction'),
  SLASH_COMMAND: t('Slash command'),
  TASK_REVIEWED: t('Task reviewed'),
  AGENT_RUN_STOPPED: t('Agent run stopped'),
  APPROVAL_DECIDED: t('Approval decided'),
  ROUTINE_DUE: t('Routine due'),
};
