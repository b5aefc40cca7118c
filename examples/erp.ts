import { memoryStore } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { sqliteStore } from '@sync/sink-sqlite';
import { startFakes } from './fakes/servers.ts';

/** The options that the environment holds under a prefix: `YXC_CLIENT_ID` is the `clientId` of `YXC`. */
function optionsIn<Options>(env: NodeJS.ProcessEnv, prefix: string, names: (keyof Options & string)[]) {
  const variable = (name: string) => `${prefix}_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
  const given = names.flatMap((name) => (env[variable(name)] ? [[name, env[variable(name)]]] : []));
  return given.length ? (Object.fromEntries(given) as Options) : undefined;
}

/**
 * A client for each vendor, and a store. With no credentials in the environment, the clients reach fakes on
 * loopback and the store is in memory. With any, the store is the file `SYNC_DB`, and no fake is used.
 */
export async function connect(env = process.env) {
  const account = ['baseUrl', 'accountId', 'username'] as const;
  const real = <Options, Client>(
    create: (options: Options) => Client,
    prefix: string,
    names: (keyof Options & string)[],
  ) => {
    const options = optionsIn<Options>(env, prefix, names);
    return options && create(options);
  };
  const clients = {
    yxc: real(createKingdeeYxc, 'YXC', ['baseUrl', 'clientId', 'clientSecret', 'outerInstanceId']),
    cloud: real(createKingdeeCloud, 'K3', [...account, 'appId', 'appSecret', 'password']),
    kapi: real(createKingdeeKapi, 'KAPI', [...account, 'clientId', 'clientSecret', 'identity']),
    jushuitan: real(createJushuitan, 'JUSHUITAN', ['baseUrl', 'appKey', 'appSecret', 'accessToken']),
  };
  if (!Object.values(clients).some(Boolean))
    return { ...(await startFakes()), hasJushuitan: true, store: memoryStore() };

  // Made-up records must never reach a real system, so a missing client is an error and not a fake.
  const need = <Client>(client: Client | undefined, prefix: string): Client => {
    if (client) return client;
    throw new Error(`This example also needs the ${prefix}_ variables. See examples/README.md.`);
  };
  return {
    fakes: undefined,
    hasJushuitan: Boolean(clients.jushuitan),
    get yxc() {
      return need(clients.yxc, 'YXC');
    },
    get cloud() {
      return need(clients.cloud, 'K3');
    },
    get kapi() {
      return need(clients.kapi, 'KAPI');
    },
    get jushuitan() {
      return need(clients.jushuitan, 'JUSHUITAN');
    },
    store: sqliteStore(env.SYNC_DB ?? 'sync.db'),
    close: async () => {},
  };
}

/** The clients that the jobs are built on. */
export type Erp = Pick<Awaited<ReturnType<typeof connect>>, 'yxc' | 'cloud' | 'kapi' | 'jushuitan'>;
