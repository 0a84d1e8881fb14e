import { ERROR_CODES } from '../errors.js';
import { ResponseField } from '../input/field.js';
import { boolean, list, object, oneOf, text } from '../input/rules.js';

export type Dialect = 'people' | 'bot';

export function dialectOf(url: string): Dialect {
  return /^\/api\/v1\/(bot|channels|runtime)([/?]|$)/i.test(url) ? 'bot' : 'people';
}

export class Ok {
  @ResponseField(boolean(), { example: true }) ok!: true;
}

export class BotError {
  @ResponseField(text()) error!: string;
  @ResponseField(oneOf(ERROR_CODES)) code!: string;
}

class ErrorDetail {
  @ResponseField(text()) field!: string;
  @ResponseField(text()) message!: string;
}

class ErrorBody {
  @ResponseField(oneOf(ERROR_CODES)) code!: string;
  @ResponseField(text()) message!: string;
  @ResponseField(list(object(ErrorDetail))) details!: ErrorDetail[];
  @ResponseField(text()) requestId!: string;
}

export class PeopleError {
  @ResponseField(object(ErrorBody)) error!: ErrorBody;
}
