import { ERROR_CODES } from '../errors.js';
import { Shown } from '../input/field.js';
import { boolean, list, object, oneOf, text } from '../input/rules.js';

export type Dialect = 'people' | 'bot';

export function dialectOf(url: string): Dialect {
  return /^\/api\/v1\/(bot|channels|runtime)([/?]|$)/i.test(url) ? 'bot' : 'people';
}

export class Ok {
  @Shown(boolean(), { example: true }) ok!: true;
}

export class BotError {
  @Shown(text()) error!: string;
  @Shown(oneOf(ERROR_CODES)) code!: string;
}

class ErrorDetail {
  @Shown(text()) field!: string;
  @Shown(text()) message!: string;
}

class ErrorBody {
  @Shown(oneOf(ERROR_CODES)) code!: string;
  @Shown(text()) message!: string;
  @Shown(list(object(ErrorDetail))) details!: ErrorDetail[];
  @Shown(text()) requestId!: string;
}

export class PeopleError {
  @Shown(object(ErrorBody)) error!: ErrorBody;
}
