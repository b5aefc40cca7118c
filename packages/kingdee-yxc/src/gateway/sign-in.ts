import { type SignedIn, type SignInContext, SyncError } from '@sync/core';
import { z } from 'zod';
import { refusedByBook, STALE_APP_SECRET } from './errors.ts';
import { mac } from './signature.ts';
import { type Application, type Session, signed } from './signed-request.ts';

const TOKEN_LIFE_MS = 23 * 3_600_000;

const text = z.union([z.string(), z.number().transform(String)]).catch('');
const authorisation = z.object({
  outerInstanceId: text,
  status: text,
  appKey: text,
  appSecret: text,
  domain: text,
});
const grant = z.object({ 'app-token': z.string().min(1) });

async function signInOnce(app: Application, { request, hide }: SignInContext<Session>): Promise<Session> {
  const { outerInstanceId } = app;
  const rows = await request({
    ...signed(app, 'POST', '/jdyconnector/app_management/push_app_authorize', { outerInstanceId }),
    json: {},
    schema: z.array(authorisation).catch([]),
  });
  const row = rows.find((each) => each.outerInstanceId === outerInstanceId && each.status === '1');
  if (!row) {
    throw new SyncError(
      'AUTH_FAILED',
      'No account book authorises this application under "outerInstanceId". Check it, or authorise the application again.',
    );
  }
  const params = { app_key: row.appKey, app_signature: mac(row.appSecret, row.appKey) };
  hide(row.appSecret);
  hide(params.app_signature);
  const granted = await request({
    ...signed(app, 'GET', '/jdyconnector/app_management/kingdee_auth_token', params),
    quota: 'token',
    schema: grant,
  });
  return { token: granted['app-token'], domain: row.domain };
}

/** Fetches the app secret, which changes daily and so is never kept, and trades it for a token. */
export async function signIn(app: Application, context: SignInContext<Session>): Promise<SignedIn<Session>> {
  try {
    const token = await signInOnce(app, context).catch((error) => {
      if (error?.vendorCode !== STALE_APP_SECRET) throw error;
      return signInOnce(app, context);
    });
    return { token, expiresInMs: TOKEN_LIFE_MS };
  } catch (error) {
    if (!refusedByBook(error)) throw error;
    const cure = 'Check "outerInstanceId", and that the account book still authorises the application.';
    throw new SyncError('AUTH_FAILED', `${error.message} (Signing in failed. ${cure})`, {
      vendorCode: error.vendorCode,
    });
  }
}
