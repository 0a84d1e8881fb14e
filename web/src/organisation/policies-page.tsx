import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useResource } from '../api/hooks';
import type { BotSettings } from '../api/types';
import { useIsAdmin } from '../auth/me';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { Badge } from '../ui/badge';
import { Select } from '../ui/fields';
import { Section, Setting } from '../ui/layout';
import { Loaded } from '../ui/states';
import { LOCAL_EXECUTION } from './local-execution';
import { RetentionSetting } from './retention-setting';

const STATUS_LANGUAGES = [
  { value: 'en', label: 'English' },
  { value: 'ru', label: 'Русский' },
];

export function PoliciesPage(): ReactNode {
  const isAdmin = useIsAdmin();
  const settings = useResource<BotSettings>('/bot-settings');
  const change = useAction((changes: object) => api.patch('/bot-settings', changes), {
    refreshes: ['/bot-settings'],
    done: t('Policy saved'),
  });

  return (
    <Section
      title={t('Policies')}
      description={t('These hold for every bot and every person in the organisation.')}
    >
      {!isAdmin && (
        <p className="note">
          <Lock /> {t('Only an administrator can change policies.')}
        </p>
      )}
      <Loaded query={settings}>
        {({ capabilities, agentRuns }) => (
          <div className="settings">
            <Setting
              title={t('Local execution ceiling')}
              description={t(
                'The most that anyone’s computer may let a bot run. A machine set higher runs at the ceiling.',
              )}
            >
              <Select
                aria-label={t('Local execution ceiling')}
                disabled={!isAdmin}
                value={capabilities.localExecutionCeiling}
                options={LOCAL_EXECUTION}
                onChange={({ target }) =>
                  change.mutate({ capabilities: { localExecutionCeiling: target.value } })
                }
              />
            </Setting>
            <Setting
              title={t('Language of run statuses')}
              description={t(
                'For the status texts that the APIs give to bots and other clients. The console words its own.',
              )}
            >
              <Select
                aria-label={t('Language of run statuses')}
                disabled={!isAdmin}
                value={agentRuns.statusLocale}
                options={STATUS_LANGUAGES}
                onChange={({ target }) => change.mutate({ agentRuns: { statusLocale: target.value } })}
              />
            </Setting>
            {isAdmin && <RetentionSetting />}
            <Setting
              title={t('Bot network setting')}
              description={t('Members can never change it, and it cannot be unlocked.')}
            >
              <Badge>
                <Lock /> {t('Locked')}
              </Badge>
            </Setting>
          </div>
        )}
      </Loaded>
    </Section>
  );
}
