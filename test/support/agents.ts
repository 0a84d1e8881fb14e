import { randomUUID } from 'node:crypto';
import { Bot, Person } from './cast';

export const RUNS = '/bot/agent_runs';
export const TASKS = '/bot/execution_tasks';

export const runRequest = (conversationId: string, more: object = {}) => ({
  idempotency_key: randomUUID(),
  conversation_id: conversationId,
  ...more,
});

export async function startRun(bot: Bot, conversationId: string, more: object = {}) {
  return (await bot.post(RUNS, runRequest(conversationId, more))).agent_run;
}

export async function updateRun(bot: Bot, run: { id: string }, update: object) {
  return (await bot.patch(`${RUNS}/${run.id}`, update)).agent_run;
}

export async function readRun(bot: Bot, run: { id: string }) {
  return (await bot.get(`${RUNS}/${run.id}`)).agent_run;
}

export async function openTask(bot: Bot, conversationId: string, more: object = {}) {
  return (await bot.post(TASKS, { conversation_id: conversationId, title: 'Check the build', ...more }))
    .execution_task;
}

export async function actOnTask(bot: Bot, task: { widget_id: string }, action: object) {
  return (await bot.patch(`${TASKS}/${task.widget_id}`, action)).execution_task;
}

export async function readTask(bot: Bot, task: { widget_id: string }) {
  return (await bot.get(`${TASKS}/${task.widget_id}`)).execution_task;
}

export async function eventsOf(bot: Bot, type: string) {
  return (await bot.newEvents()).filter((event) => event.type === type).map(({ data }) => data);
}

export async function notificationsOf(person: Person, type: string) {
  return (await person.list('/notifications')).filter((notification) => notification.type === type);
}
