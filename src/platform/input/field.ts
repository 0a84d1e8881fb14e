import { ApiProperty } from '@nestjs/swagger';
import { ValidateBy, ValidationArguments } from 'class-validator';
import { Rule } from './rules.js';

export interface FieldOptions {
  optional?: boolean;
  nullable?: boolean;
  description?: string;
  example?: unknown;
  default?: unknown;
}

export interface DeclaredField extends FieldOptions {
  rule: Rule;
}

const FIELDS = Symbol('fields');

export function fieldsOf(shape: object): Map<string, DeclaredField> {
  return (
    (Reflect.getMetadata(FIELDS, shape) as Map<string, DeclaredField> | undefined) ??
    new Map<string, DeclaredField>()
  );
}

/** Documents a field of a response. */
export function ResponseField(rule: Rule, { optional, ...options }: FieldOptions = {}): PropertyDecorator {
  const required = !optional && options.default === undefined;
  const choices = rule.schema.enum as unknown[] | undefined;
  // In OpenAPI 3.0, `nullable` widens the type but not the list of choices.
  const withNull = options.nullable && choices && { enum: [...choices, null] };
  return ApiProperty({ ...rule.schema, ...options, ...withNull, required });
}

/** Checks and documents a field of a request's body or query. */
export function Field(rule: Rule, options: FieldOptions = {}): PropertyDecorator {
  return (prototype, key) => {
    ResponseField(rule, options)(prototype, key);
    Checked({ ...options, rule })(prototype, key);
  };
}

/** A field that the server sets. It is refused for that reason, and is neither ignored nor called unknown. */
export function Derived(): PropertyDecorator {
  const rule: Rule = { schema: {}, problem: () => 'is set by the server and must not be sent' };
  return Checked({ rule, optional: true });
}

function Checked(field: DeclaredField): PropertyDecorator {
  const problem = (value: unknown): string | undefined => {
    if (value === undefined) return field.optional ? undefined : 'is required';
    return value === null && field.nullable ? undefined : field.rule.problem(value);
  };
  const validator = {
    validate: (value: unknown): boolean => problem(value) === undefined,
    defaultMessage: (args?: ValidationArguments): string => problem(args?.value) ?? '',
  };
  return (prototype, key) => {
    // A copy, so that a subclass does not add its fields to its parent.
    const fields = new Map(fieldsOf(prototype.constructor)).set(String(key), field);
    Reflect.defineMetadata(FIELDS, fields, prototype.constructor);
    ValidateBy({ name: 'rule', validator })(prototype, key);
  };
}
