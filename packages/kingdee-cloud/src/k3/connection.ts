import { type Call, createHttpClient, type HttpRequest, type JsonReply } from '@sync/core';
import { createLogin, PASSWORD_LOCKOUT, SESSION_ID, type Session, servicePath, sessionIn } from './login.ts';
import type { Settings } from './options.ts';
import { read, readText } from './replies.ts';
import { signedHeaders } from './signatures.ts';

type Operation<Data> = Pick<HttpRequest<Data>, 'json' | 'read' | 'schema'>;

// Any other operation may write, so it is never sent twice.
const READS = /^(ExecuteBillQuery|BillQuery|View|QueryBusinessInfo)$/i;

function sessionHeaders(session: Session) {
  const cookie = Object.entries(session).map((pair) => pair.join('='));
  return { [SESSION_ID]: session[SESSION_ID], cookie: cookie.join('; ') || undefined };
}

/** One user's line to a site. */
export function connect({ http: options, credentials }: Settings) {
  const { auth, accountId, username, appId, appSecret, password, lcid, orgNumber } = credentials;
  // Signed headers need no login: the server opens a session by itself, and wants its cookie back.
  let opened: Session = {};
  const forgetSession = async () => {
    opened = {};
    return { token: {} };
  };

  const http = createHttpClient<Session>({
    ...options,
    name: 'Kingdee Cloud',
    account: { accountId, username, auth, lcid },
    // The second half of an app id is the gateway's key.
    secrets: [password, appSecret, appId.slice(appId.indexOf('_') + 1)],
    signIn: auth === 'signedHeaders' ? forgetSession : createLogin(auth, credentials),
    lockout: auth === 'password' ? PASSWORD_LOCKOUT : undefined,
    readText,
  });

  function sign(path: string, { token, now }: { token: Session; now: number }) {
    if (auth !== 'signedHeaders') return { headers: sessionHeaders(token) };
    const timestamp = String(Math.floor(now / 1000));
    const { pathname } = new URL(`${http.site()}/${path}`);
    const signed = signedHeaders(credentials, { path: pathname, timestamp, nonce: timestamp });
    const secrets = Object.entries(signed).flatMap(([name, value]) =>
      name.endsWith('Signature') ? value : [],
    );
    return {
      headers: { ...signed, ...sessionHeaders(opened) },
      secrets: [...secrets, ...Object.values(opened)],
    };
  }

  return {
    /** Whatever decides what a query gives: permissions follow the user, and names the language. */
    tenant: { site: http.site(), accountId, username, lcid, orgNumber },
    timeZone: options.timeZone,
    concurrency: options.concurrency,
    clock: options.clock,
    /** Calls one operation of `DynamicFormService`. */
    send<Data>(name: string, operation: Operation<Data>, call?: Partial<Call>): Promise<Data> {
      const path = servicePath('DynamicFormService', name);
      const readReply = (reply: JsonReply) => {
        Object.assign(opened, sessionIn(reply.headers));
        return (operation.read ?? read)(reply);
      };
      return http.request(
        {
          ...operation,
          path,
          idempotent: READS.test(name),
          read: readReply,
          sign: (attempt) => sign(path, attempt),
        },
        call,
      );
    },
  };
}

export type Connection = ReturnType<typeof connect>;
