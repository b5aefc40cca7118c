import { createHmac } from 'node:crypto';

/** The MAC of Kingdee's gateways: Base64 of the hex text of an HMAC. */
export const mac = (key: string, text: string): string =>
  Buffer.from(createHmac('sha256', key).update(text, 'utf8').digest('hex')).toString('base64');
