import { CanActivate, ExecutionContext, Injectable, SetMetadata } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { isRead, PersonRequest } from './person.guard.js';
import { requireScope, Scope } from './person.js';

const SCOPE = Symbol('scope');

export function AdminOnly(): ClassDecorator & MethodDecorator {
  return SetMetadata(SCOPE, 'admin');
}

/** Reads need `read`, other verbs `write`, and routes marked `@AdminOnly()` need `admin`. */
@Injectable()
export class ScopeGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    const request = context.getArgByIndex<PersonRequest>(0);
    const marked = this.reflector.getAllAndOverride<Scope | undefined>(SCOPE, [
      context.getHandler(),
      context.getClass(),
    ]);
    requireScope(request.person, marked ?? (isRead(request) ? 'read' : 'write'));
    return true;
  }
}
