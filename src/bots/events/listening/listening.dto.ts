import { ResponseField } from '../../../platform/input/field.js';
import { boolean, list, object, text, timestamp, uuid } from '../../../platform/input/rules.js';

export class ListeningView {
  @ResponseField(uuid()) botId!: string;
  @ResponseField(text()) botName!: string;
  @ResponseField(boolean(), {
    description: 'The bot takes webhooks, or a program has polled or streamed for it within about a minute.',
  })
  isListening!: boolean;
  @ResponseField(timestamp(), {
    nullable: true,
    description: 'The last poll or stream, to within 45 seconds.',
  })
  lastConnectedAt!: Date | null;
}

export class ConversationListening {
  @ResponseField(list(object(ListeningView))) bots!: ListeningView[];
}
