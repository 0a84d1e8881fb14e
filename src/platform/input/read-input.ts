import { Type } from '@nestjs/common';
import { ApiError, FieldProblem } from '../errors.js';
import { Dialect } from '../http/dialect.js';
import { DeclaredField, fieldsOf, problemWith } from './field.js';
import { isObject, Rule } from './rules.js';

const MOST_PROBLEMS = 20;
const LONGEST_ECHOED_NAME = 100;

type Source = 'body' | 'query';

/** Cleans and checks a body or query against its declared fields, or throws a 400 that names each bad one. */
export function readInput<Input extends object>(
  shape: Type<Input>,
  raw: unknown,
  dialect: Dialect,
  source: Source = 'body',
): Input {
  if (!isObject(raw)) throw new ApiError('invalid_request', 'The request body must be a JSON object.');
  const reader = new InputReader(dialect, source);
  const input = reader.readObject(shape, raw, '');
  if (reader.problems.length === 0) return input;
  throw new ApiError(
    'invalid_request',
    reader.problems.map(({ message }) => message).join(' '),
    reader.problems,
  );
}

/** Descends only into declared fields, so the depth of what was sent costs nothing. */
class InputReader {
  readonly problems: FieldProblem[] = [];

  constructor(
    private readonly dialect: Dialect,
    private readonly source: Source,
  ) {}

  readObject<Input extends object>(shape: Type<Input>, raw: Record<string, unknown>, path: string): Input {
    const fields = fieldsOf(shape);
    if (this.dialect === 'people' && this.source === 'body') this.refuseUnknown(raw, fields, path);

    const input = new shape() as Record<string, unknown>;
    for (const [key, field] of fields) {
      const value = this.isAbsent(raw[key], field) ? field.default : this.clean(raw[key], field.rule);
      const problem = problemWith(value, field);
      if (problem) this.report(path + key, problem);
      else if (value !== undefined)
        input[key] = value === null ? null : this.readParts(value, field.rule, path + key);
    }
    return input as Input;
  }

  private readParts(value: unknown, { nested, items }: Rule, path: string): unknown {
    if (nested) return this.readObject(nested, value as Record<string, unknown>, `${path}.`);
    if (!items) return value;
    return (value as unknown[]).map((rawItem, index) => {
      const item = this.clean(rawItem, items);
      const problem = items.problem(item);
      return problem
        ? this.report(`${path}[${index}]`, problem)
        : this.readParts(item, items, `${path}[${index}]`);
    });
  }

  /** Bot clients in typed languages send `null` or `""` for what they leave out. */
  private isAbsent(value: unknown, { rule, optional, default: fallback }: DeclaredField): boolean {
    if (value === undefined) return true;
    if (this.dialect !== 'bot' || (!optional && fallback === undefined)) return false;
    if (value !== '') return value === null;
    return this.source === 'query' || (rule.schema.type === 'string' && rule.problem('') !== undefined);
  }

  private clean(value: unknown, rule: Rule): unknown {
    const read =
      this.source === 'query' && typeof value === 'string' && rule.fromQuery ? rule.fromQuery(value) : value;
    return typeof read === 'string' && rule.normalise ? rule.normalise(read) : read;
  }

  private refuseUnknown(raw: object, fields: Map<string, DeclaredField>, path: string): void {
    for (const key of Object.keys(raw)) {
      if (!fields.has(key))
        this.report(path + key.slice(0, LONGEST_ECHOED_NAME).toWellFormed(), 'is not a known field');
    }
  }

  private report(field: string, rule: string): void {
    if (this.problems.length < MOST_PROBLEMS) this.problems.push({ field, message: `${field} ${rule}.` });
  }
}
