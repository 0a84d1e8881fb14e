import { Injectable } from '@nestjs/common';
import type { Configuration } from 'openid-client';
import { OidcSettings } from '../../platform/config/oidc-settings.js';
import { Settings } from '../../platform/config/settings.js';
import { found } from '../../platform/errors.js';

const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  codeVerifier: string;
}

/** Who the provider says that someone is. Only the issuer and the subject are sure to be there. */
export interface Identity {
  issuer: string;
  subject: string;
  claims: Record<string, unknown>;
}

/** The code flow with PKCE. The provider is first asked when somebody signs in, so its outage stops no start. */
@Injectable()
export class OidcClient {
  private configuration?: Configuration;
  private readonly redirectUri: string;

  constructor(private readonly settings: Settings) {
    this.redirectUri = `${settings.publicUrl}/api/v1/auth/oidc/callback`;
  }

  /** Throws 404 when the server has no provider. */
  requireSettings(): OidcSettings {
    return found(this.settings.oidc, 'way to sign in: single sign-on is not set up');
  }

  async begin(): Promise<{ url: string; checks: Checks }> {
    const oidc = await import('openid-client');
    const [state, nonce, codeVerifier] = [
      oidc.randomState(),
      oidc.randomNonce(),
      oidc.randomPKCECodeVerifier(),
    ];
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.redirectUri,
      scope: 'openid email profile',
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(codeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, checks: { state, nonce, codeVerifier } };
  }

  /** Throws unless the state, and the ID token's signature, issuer, audience, nonce and times, are right. */
  async finish(query: string, { state, nonce, codeVerifier }: Checks): Promise<Identity> {
    const oidc = await import('openid-client');
    const configuration = await this.discover();
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(this.redirectUri + query), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: codeVerifier,
    });
    const claims = tokens.claims();
    if (!claims) throw new Error('The provider gave no ID token.');
    const isElsewhere = !claims.email && configuration.serverMetadata().userinfo_endpoint;
    return {
      issuer: claims.iss,
      subject: claims.sub,
      claims: isElsewhere ? await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub) : claims,
    };
  }

  private async discover(): Promise<Configuration> {
    const oidc = await import('openid-client');
    const { issuer, clientId, clientSecret } = this.requireSettings();
    const url = new URL(issuer);
    return (this.configuration ??= await oidc.discovery(url, clientId, clientSecret, undefined, {
      timeout: TIMEOUT_SECONDS,
      execute: [
        oidc.enableNonRepudiationChecks,
        ...(url.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
      ],
    }));
  }
}
