import type { ReactNode } from 'react';
import { NavLink, useLocation } from 'react-router';
import { reveal } from '../lib/reveal';

interface SectionProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, action, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <div className="section-head">
        <div>
          <h2>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: { to: string; title: string }[] }): ReactNode {
  const { pathname } = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ to, title }) => (
        <NavLink key={to} to={to} ref={to === pathname ? reveal : undefined} end>
          {title}
        </NavLink>
      ))}
    </nav>
  );
}

/** A picture, a name and a quieter line below it. */
export function Identity({
  picture,
  name,
  detail,
}: {
  picture: ReactNode;
  name: ReactNode;
  detail?: ReactNode;
}): ReactNode {
  return (
    <span className="identity">
      {picture}
      <span className="identity-text">
        <span className="identity-name">{name}</span>
        {detail && <span className="hint">{detail}</span>}
      </span>
    </span>
  );
}

/** One line of a settings panel: what it is on the left, its control on the right. */
export function Setting({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="setting">
      <div className="grow">
        <p className="setting-title">{title}</p>
        <p className="hint">{description}</p>
      </div>
      {children}
    </div>
  );
}
