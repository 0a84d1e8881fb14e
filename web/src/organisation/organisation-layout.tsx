import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Outlet, useLocation } from 'react-router';
import { useIsAdmin } from '../auth/me';
import { Page } from '../shell/page';
import { MODELS_PATH, USAGE_PATH } from '../shell/paths';
import { Tabs } from '../ui/layout';
import { EmptyState } from '../ui/states';

const FOR_EVERYONE = [
  { title: 'People', to: '/organisation/people' },
  { title: 'API keys', to: '/organisation/api-keys' },
  { title: 'My machines', to: '/organisation/machines' },
  { title: 'Policies', to: '/organisation/policies' },
];

const FOR_ADMINISTRATORS = [
  { title: 'Models', to: MODELS_PATH },
  { title: 'Usage', to: USAGE_PATH },
  { title: 'All bots', to: '/organisation/bots' },
  { title: 'Tool servers', to: '/organisation/tool-servers' },
  { title: 'Audit log', to: '/organisation/audit-log' },
];

export function useOrganisationTabs(): { title: string; to: string }[] {
  return useIsAdmin() ? [...FOR_EVERYONE, ...FOR_ADMINISTRATORS] : FOR_EVERYONE;
}

export function OrganisationLayout(): ReactNode {
  const { pathname } = useLocation();
  const isBarred = !useIsAdmin() && FOR_ADMINISTRATORS.some(({ to }) => pathname.startsWith(to));
  return (
    <Page title="Organisation" tabs={<Tabs label="Organisation" tabs={useOrganisationTabs()} />}>
      {isBarred ? (
        <EmptyState icon={ShieldAlert} title="For administrators only">
          The People tab shows who they are.
        </EmptyState>
      ) : (
        <Outlet />
      )}
    </Page>
  );
}
