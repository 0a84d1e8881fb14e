import { ResponseField } from '../../platform/input/field.js';
import { boolean, integer, list, object, oneOf, text } from '../../platform/input/rules.js';

/** For the OpenAPI document only. The shapes are OpenAI's, and `readChatRequest` reads them. */
export class ChatCompletionRequest {
  @ResponseField(list(object()), { example: [{ role: 'user', content: 'Hello' }] }) messages!: object[];
  @ResponseField(text(), {
    optional: true,
    description: "A tier up to the bot's own. Any other name is its own.",
  })
  model?: string;
  @ResponseField(boolean(), { optional: true }) stream?: boolean;
  @ResponseField(integer(1), { optional: true }) max_completion_tokens?: number;
  @ResponseField(list(object()), { optional: true }) tools?: object[];
}

export class ChatCompletion {
  @ResponseField(text()) id!: string;
  @ResponseField(text(), { description: 'The real model.' }) model!: string;
  @ResponseField(list(object())) choices!: object[];
  @ResponseField(object(), { optional: true }) usage?: object;
}

class GatewayModel {
  @ResponseField(text(), { description: 'A tier.' }) id!: string;
  @ResponseField(oneOf(['model'])) object!: 'model';
  @ResponseField(integer()) created!: number;
  @ResponseField(text()) owned_by!: string;
}

export class GatewayModelList {
  @ResponseField(oneOf(['list'])) object!: 'list';
  @ResponseField(list(object(GatewayModel))) data!: GatewayModel[];
}
