import type { Request, Response } from 'express';
import { createParamDecorator, ExecutionContext } from '@nestjs/common';
import { idempotencyKeyOf, markReplayed } from '../../platform/idempotency/idempotency.interceptor.js';
import { matching, Rule } from '../../platform/input/rules.js';

export const ERROR_CODE: Rule = {
  ...matching(/^[A-Za-z0-9_.:-]{0,64}$/, 'must be at most 64 of A-Z a-z 0-9 _ . : -'),
  normalise: (value) => value.trim(),
};

/** PartyFlow gives the times of runs and tasks in whole seconds. */
export function wireTime(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** Runs and tasks keep their idempotency keys themselves, and take them from the header or the body. */
export interface Repeats {
  keyOf: (input: { idempotency_key?: string }) => string | undefined;
  markReplayed: () => void;
}

export const Repeatable = createParamDecorator((_data: unknown, context: ExecutionContext): Repeats => {
  const [request, response] = context.getArgs<[Request, Response]>();
  return {
    keyOf: (input) => idempotencyKeyOf(request, input.idempotency_key),
    markReplayed: () => markReplayed(response),
  };
});
