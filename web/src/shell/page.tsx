import { ChevronRight, PanelLeft } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useConversations } from '../api/directory';
import { t } from '../i18n/translate';
import { IconButton } from '../ui/button';
import { useWaitingWork } from '../work/inbox-queries';

export const DrawerContext = createContext({ isOpen: false, open: () => {} });

interface PageHeaderProps {
  title: string;
  /** Replaces the plain title in the bar. */
  heading?: ReactNode;
  parent?: { title: string; to: string };
  actions?: ReactNode;
}

export function PageHeader({ title, heading, parent, actions }: PageHeaderProps): ReactNode {
  const drawer = use(DrawerContext);
  const unreadMessages = useConversations().data?.reduce((sum, { unreadCount }) => sum + unreadCount, 0) ?? 0;
  const unread = unreadMessages + useWaitingWork().count;
  return (
    <header className="bar">
      <title>{`${unread ? `(${unread}) ` : ''}${title} · Botyard`}</title>
      <span className="drawer-button">
        <IconButton icon={PanelLeft} label={t('Open navigation')} onClick={drawer.open} />
        {unread > 0 && <span className="dot" role="img" aria-label={t('Something is unread')} />}
      </span>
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
