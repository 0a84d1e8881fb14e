import { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { Request } from 'express';
import { readInput } from './read-input.js';

class NoFields {}

function takesBody(context: ExecutionContext): boolean {
  const parameters = Reflect.getMetadata(
    ROUTE_ARGS_METADATA,
    context.getClass(),
    context.getHandler().name,
  ) as object | undefined;
  return Object.keys(parameters ?? {}).some((key) => key.startsWith(`${RouteParamtypes.BODY}:`));
}

/**
 * The People API refuses unknown body fields. On a route that takes no body, no pipe would look at them, so this guard
 * does.
 */
export class StrayBodyGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const body: unknown = context.getArgByIndex<Request>(0).body;
    if (body !== undefined && !takesBody(context)) readInput(NoFields, body, 'people');
    return true;
  }
}
