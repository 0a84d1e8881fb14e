import { Body, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { forbidden } from '../../platform/errors.js';
import { PublicController } from '../../platform/http/access.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { addressOf, RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { SignInCookie } from '../identity/access/sign-in-cookie.js';
import { signInMethods } from '../identity/sign-in/sign-in.dto.js';
import { ForgotPassword } from './forgot-password.dto.js';
import { ForgottenPasswords } from './forgotten-passwords.js';

@PublicController('api/v1/auth', 'People API: sign-in')
export class ForgotPasswordController {
  constructor(
    private readonly database: Database,
    private readonly passwords: ForgottenPasswords,
    private readonly limiter: RateLimiter,
    private readonly cookie: SignInCookie,
    private readonly settings: Settings,
  ) {}

  @Post('forgot-password')
  @Endpoint({
    summary: 'Ask for a link by mail that sets a new password',
    description: 'The answer is the same whether or not the address has an account.',
    errors: { 403: 'The server sends no mail or takes no passwords, or the request came from another site.' },
  })
  async request(@Body() { email }: ForgotPassword, @Req() request: Request): Promise<void> {
    this.cookie.refuseOtherSites(request);
    if (!signInMethods(this.settings).passwordReset)
      throw forbidden('This server mails no password links. Ask an administrator for a sign-in link.');
    await this.limiter.spend('failedSignInByAddress', addressOf(request));
    await this.database.transaction((tx) => Promise.resolve(this.passwords.request(tx, email)));
  }
}
