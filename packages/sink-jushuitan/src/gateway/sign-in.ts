import { randomBytes } from 'node:crypto';
import { type JsonReply, type SignedIn, type SignInContext, SyncError, type Verdict } from '@sync/core';
import { z } from 'zod';
import type { Settings } from '../options.ts';
import { readEnvelope } from './envelope.ts';
import { signedForm } from './signature.ts';

export interface Token {
  access: string;
  refresh?: string;
}

const SANDBOX_HOST = 'dev-api.jushuitan.com';

const grant = z.object({
  access_token: z.string().min(1),
  refresh_token: z.string().nullish(),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});

/** A token call that is refused for no more particular reason has failed to sign in. */
function readGrant(reply: JsonReply, refreshing: boolean): Verdict {
  const verdict = readEnvelope(reply);
  if (!verdict || 'data' in verdict) return verdict;
  // To a refresh, 150 also means "not now".
  const refused = verdict.code === 'REQUEST_REFUSED' || (refreshing && verdict.action === 'retry');
  return refused ? { ...verdict, action: 'fail', code: 'AUTH_FAILED' } : verdict;
}

/** Starts with the configured token, if any. Renews by refreshing where it can, and else fetches a first token anew. */
export async function signIn(
  settings: Settings,
  { request, previous }: SignInContext<Token>,
): Promise<SignedIn<Token>> {
  const { accessToken, refreshToken, baseUrl } = settings;
  if (accessToken && !previous) return { token: { access: accessToken, refresh: refreshToken } };
  const prefix = new URL(baseUrl).hostname === SANDBOX_HOST ? '/openWebIsv/auth' : '/openWeb/auth';

  async function ask(call: string, fields: Record<string, string>): Promise<SignedIn<Token>> {
    const { access_token, refresh_token, expires_in } = await request({
      path: `${prefix}/${call}`,
      sign: ({ now }) => signedForm(settings, now, fields),
      read: (reply) => readGrant(reply, call === 'refreshToken'),
      schema: grant,
    });
    const token = { access: access_token, refresh: refresh_token || previous?.refresh };
    return { token, expiresInMs: expires_in && expires_in * 1000 };
  }

  const first = () =>
    ask('getInitToken', { grant_type: 'authorization_code', code: randomBytes(3).toString('hex') });
  if (!previous?.refresh) return first();
  try {
    return await ask('refreshToken', {
      grant_type: 'refresh_token',
      refresh_token: previous.refresh,
      scope: 'all',
    });
  } catch (error) {
    if (error instanceof SyncError && error.code === 'AUTH_FAILED') return first();
    throw error;
  }
}
