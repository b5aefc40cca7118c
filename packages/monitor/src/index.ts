export type { ChannelOptions, ChatChannel } from './chat/channel.ts';
export { dingTalkChannel, feishuChannel, type SignedChannelOptions, weComChannel } from './chat/robots.ts';
export { type AlertSender, type SendAlertsOptions, sendAlerts } from './chat/send-alerts.ts';
export { type WebhookChannelOptions, webhookChannel } from './chat/webhook.ts';
export { createDashboard, type Dashboard } from './dashboard/create-dashboard.ts';
export type { Access, DashboardOptions, Fleet } from './dashboard/options.ts';
export { type MetricsOptions, recordMetrics } from './telemetry/metrics.ts';
export type { Recording } from './telemetry/recording.ts';
export { type TracesOptions, traceRuns } from './telemetry/traces.ts';
