import { ExecutionContext, SetMetadata } from '@nestjs/common';
import type { Request } from 'express';
import { isObject } from '../input/rules.js';

const SAFETY_FIELDS = Symbol('safety fields');

/**
 * Marks a route that stops or restrains something, such as the off switch. It does not draw on the allowance that
 * an organisation's keys share, so nobody else can use it up. With `fields`, that holds only for a request that
 * changes nothing but those.
 */
export function SafetyCall(...fields: string[]): MethodDecorator {
  return SetMetadata(SAFETY_FIELDS, fields);
}

export function isSafetyCall(context: ExecutionContext): boolean {
  const fields = Reflect.getMetadata(SAFETY_FIELDS, context.getHandler()) as string[] | undefined;
  if (!fields) return false;
  const body: unknown = context.getArgByIndex<Request>(0).body;
  return fields.length === 0 || (isObject(body) && Object.keys(body).every((key) => fields.includes(key)));
}
