import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { t } from '../../i18n/translate';
import { chatPath } from '../../shell/paths';
import { Button } from '../../ui/button';
import { Spinner } from '../../ui/states';
import { Markdown } from '../markdown';
import type { Place } from './drafts';
import { discard, returnToDraft, sendAgain, useLetters, type Letter } from './outbox';
import { UploadTray } from './upload-tray';

type Editing = {
  /** Left out where there is no message box to take the letter back to. */
  onEdit?: (letter: Letter) => void;
};

/** A stuck reply also shows in its conversation while its thread is closed, or nobody would find it. */
export function LettersAt({ place }: { place: Place }): ReactNode {
  const { threadId: openThreadId } = useParams();
  const navigate = useNavigate();
  const letters = useLetters(place.conversationId).filter(
    ({ threadId, hold }) =>
      threadId === place.threadId || (!place.threadId && hold && threadId !== openThreadId),
  );

  function edit(letter: Letter): void {
    returnToDraft(letter);
    if (letter.threadId !== place.threadId) void navigate(chatPath(letter.conversationId, letter.threadId));
    else
      document.querySelector<HTMLElement>(`${place.threadId ? '.thread' : ''} .composer textarea`)?.focus();
  }

  return <Letters letters={letters} onEdit={edit} />;
}

/** Messages that are on their way, or stuck, where they will stand once they have arrived. */
export function Letters({ letters, onEdit }: { letters: Letter[] } & Editing): ReactNode {
  return letters.map((letter) => (
    <div key={letter.key} className="letter">
      <Markdown text={letter.text} />
      <UploadTray uploadKeys={letter.uploadKeys} />
      <LetterStatus letter={letter} onEdit={onEdit} />
    </div>
  ));
}

function LetterStatus({ letter, onEdit }: { letter: Letter } & Editing): ReactNode {
  const { hold, delay, uploadKeys } = letter;
  return (
    <div className={hold ? 'note danger' : 'inline-status'} role={hold ? 'alert' : 'status'}>
      {hold ? <CircleAlert /> : <Spinner />}
      <span className="grow" title={hold ? undefined : delay}>
        {hold ?? (delay ? t('Waiting to be sent. Botyard keeps trying.') : t('Sending…'))}
      </span>
      {hold && (
        <Button isSmall onClick={() => sendAgain(letter)}>
          {t('Send again')}
        </Button>
      )}
      {(hold || delay) && onEdit && (
        <Button isSmall onClick={() => onEdit(letter)}>
          {t('Edit')}
        </Button>
      )}
      {(hold || delay || uploadKeys.length > 0) && (
        <Button isSmall onClick={() => discard(letter)}>
          {t('Discard')}
        </Button>
      )}
    </div>
  );
}
