import type { ReactNode } from 'react';
import type { Task } from '../api/types';
import { Attachments } from '../chat/attachments';
import { Markdown } from '../chat/markdown';
import { rich } from '../i18n/translate';

export function TaskResult({ task }: { task: Task }): ReactNode {
  return (
    <>
      {task.publicText && <Markdown text={task.publicText} />}
      {task.errorCode && (
        <p className="danger-text">{rich('Error: {code}', { code: <code>{task.errorCode}</code> })}</p>
      )}
      <Attachments files={task.artifacts} />
    </>
  );
}
