import { Injectable } from '@nestjs/common';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { Settings } from '../../../platform/config/settings.js';
import { forbidden } from '../../../platform/errors.js';

const NAME = 'botyard_session';

/** The console's credential, and the rule that only the console's own pages may write with it. */
@Injectable()
export class SignInCookie {
  private readonly publicOrigin: string;
  readonly options: CookieOptions;

  constructor({ publicUrl }: Settings) {
    this.publicOrigin = new URL(publicUrl).origin;
    this.options = {
      httpOnly: true,
      sameSite: 'lax',
      secure: this.publicOrigin.startsWith('https:'),
      path: '/',
    };
  }

  read(request: Request): string | undefined {
    return parse(request.headers.cookie ?? '')[NAME];
  }

  set(response: Response, secret: string, expires: Date): void {
    response.cookie(NAME, secret, { ...this.options, expires });
  }

  clear(response: Response): void {
    response.clearCookie(NAME, this.options);
  }

  requireSameOrigin(request: Request): void {
    const { origin, host, 'sec-fetch-site': site } = request.headers;
    const isOurs = origin === this.publicOrigin || origin === `${request.protocol}://${host}`;
    if (site ? site !== 'same-origin' : !isOurs) {
      throw forbidden("Only Botyard's own pages may write with a sign-in. Use an API key from elsewhere.");
    }
  }

  /** Signing in needs no Origin, so that scripts can; but another site must not sign a visitor in. */
  refuseOtherSites(request: Request): void {
    if (request.headers.origin) this.requireSameOrigin(request);
  }
}
