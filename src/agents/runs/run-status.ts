import { StatusLocale } from '../../bots/settings/bot-policy.entity.js';
import { TaskStatus } from '../tasks/task-status.js';

interface Stage {
  text: Record<StatusLocale, string>;
  /** Makes the status terminal, and says what a linked task becomes. */
  endsTaskAs?: TaskStatus;
}

const STAGES = {
  accepted: { text: { ru: 'Запрос принят', en: 'Request accepted' } },
  queued: { text: { ru: 'В очереди', en: 'Queued' } },
  thinking: { text: { ru: 'Думаю', en: 'Thinking' } },
  gathering_context: { text: { ru: 'Собираю контекст', en: 'Gathering context' } },
  using_tool: { text: { ru: 'Использую инструмент', en: 'Using a tool' } },
  waiting_for_user: { text: { ru: 'Жду ответа', en: 'Waiting for an answer' } },
  writing: { text: { ru: 'Пишу ответ', en: 'Writing' } },
  finalizing: { text: { ru: 'Завершаю', en: 'Finishing' } },
  completed: { text: { ru: 'Готово', en: 'Done' }, endsTaskAs: 'completed' },
  failed: { text: { ru: 'Не удалось выполнить', en: 'Failed' }, endsTaskAs: 'blocked' },
  cancelled: { text: { ru: 'Отменено', en: 'Cancelled' }, endsTaskAs: 'cancelled' },
  expired: { text: { ru: 'Время ожидания истекло', en: 'Timed out' }, endsTaskAs: 'blocked' },
} satisfies Record<string, Stage>;

export type RunStatus = keyof typeof STAGES;

export const RUN_STATUSES = Object.keys(STAGES) as RunStatus[];

/** A working run may take any status next; a terminal one takes none. */
export function stageOf(status: RunStatus): Stage {
  return STAGES[status];
}

export function isTerminal(status: RunStatus): boolean {
  return stageOf(status).endsTaskAs !== undefined;
}
