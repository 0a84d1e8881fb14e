import { Injectable } from '@nestjs/common';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { Keyring } from '../../platform/secrets/keyring.js';
import { SignInCookie } from '../identity/access/sign-in-cookie.js';
import { Checks } from './oidc-client.js';
import { SsoRefusal } from './sso-refusal.js';

const NAME = 'botyard_sso';
const LIFE_MS = 15 * 60_000;

export interface Attempt {
  checks: Checks;
  /** The console's page to open afterwards. */
  next: string;
  /** Who was signed in when it began. */
  signedInId?: string;
  inviteToken?: string;
}

/** Holds an attempt in the browser, encrypted, so that any node can finish it and a stranger's start stores nothing. */
@Injectable()
export class AttemptCookie {
  private readonly options: CookieOptions;

  constructor(
    private readonly keyring: Keyring,
    signInCookie: SignInCookie,
  ) {
    this.options = { ...signInCookie.options, path: '/api/v1/auth/oidc' };
  }

  set(response: Response, attempt: Attempt): void {
    const sealed = this.keyring.encrypt(JSON.stringify({ attempt, until: Date.now() + LIFE_MS }));
    response.cookie(NAME, sealed, { ...this.options, maxAge: LIFE_MS });
  }

  take(request: Request, response: Response): Attempt {
    response.clearCookie(NAME, this.options);
    const held = this.open(parse(request.headers.cookie ?? '')[NAME] ?? '');
    if (held && held.until > Date.now()) return held.attempt;
    throw new SsoRefusal('expired');
  }

  private open(sealed: string): { attempt: Attempt; until: number } | undefined {
    try {
      return JSON.parse(this.keyring.decrypt(sealed)) as { attempt: Attempt; until: number };
    } catch {
      return undefined;
    }
  }
}
