export type { ChannelOptions, ChatChannel } from './channel.ts';
export { dingTalkChannel, feishuChannel, type SignedChannelOptions, weComChannel } from './robots.ts';
export { type AlertSender, type SendAlertsOptions, sendAlerts } from './send-alerts.ts';
export { type WebhookChannelOptions, webhookChannel } from './webhook.ts';
