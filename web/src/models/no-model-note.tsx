import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useUsers } from '../api/directory';
import { useIsAdmin } from '../auth/me';
import { rich, t } from '../i18n/translate';
import { MODELS_PATH } from '../shell/paths';
import { useModelTiers } from './tiers';

/** While no model is set, says what follows from that and who can add one. */
export function NoModelNote({ consequence }: { consequence: string }): ReactNode {
  const isAdmin = useIsAdmin();
  if (useModelTiers().data?.length !== 0) return null;
  return (
    <p className="note warning">
      <Info />
      <span className="grow">
        {consequence} {!isAdmin && <WhoCanAdd />}
      </span>
      {isAdmin && (
        <Link className="button plain small" to={MODELS_PATH}>
          {t('Add a model')}
        </Link>
      )}
    </p>
  );
}

function WhoCanAdd(): ReactNode {
  const admins = useUsers().data?.filter(({ role, isActive }) => role === 'admin' && isActive) ?? [];
  const names = admins.slice(0, 3).map(({ name }) => name);
  if (names.length === 0) return t('An administrator can add one.');
  return rich('An administrator can add one: ask {names}.', {
    names: <bdi>{names.join(` ${t('or')} `)}</bdi>,
  });
}
