import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useResource } from '../api/hooks';
import { patchChanged } from '../api/patch-changed';
import { refresh } from '../api/query-client';
import type { Budget } from '../api/types';
import { formatExactMoney, formatMoney } from '../lib/money';
import { USAGE_PATH } from '../shell/paths';
import { Button } from '../ui/button';
import { CapField, capOf } from '../ui/cap-field';
import { FormDialog } from '../ui/dialog';
import { Section, Setting } from '../ui/layout';
import { Loaded } from '../ui/states';

const BUDGET_PATH = '/admin/budget';

const CAPS = [
  { name: 'maxSpendMicroCents', title: 'The whole organisation', description: 'All bots together.' },
  {
    name: 'maxSpendPerOwnerMicroCents',
    title: 'Each person’s bots',
    description: 'All that one person owns, so that another bot is no way round a cap.',
  },
] as const;

async function save(fields: FormData, changed: Set<string>): Promise<void> {
  const caps = Object.fromEntries(CAPS.map(({ name }) => [name, capOf(fields, name)]));
  await patchChanged(BUDGET_PATH, caps, changed);
  await refresh(BUDGET_PATH);
}

export function BudgetSection(): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  return (
    <Section
      title="Monthly budget"
      description="A model call that could pass a cap is refused before the provider hears of it."
      action={<Button onClick={() => setIsEditing(true)}>Set caps</Button>}
    >
      <Loaded query={useResource<Budget>(BUDGET_PATH)}>
        {(budget) => (
          <div className="settings">
            {CAPS.map(({ name, ...text }) => (
              <Setting key={name} {...text}>
                {budget[name] === null ? 'No cap' : formatExactMoney(budget[name])}
              </Setting>
            ))}
            <Setting title="Spent this month" description="On model calls, since the 1st in UTC.">
              <Link to={USAGE_PATH}>{formatMoney(budget.spentMicroCents, budget.maxSpendMicroCents)}</Link>
            </Setting>
            {isEditing && (
              <FormDialog
                title="Monthly budget"
                description="In US dollars. Each bot can have a cap of its own too."
                submitLabel="Save caps"
                draftKey="budget"
                onSubmit={save}
                onClose={() => setIsEditing(false)}
              >
                {CAPS.map(({ name, title }) => (
                  <CapField key={name} name={name} label={title} microCents={budget[name]} />
                ))}
              </FormDialog>
            )}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
