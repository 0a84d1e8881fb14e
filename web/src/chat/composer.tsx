import { ArrowUp, Paperclip } from 'lucide-react';
import { use, useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useAction } from '../lib/use-action';
import { useActiveOption } from '../lib/use-active-option';
import { IconButton } from '../ui/button';
import { OptionList } from '../ui/option-list';
import { BotAnswer } from './bot-answer';
import { UnsentNote, UploadTray } from './composer-trays';
import { HAS_TOUCH_KEYBOARD, isSendKey } from './keys';
import { MembersContext } from './members-context';
import { suggest, type Suggestion } from './suggestions';
import { isCommandLine, useCommands } from './use-commands';
import { useDraft } from './use-draft';
import { useOutbox } from './use-outbox';
import { useUploads } from './use-uploads';

interface ComposerProps {
  conversationId: string;
  threadId?: string;
  label: string;
  /** While a message is being edited; the focus comes back here afterwards. */
  isPaused: boolean;
  onSend: () => void;
  onEditLast: () => void;
}

export function Composer({
  conversationId,
  threadId,
  label,
  isPaused,
  onSend,
  onEditLast,
}: ComposerProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [text, setText] = useDraft(threadId ?? conversationId);
  /** Where the last keystroke left the caret; null when no suggestions are wanted. */
  const [caret, setCaret] = useState<number | null>(null);
  const files = useUploads(conversationId);
  const outbox = useOutbox(conversationId, threadId);
  const commands = useCommands(conversationId, threadId, text.startsWith('/'));
  const runCommand = useAction(() => commands.run(text).then(() => setText('')));
  const members = use(MembersContext);
  const suggestions = caret === null ? [] : suggest(text.slice(0, caret), members, commands.offered);
  const active = useActiveOption(suggestions.length);
  const suggestion = suggestions[active.index];

  useEffect(() => {
    if (!isPaused && !HAS_TOUCH_KEYBOARD) field.current?.focus();
  }, [isPaused]);

  const fileIds = files.uploads.flatMap(({ fileId }) => fileId ?? []);
  const canSend =
    fileIds.length === files.uploads.length &&
    (text.trim() !== '' || fileIds.length > 0) &&
    !runCommand.isPending;

  function send(): void {
    if (!canSend) return;
    onSend();
    setCaret(null);
    if (isCommandLine(text)) return runCommand.mutate();
    outbox.send({ text: text.trim(), fileIds });
    setText('');
    files.clear();
  }

  function accept({ completed, command }: Suggestion): void {
    if (command) commands.prefer(command);
    flushSync(() => {
      setText(completed + text.slice(caret ?? text.length));
      setCaret(null);
    });
    field.current?.setSelectionRange(completed.length, completed.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || active.onArrow(event)) return;
    if (suggestion && (event.key === 'Enter' || event.key === 'Tab')) accept(suggestion);
    else if (suggestion && event.key === 'Escape') setCaret(null);
    else if (isSendKey(event)) send();
    else if (event.key === 'ArrowUp' && text === '') onEditLast();
    else return;
    event.preventDefault();
  }

  function attach(event: { preventDefault(): void }, offered: FileList): void {
    if (offered.length === 0) return;
    event.preventDefault();
    files.add(offered);
  }

  return (
    <>
      {commands.latest && <BotAnswer key={commands.latest.interactionId} {...commands.latest} />}
      {outbox.unsent.map((unsent) => (
        <UnsentNote
          key={unsent.key}
          unsent={unsent}
          onEdit={() => {
            setText([unsent.text, text].filter(Boolean).join('\n'));
            unsent.discard();
            field.current?.focus();
          }}
        />
      ))}
      <div
        className="composer"
        onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={(event) => attach(event, event.dataTransfer.files)}
      >
        {suggestion && (
          <div className="popover suggestions">
            <OptionList
              id={listId}
              label="Suggestions"
              activeIndex={active.index}
              options={suggestions.map((each) => ({ ...each, onPick: () => accept(each) }))}
            />
          </div>
        )}
        <UploadTray uploads={files.uploads} onRemove={files.remove} />
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label={label}
          aria-autocomplete="list"
          aria-controls={suggestion && listId}
          aria-activedescendant={suggestion && `${listId}-${active.index}`}
          placeholder={label}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setCaret(target.selectionStart);
            active.reset();
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setCaret(null)}
          // Office programs put a picture of the copied text beside the text itself.
          onPaste={(event) =>
            !event.clipboardData.types.includes('text/rtf') && attach(event, event.clipboardData.files)
          }
        />
        <div className="composer-tools">
          <IconButton icon={Paperclip} label="Attach files" onClick={() => fileInput.current?.click()} />
          <input
            ref={fileInput}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              if (target.files) files.add(target.files);
              target.value = '';
            }}
          />
          <span className="hint grow truncate">
            <kbd>/</kbd> commands <kbd>@</kbd> mentions
          </span>
          <IconButton className="send" icon={ArrowUp} label="Send" disabled={!canSend} onClick={send} />
        </div>
      </div>
    </>
  );
}
