import { isUtf8 } from 'node:buffer';
import { createDecipheriv } from 'node:crypto';
import { SyncError } from '@sync/core';

const IV = '5e8y6w45ju8w9jq8';
const KEY_BYTES = 32;
const BLOCK_BYTES = 16;

/** Gives the function that decrypts one contact field. Text that is not ciphertext passes through it. */
export function decryptor(clientSecret: string): (text: string) => string {
  if (Buffer.byteLength(clientSecret) !== KEY_BYTES) {
    throw new SyncError(
      'INVALID_OPTION',
      `Decrypting needs a "clientSecret" of ${KEY_BYTES} characters. Check it against the open platform.`,
    );
  }
  return (text) => {
    const bytes = Buffer.from(text, 'base64');
    if (!text || bytes.length % BLOCK_BYTES || bytes.toString('base64') !== text) return text;
    try {
      const decipher = createDecipheriv('aes-256-cbc', clientSecret, IV);
      const plain = Buffer.concat([decipher.update(bytes), decipher.final()]);
      // With a wrong key, the padding still passes one time in 256.
      if (isUtf8(plain)) return plain.toString();
    } catch {}
    throw new SyncError('INVALID_RECORD', 'A contact field was not encrypted with this "clientSecret".');
  };
}
