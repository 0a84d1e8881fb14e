import { Body, Get, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { ApiError } from '../../platform/errors.js';
import { PublicController } from '../../platform/http/access.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Log, reasonOf } from '../../platform/log.js';
import { hashCredential } from '../../platform/secrets/credentials.js';
import { addressOf, RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { PersonCredentials } from '../identity/access/person-credentials.js';
import { SignInCookie } from '../identity/access/sign-in-cookie.js';
import { Invites } from '../identity/sign-in/invites.js';
import { InviteToken } from '../identity/sign-in/sign-in.dto.js';
import { Attempt, AttemptCookie } from './attempt-cookie.js';
import { OidcClient } from './oidc-client.js';
import { SsoRefusal } from './sso-refusal.js';
import { SsoStart } from './sso.dto.js';
import { SsoService } from './sso.service.js';

const CONSOLE_PATH = /^\/[!-~]{0,500}$/;

/** The two GET routes are pages for a browser, and so are not in the API's document. */
@PublicController('api/v1/auth/oidc', 'People API: sign-in')
export class SsoController {
  constructor(
    private readonly database: Database,
    private readonly client: OidcClient,
    private readonly sso: SsoService,
    private readonly invites: Invites,
    private readonly attempts: AttemptCookie,
    private readonly cookie: SignInCookie,
    private readonly credentials: PersonCredentials,
    private readonly limiter: RateLimiter,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @Get('start')
  @ApiExcludeEndpoint()
  start(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.redirect(response, async () => {
      const { next } = request.query;
      // Another site may send a visitor here to sign in, but must not link their account.
      const signedInId =
        request.headers['sec-fetch-site'] === 'cross-site' ? undefined : await this.signedInId(request);
      return this.begin(response, {
        next: typeof next === 'string' && CONSOLE_PATH.test(next) ? next : '/',
        signedInId,
      });
    });
  }

  @Post('start')
  @Endpoint({
    summary: 'Begin single sign-on from an invite, which links its person',
    returns: SsoStart,
    errors: {
      403: 'The request came from another site.',
      404: 'Single sign-on is not set up.',
      410: 'The link is used or too old.',
      502: 'The provider cannot be reached.',
    },
  })
  async startFromInvite(
    @Body() { token }: InviteToken,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<SsoStart> {
    this.cookie.refuseOtherSites(request);
    this.client.requireSettings();
    await this.invites.find(this.database, token);
    return { url: await this.begin(response, { next: '/', inviteToken: token }) };
  }

  @Get('callback')
  @ApiExcludeEndpoint()
  async callback(@Req() request: Request, @Res() response: Response): Promise<void> {
    await this.limiter.spend('failedSignInByAddress', addressOf(request));
    return this.redirect(response, async () => {
      const { checks, next, ...proof } = this.attempts.take(request, response);
      if (proof.signedInId && proof.signedInId !== (await this.signedInId(request)))
        throw new SsoRefusal('expired');
      const { search } = new URL(request.url, this.settings.publicUrl);
      const identity = await this.fromProvider(this.client.finish(search, checks));
      const { secret, expiresAt } = await this.database.transaction((tx) =>
        this.sso.signIn(tx, identity, proof),
      );
      await this.limiter.refund('failedSignInByAddress', addressOf(request));
      this.cookie.set(response, secret, expiresAt);
      return this.settings.publicUrl + next;
    });
  }

  private async begin(response: Response, purpose: Omit<Attempt, 'checks'>): Promise<string> {
    const { url, checks } = await this.fromProvider(this.client.begin());
    this.attempts.set(response, { ...purpose, checks });
    return url;
  }

  private async signedInId(request: Request): Promise<string | undefined> {
    const secret = this.cookie.read(request);
    return secret && (await this.credentials.find({ kind: 'signIn', hash: hashCredential(secret) }))?.id;
  }

  /** Only the log gets the cause, which is of use to the operator and not to the visitor. */
  private fromProvider<Result>(asked: Promise<Result>): Promise<Result> {
    return asked.catch((error: Error & { error?: string }) => {
      const detail = error.cause instanceof Error ? reasonOf(error.cause) : error.error;
      this.log.warn('Single sign-on failed.', error, { detail });
      throw new ApiError(
        'upstream_error',
        'The sign-on provider could not be reached, or did not confirm the sign-in.',
      );
    });
  }

  /** Sends the browser on, or to the console's page that explains a refusal. */
  private async redirect(response: Response, destination: () => Promise<string>): Promise<void> {
    this.client.requireSettings();
    const url = await destination().catch(
      (error: unknown) => `${this.settings.publicUrl}/sign-on-failed?reason=${SsoRefusal.from(error).reason}`,
    );
    response.set('Cache-Control', 'no-store').redirect(url);
  }
}
