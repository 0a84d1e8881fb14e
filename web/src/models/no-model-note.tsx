import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useUsers } from '../api/directory';
import { useIsAdmin } from '../auth/me';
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
        No model is set, so {consequence}. {!isAdmin && <WhoCanAdd />}
      </span>
      {isAdmin && (
        <Link className="button plain small" to={MODELS_PATH}>
          Add a model
        </Link>
      )}
    </p>
  );
}

function WhoCanAdd(): ReactNode {
  const admins = useUsers().data?.filter(({ role, isActive }) => role === 'admin' && isActive) ?? [];
  const names = admins.slice(0, 3).map(({ name }) => name);
  return (
    <>
      An administrator can add one{names.length > 0 && ': ask '}
      <bdi>{names.join(' or ')}</bdi>.
    </>
  );
}
