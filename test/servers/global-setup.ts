import { spawnSync } from 'node:child_process';
import type { TestProject } from 'vitest/node';
import { startLender } from './lender.ts';
import { findProgram, isAvailable, type Need, needs } from './programs.ts';

const missing = () => (Object.keys(needs) as Need[]).filter((need) => !isAvailable(need));
const packagesOf = (list: Need[]) => list.map((need) => needs[need].debian);

function install(packages: string[]): void {
  const isRoot = process.getuid?.() === 0;
  if (!findProgram('apt-get') || (!isRoot && spawnSync('sudo', ['-n', 'true']).status !== 0)) return;
  console.log(`Installing ${packages.join(', ')} for the tests.`);
  for (const action of [['update'], ['install', '-y', '--no-install-recommends', ...packages]]) {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...action];
    spawnSync(isRoot ? 'env' : 'sudo', isRoot ? command : ['-n', 'env', ...command], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
}

function installWhatIsMissing(): void {
  if (missing().length > 0) install(packagesOf(missing()));
  const leftOut = missing();
  if (leftOut.length === 0) return;
  const settings = leftOut.map((need) => needs[need].setting).join(', ');
  const message = `Left out the tests that need ${leftOut.join(', ')}: run "sudo apt-get install ${packagesOf(leftOut).join(' ')}", or set ${settings}.`;
  if (process.env.CI) throw new Error(message);
  console.warn(message);
}

export default async function setup(project: TestProject) {
  installWhatIsMissing();
  const lender = await startLender();
  project.provide('lenderUrl', lender.url);
  return lender.stop;
}
