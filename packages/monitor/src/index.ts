export * from './chat/index.ts';
export * from './dashboard/index.ts';
export * from './telemetry/index.ts';
