import { useState } from 'react';
import { useMe } from '../auth/me';

/** Text that outlives a visit to another conversation, and a reload, but not the tab. */
export function useDraft(placeId: string): [string, (text: string) => void] {
  const key = `botyard.draft.${useMe().user.id}.${placeId}`;
  const [draft, setDraft] = useState(() => sessionStorage.getItem(key) ?? '');
  return [
    draft,
    (text) => {
      setDraft(text);
      if (text) sessionStorage.setItem(key, text);
      else sessionStorage.removeItem(key);
    },
  ];
}
