export { createDashboard, type Dashboard } from './create-dashboard.ts';
export type { Access, DashboardOptions, Fleet } from './options.ts';
