import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** What the tests need from the machine: its Debian package, its program, and the setting that stands in for it. */
export const needs = {
  postgres: { debian: 'postgresql', program: 'initdb', setting: 'SYNC_TEST_POSTGRES_URL' },
  mysql: { debian: 'mariadb-server', program: 'mariadb-install-db', setting: 'SYNC_TEST_MYSQL_URL' },
  redis: { debian: 'redis-server', program: 'redis-server', setting: 'SYNC_TEST_REDIS_URL' },
  chromium: { debian: 'chromium', program: 'chromium', setting: 'SYNC_TEST_CHROMIUM' },
};

export type Need = keyof typeof needs;

const POSTGRES_HOME = '/usr/lib/postgresql';

/** The full path of a program on the PATH, or where Debian keeps servers. */
export function findProgram(name: string): string | undefined {
  const versions = existsSync(POSTGRES_HOME)
    ? readdirSync(POSTGRES_HOME).sort((a, b) => Number(b) - Number(a))
    : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    ...versions.map((v) => join(POSTGRES_HOME, v, 'bin')),
  ]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export const isInstalled = (need: Need): boolean => findProgram(needs[need].program) !== undefined;

/** The URL or path that the environment gives in place of our own. */
export const settingFor = (need: Need): string | undefined => process.env[needs[need].setting] || undefined;

export const isAvailable = (need: Need): boolean => settingFor(need) !== undefined || isInstalled(need);

export const chromiumPath = (): string | undefined => settingFor('chromium') ?? findProgram('chromium');
