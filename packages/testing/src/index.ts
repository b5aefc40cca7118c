export * from './conformance/source/index.ts';
export { storeConformance } from './conformance/store/index.ts';
export * from './fake/index.ts';
export * from './jushuitan/index.ts';
export * from './k3/index.ts';
export * from './kapi/index.ts';
export { type VirtualClock, virtualClock } from './virtual-clock.ts';
export * from './yxc/index.ts';
