import { MessageSquareReply, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../api/client';
import type { Message } from '../api/types';
import { useMe } from '../auth/me';
import { showWrittenMessage } from '../live/open-timelines';
import { chatPath } from '../shell/paths';
import { IconButton } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { isDeletableBy, isEditableBy } from './message-rules';
import { ReactionPicker } from './reactions';

interface MessageActionsProps {
  message: Message;
  isInThread: boolean;
  onEdit: () => void;
}

export function MessageActions({ message, isInThread, onEdit }: MessageActionsProps): ReactNode {
  const { user } = useMe();
  const navigate = useNavigate();
  const [isDeleting, setIsDeleting] = useState(false);

  return (
    <>
      <div className="message-actions">
        <ReactionPicker message={message} />
        {!isInThread && (
          <IconButton
            icon={MessageSquareReply}
            label="Reply in thread"
            onClick={() => void navigate(chatPath(message.conversationId, message.id))}
          />
        )}
        {isEditableBy(message, user) && <IconButton icon={Pencil} label="Edit" onClick={onEdit} />}
        {isDeletableBy(message, user) && (
          <IconButton icon={Trash2} label="Delete" onClick={() => setIsDeleting(true)} />
        )}
      </div>
      {isDeleting && (
        <FormDialog
          title="Delete this message?"
          description="Its text and files are erased for everyone. This cannot be undone."
          submitLabel="Delete"
          isDestructive
          onSubmit={() => api.delete<Message>(`/messages/${message.id}`).then(showWrittenMessage)}
          onClose={() => setIsDeleting(false)}
        />
      )}
    </>
  );
}
