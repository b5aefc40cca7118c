import { join } from 'node:path';

export type ServerKind = 'postgres' | 'mysql' | 'redis';

/** How to run one kind of server on a loopback port, with all its files in one folder. */
interface Recipe {
  setUp?(folder: string): string[];
  serve(folder: string, port: number): string[];
  /** What it prints once it takes connections. */
  ready: RegExp;
  /** The signal for a clean stop that does not wait for clients. */
  stopSignal: NodeJS.Signals;
  url(port: number): string;
}

const mariadbFiles = (folder: string) => [
  '--no-defaults',
  `--datadir=${join(folder, 'data')}`,
  `--tmpdir=${folder}`,
  '--skip-name-resolve',
];

// Durability is left at each server's default, since benchmarks and crash tests run on these too.
export const recipes: Record<ServerKind, Recipe> = {
  postgres: {
    setUp: (folder) => [
      'initdb',
      '-D',
      join(folder, 'data'),
      '-U',
      'postgres',
      '-A',
      'trust',
      '-E',
      'UTF8',
      '--no-locale',
      '--no-sync',
    ],
    serve: (folder, port) => [
      'postgres',
      '-D',
      join(folder, 'data'),
      '-h',
      '127.0.0.1',
      '-p',
      `${port}`,
      '-k',
      '',
    ],
    ready: /ready to accept connections/,
    stopSignal: 'SIGINT',
    url: (port) => `postgres://postgres@127.0.0.1:${port}/postgres`,
  },
  mysql: {
    setUp: (folder) => [
      'mariadb-install-db',
      ...mariadbFiles(folder),
      '--auth-root-authentication-method=normal',
      '--skip-test-db',
    ],
    serve: (folder, port) => [
      'mariadbd',
      ...mariadbFiles(folder),
      '--bind-address=127.0.0.1',
      `--port=${port}`,
      `--socket=${join(folder, 'socket')}`,
    ],
    ready: /ready for connections/,
    stopSignal: 'SIGTERM',
    url: (port) => `mysql://root@127.0.0.1:${port}/mysql`,
  },
  redis: {
    serve: (folder, port) => [
      'redis-server',
      '--bind',
      '127.0.0.1',
      '--port',
      `${port}`,
      '--dir',
      folder,
      '--save',
      '',
    ],
    ready: /Ready to accept connections/,
    stopSignal: 'SIGTERM',
    url: (port) => `redis://127.0.0.1:${port}`,
  },
};
