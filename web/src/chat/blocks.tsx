import { ArrowUpRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { api } from '../api/client';
import type { Message } from '../api/types';
import { safeImage } from '../lib/safe-url';
import { useAction } from '../lib/use-action';
import { Button } from '../ui/button';
import { Select } from '../ui/fields';
import { BotAnswer } from './bot-answer';
import { ExternalLink, Markdown } from './markdown';
import { parseBlocks, type Block, type Control } from './parse-blocks';

interface Press {
  actionId: string;
  value: string | undefined;
}

interface Pressable {
  isBusy: boolean;
  onPress: (press: Press) => void;
}

export function Blocks({ message }: { message: Message }): ReactNode {
  const blocks = useMemo(() => parseBlocks(message.metadataJson), [message.metadataJson]);
  const [interactionId, setInteractionId] = useState<string | null>(null);
  const press = useAction(async (pressed: Press) => {
    const { id } = await api.post<{ id: string }>(`/messages/${message.id}/interactions`, pressed);
    setInteractionId(id);
  });

  return (
    <>
      {blocks.length > 0 && (
        <div className="blocks">
          {blocks.map((block, position) => (
            <BlockView key={position} block={block} isBusy={press.isPending} onPress={press.mutate} />
          ))}
        </div>
      )}
      {interactionId && (
        <BotAnswer key={interactionId} interactionId={interactionId} botName={message.author.name} />
      )}
    </>
  );
}

function BlockView({ block, ...pressable }: { block: Block } & Pressable): ReactNode {
  switch (block.type) {
    case 'text':
      return <Markdown text={block.text} />;
    case 'divider':
      return <hr />;
    case 'fields':
      return (
        <dl className="facts">
          {block.fields.map(({ label, value }, position) => (
            <div key={position}>
              <dt>{label}</dt>
              <dd>
                <Markdown text={value} />
              </dd>
            </div>
          ))}
        </dl>
      );
    case 'image':
      return safeImage(block.url) ? (
        <img src={safeImage(block.url)} alt={block.alt} loading="lazy" referrerPolicy="no-referrer" />
      ) : (
        <p className="muted">{block.alt}</p>
      );
    case 'actions':
      return (
        <div className="row">
          {block.elements.map((control, position) => (
            <ControlView key={position} control={control} {...pressable} />
          ))}
        </div>
      );
  }
}

function ControlView({ control, isBusy, onPress }: { control: Control } & Pressable): ReactNode {
  const actionId = control.action_id;
  if (control.type === 'select') {
    const placeholder = control.placeholder || 'Choose…';
    return (
      <Select
        aria-label={placeholder}
        defaultValue=""
        options={[{ label: placeholder, value: '', disabled: true }, ...control.options]}
        onChange={(event) => onPress({ actionId, value: event.target.value })}
      />
    );
  }
  if (control.url) {
    return (
      <ExternalLink className="button plain" url={control.url}>
        {control.label} <ArrowUpRight />
      </ExternalLink>
    );
  }
  return (
    <Button
      tone={control.style === 'primary' || control.style === 'danger' ? control.style : 'plain'}
      isBusy={isBusy}
      onClick={() => onPress({ actionId, value: control.value ?? undefined })}
    >
      {control.label}
    </Button>
  );
}
