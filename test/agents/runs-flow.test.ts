import {
  actOnTask,
  eventsOf,
  notificationsOf,
  readTask,
  RUNS,
  startRun,
  TASKS,
  updateRun,
} from '../support/agents';
import { newAdmin } from '../support/cast';
import { download, upload } from '../support/files';

const ID = expect.stringMatching(/^[0-9a-f-]{36}$/);
const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);

test('an agent takes a request through a task, a run, a rejection and rework to acceptance', async () => {
  const ada = await newAdmin();
  const agent = await ada.createBot('Agent');
  const dm = await ada.openDm(agent);
  const stream = await ada.stream('/stream');

  // 1. The request
  await ada.say(dm, 'Почему упала сборка?');
  const [{ message_id: trigger }] = await eventsOf(agent, 'MESSAGE_CREATED');

  // 2. The task
  const created = await agent.post(TASKS, {
    idempotency_key: `build-124:${trigger}`,
    conversation_id: dm,
    parent_message_id: trigger,
    title: 'Проверить сборку',
    description: 'Ошибка на main',
    allowed_actions: ['update', 'cancel'],
  });
  expect(created).toEqual({
    ok: true,
    execution_task: {
      widget_id: ID,
      conversation_id: dm,
      agent_run_id: '',
      status: 'open',
      title: 'Проверить сборку',
      description: 'Ошибка на main',
      public_text: '',
      error_code: '',
      sequence: 1,
      artifacts: [],
      created_at: TIME,
      updated_at: TIME,
      closed_at: null,
    },
    runtime_capability: {
      token: expect.stringMatching(/^fri_exec_[\w-]{43}$/),
      token_prefix: created.runtime_capability.token.slice(0, 'fri_exec_abcd1234'.length),
      allowed_actions: ['update', 'cancel'],
      expires_at: TIME,
    },
  });
  const task = created.execution_task;
  const { widget_id } = task;

  // 3. The run
  const request = { conversation_id: dm, trigger_message_id: trigger, widget_id, content: 'Запрос принят' };
  const started = await agent.post(RUNS, request, { 'idempotency-key': `user-message-${trigger}` });
  const run = started.agent_run;
  expect(started).toEqual({
    ok: true,
    agent_run: {
      id: ID,
      idempotency_key: `user-message-${trigger}`,
      conversation_id: dm,
      trigger_message_id: trigger,
      message_id: ID,
      widget_id,
      status: 'accepted',
      status_text: 'Запрос принят',
      sequence: 1,
      is_terminal: false,
      public_text: 'Запрос принят',
      error_code: '',
      bot_metadata_json: JSON.stringify({
        version: 1,
        kind: 'agent_run',
        agent_run: {
          run_id: run.id,
          status: 'accepted',
          status_text: 'Запрос принят',
          sequence: 1,
          is_terminal: false,
          trigger_message_id: trigger,
          widget_id,
          updated_at: run.updated_at,
          completed_at: null,
          error_code: '',
        },
      }),
      attachments: [],
      attachment_status: 'none',
      started_at: TIME,
      updated_at: TIME,
      completed_at: null,
    },
  });
  const seen = (event: string, text: string) =>
    stream.frame(
      ({ event: name, message }) => name === event && message.id === run.message_id && message.text === text,
    );
  expect((await seen('message.new', 'Запрос принят')).message.card).toEqual({
    type: 'agent_run',
    id: run.id,
  });

  // 4. Progress, with the task's sequence still the one from its creation
  await updateRun(agent, run, { status: 'gathering_context', sequence: 2 });
  await seen('message.edited', 'Собираю контекст');
  await actOnTask(agent, task, { action: 'update', status: 'in_progress', sequence: task.sequence });

  // 5. The result
  const draft = await upload(agent, dm, 'Отчёт за март.pdf', 'draft');
  const result = {
    status: 'completed',
    sequence: 8,
    public_text: 'Готово.',
    attachments: [{ file_id: draft }],
  };
  const done = await updateRun(agent, run, result);
  expect(done).toMatchObject({ is_terminal: true, attachment_status: 'attached', completed_at: TIME });
  expect(done.attachments).toMatchObject([{ file_id: draft, message_id: run.message_id, status: 'ready' }]);
  expect((await seen('message.edited', 'Готово.')).message.attachments).toMatchObject([{ id: draft }]);
  expect(await readTask(agent, task)).toMatchObject({
    status: 'completed',
    sequence: 3,
    agent_run_id: run.id,
    public_text: 'Готово.',
    artifacts: done.attachments,
  });
  const frames = stream.frames.filter(({ message }) => message?.id === run.message_id);
  expect(frames.map(({ event }) => event)).toEqual(['message.new', 'message.edited', 'message.edited']);

  // 6. The review
  const shown = (await stream.frame((frame) => frame.task?.status === 'completed')).task;
  await ada.post(`/tasks/${widget_id}/review`, {
    decision: 'reject',
    sequence: shown.sequence,
    comment: 'Нет логов',
  });
  expect(await eventsOf(agent, 'TASK_REVIEWED')).toEqual([
    {
      conversation_id: dm,
      user_id: ada.id,
      widget_id,
      status: 'rejected',
      sequence: 4,
      comment: 'Нет логов',
    },
  ]);

  const rework = await startRun(agent, dm, { widget_id });
  const report = await upload(agent, dm, 'report.txt', 'with logs');
  await updateRun(agent, rework, {
    status: 'completed',
    sequence: 2,
    public_text: 'С логами.',
    attachments: [{ file_id: report }],
  });
  expect(await ada.post(`/tasks/${widget_id}/review`, { decision: 'accept', sequence: 5 })).toMatchObject({
    status: 'accepted',
    agentRunId: rework.id,
    threadId: trigger,
    publicText: 'С логами.',
    artifacts: [{ id: report }],
    reviewedByUserId: ada.id,
    reviewComment: null,
    closedAt: expect.any(String),
  });
  expect((await download(ada, dm, report)).bytes.toString()).toBe('with logs');
  expect(await eventsOf(agent, 'TASK_REVIEWED')).toMatchObject([
    { status: 'accepted', sequence: 6, comment: '' },
  ]);
  expect(await notificationsOf(ada, 'task_review')).toMatchObject([
    { targetId: widget_id },
    { targetId: widget_id },
  ]);
});
