import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useResource } from '../api/hooks';
import type { Preferences } from '../api/types';
import { preferLanguage } from '../i18n/language';

export const PREFERENCES_PATH = '/me/preferences';

export function usePreferences(): UseQueryResult<Preferences> {
  return useResource(PREFERENCES_PATH);
}

/** Keeps the console in the signed-in person's language, also when they choose another, here or elsewhere. */
export function PreferredLanguage(): null {
  const preferred = usePreferences().data?.locale;
  useEffect(() => {
    if (preferred !== undefined) preferLanguage(preferred);
  }, [preferred]);
  return null;
}
