import { ArgumentMetadata, Param, PipeTransform, Type } from '@nestjs/common';
import { ApiError, invalid } from '../errors.js';
import { Dialect } from '../http/dialect.js';
import { readInput } from './read-input.js';
import { Rule, uuid } from './rules.js';

/** Reads every `@Body()` and `@Query()` of a controller by the fields of its class. */
export class InputPipe implements PipeTransform {
  constructor(private readonly dialect: Dialect) {}

  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type !== 'body' && type !== 'query') return value;
    return readInput(metatype as Type<object>, value === undefined ? {} : value, this.dialect, type);
  }
}

/** Checks a value that is no part of a body or query, such as a header. */
export function readValue(field: string, rule: Rule, raw: string): string {
  const value = rule.normalise?.(raw) ?? raw;
  const problem = rule.problem(value);
  if (problem) throw invalid(field, problem);
  return value as string;
}

export function PathValue(name: string, rule: Rule): ParameterDecorator {
  return Param(name, { transform: (raw: string): string => readValue(name, rule, raw) });
}

export function PathId(name: string = 'id'): ParameterDecorator {
  return PathValue(name, uuid());
}

export function requireSomeField(patch: object): void {
  if (Object.keys(patch).length === 0)
    throw new ApiError('invalid_request', 'Send at least one field to change.');
}
