import { Compass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { useConversations } from '../api/directory';
import { Button } from '../ui/button';
import { EmptyState, Loaded } from '../ui/states';
import { Page } from './page';
import { chatPath } from './paths';

export function HomeRedirect(): ReactNode {
  return (
    <Loaded query={useConversations()}>
      {(conversations) => {
        const first = conversations.find(({ isMember }) => isMember);
        return <Navigate to={first ? chatPath(first.id) : '/inbox'} replace />;
      }}
    </Loaded>
  );
}

export function NotFoundPage({
  thing = 'page',
  children,
}: {
  thing?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Page title="Not found">
      <EmptyState
        icon={Compass}
        title={`There is no such ${thing}`}
        action={
          <Link className="button plain" to="/">
            Back to chat
          </Link>
        }
      >
        It may have been deleted, or it is not shared with you.
      </EmptyState>
      {children}
    </Page>
  );
}

export function CrashPage(): ReactNode {
  return (
    <Page title="Error">
      <EmptyState
        icon={TriangleAlert}
        title="This page could not be drawn"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        The browser’s developer console has the details.
      </EmptyState>
    </Page>
  );
}
