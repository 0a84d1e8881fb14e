/** Messages that the server has not confirmed. Any window may send one: its idempotency key prevents a double. */
import { useEffect } from 'react';
import { v7 as uuid } from 'uuid';
import { api } from '../../api/client';
import { noticeSignOut } from '../../api/query-client';
import type { Message } from '../../api/types';
import { t } from '../../i18n/translate';
import { pause } from '../../lib/coalesce';
import { Shelf, useShelf } from '../../lib/shelf';
import { showWrittenMessage } from '../../live/open-timelines';
import { changeDraft, draftAt, type Draft, type Place } from './drafts';
import { fileIdOf, forgetUpload, isForgotten, isRefusal } from './uploads';

const RETRY_MS = 3000;
const ANSWER_LIMIT_MS = 20_000;

/** A message in the outbox. */
export interface Letter extends Draft, Place {
  /** Its idempotency key, which also sorts letters in the order written. */
  key: string;
  postedAt: number;
  /** Why the last try had no answer. The letter is tried again, and may even have arrived. */
  delay?: string;
  /** Why it waits for the person to decide. */
  hold?: string;
}

const letters = new Shelf<Letter>('letter', localStorage);
const busyConversations = new Set<string>();

const inOrder = (some: Letter[]): Letter[] => some.toSorted((a, b) => (a.key < b.key ? -1 : 1));

export function useLetters(conversationId: string): Letter[] {
  return inOrder(useShelf(letters).filter((letter) => letter.conversationId === conversationId));
}

/** Keeps sending while the console is open, and tries at once when the connection is back. */
export function useOutbox(isDisconnected: boolean): void {
  useEffect(() => {
    sendAll();
    const timer = setInterval(sendAll, RETRY_MS);
    return () => clearInterval(timer);
  }, [isDisconnected]);
}

export function post(place: Place, draft: Draft): void {
  const key = uuid();
  letters.set(key, { ...place, ...draft, key, postedAt: Date.now() });
  sendAll();
}

export function sendAgain({ key }: Letter): void {
  letters.update(key, { hold: undefined, delay: undefined, postedAt: Date.now() });
  sendAll();
}

export function discard({ key, uploadKeys }: Letter): void {
  letters.remove(key);
  uploadKeys.forEach(forgetUpload);
}

export function returnToDraft(letter: Letter): void {
  const { text, uploadKeys } = draftAt(letter);
  changeDraft(letter, {
    text: [letter.text, text].filter(Boolean).join('\n'),
    uploadKeys: [...letter.uploadKeys, ...uploadKeys],
  });
  letters.remove(letter.key);
}

function sendAll(): void {
  for (const { conversationId } of letters.all().values()) void sendInOrder(conversationId);
}

async function sendInOrder(conversationId: string): Promise<void> {
  if (busyConversations.has(conversationId)) return;
  const waiting = (): Letter[] =>
    inOrder(
      [...letters.all().values()].filter((each) => each.conversationId === conversationId && !each.hold),
    );

  busyConversations.add(conversationId);
  try {
    for (let [next] = waiting(); next; [next] = waiting()) await settle(next);
  } catch (error) {
    noticeSignOut(error as Error);
    for (const { key } of waiting()) letters.update(key, { delay: (error as Error).message });
  } finally {
    busyConversations.delete(conversationId);
  }
}

/** Sends the letter or holds it, and throws when its fate is unknown. */
async function settle(letter: Letter): Promise<void> {
  const hold = (reason: string): void => letters.update(letter.key, { hold: reason });
  if (isForgotten(letter.postedAt))
    return hold(t('This has waited for a day. Check that it did not arrive before you send it again.'));
  try {
    await send(letter);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // An earlier try with other file ids used this key, so the letter has arrived.
    if (error.code === 'idempotency_conflict') discard(letter);
    else hold(t('Not sent. {reason}', { reason: error.message }));
  }
}

async function send(letter: Letter): Promise<void> {
  const { key, conversationId, threadId, text, uploadKeys } = letter;
  const fileIds = await Promise.all(uploadKeys.map((uploadKey) => fileIdOf(conversationId, uploadKey)));
  // The person may have taken it back during the upload.
  if (!letters.get(key)) return;
  const message = await Promise.race([
    api.post<Message>(
      `/conversations/${conversationId}/messages`,
      { text, fileIds, parentMessageId: threadId },
      key,
    ),
    pause(ANSWER_LIMIT_MS).then(() => Promise.reject(new Error(t('Botyard has not answered yet.')))),
  ]).catch((error: unknown) => {
    // A refusal without a code is a proxy's, which knows nothing of an earlier try.
    throw letter.delay && isRefusal(error) && !error.code ? new Error(error.message) : error;
  });
  showWrittenMessage(message);
  if (letters.get(key)) discard(letter);
}
