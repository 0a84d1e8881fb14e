import { foldKeyOf } from '../../../src/people/notifications/folding';
import type { Notice } from '../api/types';

/** Notices that are shown as one, newest first. */
export type Fold = [Notice, ...Notice[]];

export function foldNotices(notices: Notice[]): Fold[] {
  const folds = new Map<string, Fold>();
  for (const notice of notices) {
    const key = foldKeyOf(notice);
    folds.set(key, [...(folds.get(key) ?? []), notice] as Fold);
  }
  return [...folds.values()];
}

export function isAboutMessage({ type }: Notice): boolean {
  return type === 'mention' || type === 'direct_message' || type === 'thread_reply';
}
