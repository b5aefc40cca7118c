import type { JsonReply, Lockout, SignedIn, SignInContext, Verdict } from '@sync/core';
import type { Credentials } from './options.ts';
import { reading, unrecognised } from './replies.ts';
import { loginBySign } from './signatures.ts';

/** A session's cookies, by name. */
export type Session = Record<string, string>;

export const SESSION_ID = 'kdservice-sessionid';

export const servicePath = (service: 'AuthService' | 'DynamicFormService', operation: string) =>
  `Kingdee.BOS.WebApi.ServicesStub.${service}.${operation}.common.kdsvc`;

/** The session cookies that a reply sets. */
export const sessionIn = (headers: Headers): Session =>
  Object.fromEntries(
    headers
      .getSetCookie()
      .map((cookie) => /^(kdservice-sessionid|ASP\.NET_SessionId)=([^;]+)/.exec(cookie)?.slice(1))
      .filter((pair) => pair !== undefined),
  );

/** About five wrong passwords lock the user, and no wait is known to undo that. */
export const PASSWORD_LOCKOUT: Lockout = {
  counts: ({ vendorCode }) => vendorCode === '0',
  pausesMs: [Number.POSITIVE_INFINITY],
};

const FAILED = '-1';
// -5 only asks an administrator to look at a form; the session is good.
const ACCEPTED = ['1', '-5'];
const ADVICE: Record<string, string> = {
  '-2': 'The password is due to be changed. Change it in the ERP.',
  '-3': 'The password must be changed. Change it in the ERP.',
  '-4': 'Sign in to the ERP as this user and deal with its warning.',
  '-6': 'Bind the user to a cloud account.',
  '-7': 'Activate the user.',
};
const CHECK = {
  password: 'Check "accountId", "username" and "password". Newer public cloud tenants refuse passwords.',
  appSecret: 'Check "accountId", "username", "appId" and "appSecret".',
  sign: 'Check "accountId", "username", "appId", "appSecret", "signAlgorithm" and the clock of this host.',
};

type Login = keyof typeof CHECK;

const OPERATIONS = { password: 'ValidateUser', appSecret: 'LoginByAppSecret', sign: 'LoginBySign' };

/** Signs in by one of the three logins. */
export function createLogin(login: Login, credentials: Credentials) {
  const { accountId, username, password, appId, appSecret, lcid, signAlgorithm } = credentials;

  function sign({ now }: { now: number }) {
    const signed = loginBySign(credentials, String(Math.floor(now / 1000)), signAlgorithm);
    const parameters = {
      password: [accountId, username, password, lcid],
      appSecret: [accountId, username, appId, appSecret, lcid],
      sign: signed,
    }[login];
    return { json: { parameters }, secrets: [String(signed.at(-2))] };
  }

  function verdict({ body, headers }: JsonReply, mayRetry: boolean): Verdict {
    const { LoginResultType, Message, KDSVCSessionId } = Object(body);
    if (LoginResultType === undefined) return unrecognised('a login result');
    const vendorCode = String(LoginResultType);
    if (ACCEPTED.includes(vendorCode)) {
      const session = { ...sessionIn(headers), ...(KDSVCSessionId && { [SESSION_ID]: KDSVCSessionId }) };
      if (session[SESSION_ID]) return { data: session };
    }
    return {
      action: vendorCode === FAILED && mayRetry ? 'retry' : 'fail',
      code: 'AUTH_FAILED',
      vendorCode,
      said: Message,
      message: `The login was refused. ${ADVICE[vendorCode] ?? CHECK[login]}`,
    };
  }

  return async function signIn({ request }: SignInContext<Session>): Promise<SignedIn<Session>> {
    // A plain failure may pass, or may be a wrong secret: an app gets one more try, a password none.
    let spareTries = login === 'password' ? 0 : 1;
    const path = servicePath('AuthService', OPERATIONS[login]);
    return {
      token: await request({ path, sign, read: reading((reply) => verdict(reply, spareTries-- > 0)) }),
    };
  };
}
