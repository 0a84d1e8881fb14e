// A real OpenID provider for tests. Its sign-in form takes the account's claims as JSON. Whatever is under
// `forged` replaces claims of the ID token, which is then signed again, as a misconfigured provider would.
import { generateKeyPairSync, sign } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, REDIRECT_URIS } = process.env;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const accounts = new Map();

const provider = new Provider(OIDC_ISSUER, {
  clients: [
    {
      client_id: OIDC_CLIENT_ID,
      client_secret: OIDC_CLIENT_SECRET,
      redirect_uris: REDIRECT_URIS.split(' '),
      token_endpoint_auth_method: 'client_secret_post',
    },
  ],
  jwks: { keys: [privateKey.export({ format: 'jwk' })] },
  claims: { email: ['email', 'email_verified'], profile: ['name'] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_context, accountId) => ({ accountId, claims: () => accounts.get(accountId) }),
});

async function signIn({ req, res }) {
  const claims = JSON.parse(new URLSearchParams(await text(req)).get('claims'));
  accounts.set(claims.sub, claims);
  const grant = new provider.Grant({ accountId: claims.sub, clientId: OIDC_CLIENT_ID });
  grant.addOIDCScope('openid email profile');
  const result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
  return provider.interactionResult(req, res, result);
}

function forge(idToken) {
  const [header, payload] = idToken.split('.');
  const claims = JSON.parse(Buffer.from(payload, 'base64url'));
  const changed = JSON.stringify({ ...claims, ...accounts.get(claims.sub).forged });
  const signed = `${header}.${Buffer.from(changed).toString('base64url')}`;
  return `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
}

provider.use(async (context, next) => {
  if (!context.path.startsWith('/interaction/')) {
    await next();
    if (context.body?.id_token) context.body.id_token = forge(context.body.id_token);
  } else if (context.method === 'POST') context.redirect(await signIn(context));
  else context.body = '<!doctype html><form method="post"><input name="claims" aria-label="Claims"></form>';
});

provider.listen(Number(new URL(OIDC_ISSUER).port), '127.0.0.1', () => console.log('The provider is running'));
