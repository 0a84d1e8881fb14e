import { SUBSCRIBABLE_EVENTS } from '../registry/bot.entity.js';

export const EVENT_TYPES = [
  ...SUBSCRIBABLE_EVENTS,
  'INTERACTION',
  'SLASH_COMMAND',
  'TASK_REVIEWED',
  'AGENT_RUN_STOPPED',
  'APPROVAL_DECIDED',
  'ROUTINE_DUE',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

/** A poll sees the events that a bot subscribes to; its stream sees messages in its DMs. */
export type EventFeed = 'poll' | 'stream';
