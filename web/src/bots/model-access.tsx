import type { ReactNode } from 'react';
import { api } from '../api/client';
import type { Integration } from '../api/types';
import { useAction } from '../lib/use-action';
import { NoModelNote } from '../models/no-model-note';
import { Check } from '../ui/fields';
import { Section } from '../ui/layout';
import { Secret } from '../ui/secret';

export function ModelAccess({ botId, integration }: { botId: string; integration: Integration }): ReactNode {
  const path = `/bots/${botId}/integration`;
  const change = useAction((modelAccess: boolean) => api.patch(path, { modelAccess }), { refreshes: [path] });
  return (
    <Section
      title="Model gateway"
      description="Botyard meters each call, and refuses one that could pass a cap."
    >
      <div className="panel form">
        <Check
          role="switch"
          label="Let the program use the organisation’s models"
          checked={change.isPending ? change.variables : integration.modelAccess}
          onChange={({ target }) => change.mutate(target.checked)}
        />
        {integration.modelAccess && (
          <>
            <NoModelNote consequence="the gateway refuses every call" />
            <Secret label="base URL" value={`${location.origin}/openai/v1`} />
            <p className="hint">
              Give any OpenAI client this base URL, and the bot’s token as its API key. As the model, name a
              tier up to the bot’s own.
            </p>
          </>
        )}
      </div>
    </Section>
  );
}
