import { createParamDecorator, ExecutionContext } from '@nestjs/common';
import type { Response } from 'express';

/** An `AbortSignal` that fires when the caller goes away, for handlers that wait. */
export const HangUp = createParamDecorator((_data: unknown, context: ExecutionContext): AbortSignal => {
  const response = context.switchToHttp().getResponse<Response>();
  if (response.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  response.once('close', () => response.writableEnded || controller.abort());
  return controller.signal;
});
