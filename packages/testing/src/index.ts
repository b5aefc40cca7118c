export * from './fake/index.ts';
export { type VirtualClock, virtualClock } from './virtual-clock.ts';
export * from './yxc/index.ts';
