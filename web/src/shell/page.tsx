import { ChevronRight, PanelLeft } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useConversations } from '../api/directory';
import { IconButton } from '../ui/button';

export const OpenDrawerContext = createContext(() => {});

interface PageHeaderProps {
  title: string;
  /** Replaces the plain title in the bar. */
  heading?: ReactNode;
  parent?: { title: string; to: string };
  actions?: ReactNode;
}

export function PageHeader({ title, heading, parent, actions }: PageHeaderProps): ReactNode {
  const openDrawer = use(OpenDrawerContext);
  const unread = useConversations().data?.reduce((sum, { unreadCount }) => sum + unreadCount, 0);
  return (
    <header className="bar">
      <title>{`${unread ? `(${unread}) ` : ''}${title} · Botyard`}</title>
      <IconButton className="drawer-button" icon={PanelLeft} label="Open navigation" onClick={openDrawer} />
      {parent && (
        <span className="crumb">
          <Link to={parent.to}>{parent.title}</Link>
          <ChevronRight />
        </span>
      )}
      <h1>{heading ?? <span className="truncate">{title}</span>}</h1>
      {actions}
    </header>
  );
}

export function Page({
  tabs,
  children,
  ...header
}: PageHeaderProps & { tabs?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="page">
      <PageHeader {...header} />
      {tabs}
      <div className="page-scroll" tabIndex={0}>
        <div className="page-content">{children}</div>
      </div>
    </div>
  );
}
