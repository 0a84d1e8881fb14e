/** Every status of a run, in words. The console bundles this file, so it imports nothing. */
export const RUN_STATUS_TEXTS = {
  accepted: { ru: 'Запрос принят', en: 'Request accepted' },
  queued: { ru: 'В очереди', en: 'Queued' },
  thinking: { ru: 'Думаю', en: 'Thinking' },
  gathering_context: { ru: 'Собираю контекст', en: 'Gathering context' },
  using_tool: { ru: 'Использую инструмент', en: 'Using a tool' },
  waiting_for_user: { ru: 'Жду ответа', en: 'Waiting for an answer' },
  writing: { ru: 'Пишу ответ', en: 'Writing' },
  finalizing: { ru: 'Завершаю', en: 'Finishing' },
  completed: { ru: 'Готово', en: 'Done' },
  failed: { ru: 'Не удалось выполнить', en: 'Failed' },
  cancelled: { ru: 'Отменено', en: 'Cancelled' },
  expired: { ru: 'Время ожидания истекло', en: 'Timed out' },
};
