import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Preferences } from '../api/types';
import { useSignInMethods } from '../auth/sign-in-methods';
import { Dialog } from '../ui/dialog';
import { Check, Group } from '../ui/fields';
import { Form } from '../ui/form';
import { Loaded } from '../ui/states';
import { areAlertsOn, canAlert, switchAlerts } from './browser-alerts';

const PATH = '/me/preferences';

async function save(fields: FormData): Promise<void> {
  const isAllowed = await switchAlerts(fields.has('alerts'));
  const email = {
    approvals: fields.has('approvals'),
    tasks: fields.has('tasks'),
    mentions: fields.has('mentions'),
  };
  await api.patch(PATH, { email });
  await refresh(PATH);
  if (!isAllowed)
    throw new Error("This browser blocks Botyard's notifications. Allow them in its site settings.");
}

export function NotificationSettings({ onClose }: { onClose: () => void }): ReactNode {
  const preferences = useResource<Preferences>(PATH);
  const sendsNoMail = useSignInMethods().data?.mail === false;
  return (
    <Dialog title="Notifications" onClose={onClose}>
      <Loaded query={preferences}>
        {({ email }) => (
          <Form submitLabel="Save" onSubmit={(fields) => save(fields).then(onClose)} onCancel={onClose}>
            <Check
              name="alerts"
              label="Show notifications in this browser"
              hint={
                canAlert()
                  ? 'While Botyard is open and you are looking elsewhere.'
                  : 'This browser cannot show them here.'
              }
              disabled={!canAlert()}
              defaultChecked={areAlertsOn()}
            />
            <Group legend="Mail me what I have left unread" layout="form">
              <Check name="approvals" label="Approvals" defaultChecked={email.approvals} />
              <Check name="tasks" label="Tasks and finished runs" defaultChecked={email.tasks} />
              <Check
                name="mentions"
                label="Mentions, direct messages and replies"
                defaultChecked={email.mentions}
              />
            </Group>
            {sendsNoMail && <p className="hint">This server is not set up to send mail yet.</p>}
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
