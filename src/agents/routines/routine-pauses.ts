import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Hooks } from '../../hooks/hooks.js';
import { Routine } from './routine.entity.js';

const PAUSED = { nextRunAt: null };

/** Pauses a routine in the transaction that takes away its right to run. Only its owner resumes it. */
@Injectable()
export class RoutinePauses {
  constructor(hooks: Hooks) {
    hooks.on('botHandedOver', 'routines', (tx, { botId }) => tx.manager.update(Routine, { botId }, PAUSED));
    hooks.on('botsStopped', 'routines', (tx, { botIds, reason }) => {
      const where = { botId: In(botIds) };
      return reason === 'deleted'
        ? tx.manager.delete(Routine, where)
        : tx.manager.update(Routine, where, PAUSED);
    });
    hooks.on('conversationArchived', 'routines', (tx, { conversationId }) =>
      tx.manager.update(Routine, { conversationId }, PAUSED),
    );
    hooks.on('memberLeft', 'routines', async (tx, { conversationId, member }) => {
      const bots =
        member.type === 'bot'
          ? [member]
          : await tx.manager.findBy(Bot, { ownerUserId: member.id, isActive: true });
      await tx.manager.update(Routine, { conversationId, botId: In(bots.map(({ id }) => id)) }, PAUSED);
    });
  }
}
