import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useUserName } from '../api/directory';
import { useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Approval } from '../api/types';
import { FormDialog } from '../ui/dialog';
import { TextArea } from '../ui/fields';
import { optionalTextOf } from '../ui/form';

export function decide(
  { id }: Approval,
  decision: 'approve' | 'deny',
  comment?: string | null,
): Promise<unknown> {
  const path = `/approvals/${id}`;
  return api
    .post(`${path}/decision`, { decision, comment: comment ?? undefined })
    .finally(() => refresh(path, '/approvals'));
}

export function DenyDialog({ opened, onClose }: { opened: Approval; onClose: () => void }): ReactNode {
  const { status, decidedByUserId } = useResource<Approval>(`/approvals/${opened.id}`).data ?? opened;
  const nameOf = useUserName();
  const outcome = decidedByUserId
    ? `${nameOf(decidedByUserId)} ${status} this request`
    : 'This request expired';
  return (
    <FormDialog
      title="Deny this request"
      description={opened.title}
      submitLabel="Deny"
      isDestructive
      draftKey={`deny.${opened.id}`}
      obstacle={status !== 'pending' && `${outcome} in the meantime.`}
      onSubmit={(fields) => decide(opened, 'deny', optionalTextOf(fields, 'comment'))}
      onClose={onClose}
    >
      <TextArea label="Reason" name="comment" hint="Optional. The bot reads it." />
    </FormDialog>
  );
}
