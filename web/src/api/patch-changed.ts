import { api } from './client';

export function onlyChanged<Values extends object>(values: Values, changed: Set<string>): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([name]) => changed.has(name))) as Partial<Values>;
}

/** Sends only what the person changed, so that a form left open does not undo newer settings. */
export async function patchChanged(path: string, values: object, changed: Set<string>): Promise<void> {
  const changes = onlyChanged(values, changed);
  if (Object.keys(changes).length > 0) await api.patch(path, changes);
}
