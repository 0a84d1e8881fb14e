import { Check, Laptop, ShieldQuestion, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useUserName } from '../api/directory';
import { KEPT_FRESH_BY_STREAM, useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Approval } from '../api/types';
import { useMe } from '../auth/me';
import { formatMoment, humanise } from '../lib/format';
import { useAction } from '../lib/use-action';
import { StatusBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { TextArea } from '../ui/fields';
import { optionalTextOf } from '../ui/form';
import { Loaded } from '../ui/states';
import { Verdict, WorkCard } from './work-card';

export function ApprovalInChat({ approvalId }: { approvalId: string }): ReactNode {
  const query = useResource<Approval>(`/approvals/${approvalId}`, KEPT_FRESH_BY_STREAM);
  return <Loaded query={query}>{(approval) => <ApprovalCard approval={approval} />}</Loaded>;
}

export function ApprovalCard({ approval, place }: { approval: Approval; place?: ReactNode }): ReactNode {
  const { status, decidedByUserId } = approval;
  return (
    <WorkCard
      icon={ShieldQuestion}
      kind="Approval"
      botName={approval.botName}
      title={approval.title}
      status={<StatusBadge status={status} />}
      footer={
        <>
          {status === 'pending' && <Decision approval={approval} />}
          {decidedByUserId && (
            <Verdict verb={humanise(status)} userId={decidedByUserId} comment={approval.comment} />
          )}
          {place}
        </>
      }
    >
      {/* Not Markdown, which could hide part of the command that is being approved. */}
      {approval.description && <p className="verbatim">{approval.description}</p>}
      {approval.machineName && (
        <p className="row muted">
          <Laptop />{' '}
          <span>
            Runs on <bdi>{approval.machineName}</bdi>
          </span>
        </p>
      )}
    </WorkCard>
  );
}

function Decision({ approval }: { approval: Approval }): ReactNode {
  const { user } = useMe();
  const nameOf = useUserName();
  const [isDenying, setIsDenying] = useState(false);
  const path = `/approvals/${approval.id}`;
  const decide = (decision: 'approve' | 'deny', comment?: string): Promise<unknown> =>
    api.post(`${path}/decision`, { decision, comment }).finally(() => refresh(path, '/approvals'));
  const approve = useAction(() => decide('approve'));

  if (!approval.approverIds.includes(user.id)) {
    return <p className="muted grow">Waiting for {approval.approverIds.map(nameOf).join(' or ')}</p>;
  }
  return (
    <>
      <Button tone="primary" icon={Check} isBusy={approve.isPending} onClick={() => approve.mutate()}>
        Approve
      </Button>
      <Button icon={X} onClick={() => setIsDenying(true)}>
        Deny
      </Button>
      <span className="hint">Expires {formatMoment(approval.expiresAt)}</span>
      {isDenying && (
        <FormDialog
          title="Deny this request"
          description={approval.title}
          submitLabel="Deny"
          isDestructive
          onSubmit={(fields) => decide('deny', optionalTextOf(fields, 'comment') ?? undefined)}
          onClose={() => setIsDenying(false)}
        >
          <TextArea label="Reason" name="comment" hint="Optional. The bot reads it." />
        </FormDialog>
      )}
    </>
  );
}
